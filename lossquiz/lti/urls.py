from django.urls import path

from lossquiz.lti.views import administration, course, launched, tool

urlpatterns = [
    # Any site may frame what is under lti/.
    path("lti/login", tool.login, name="lti_login"),
    path("lti/login/<id:id>", tool.login, name="lti_login"),
    path("lti/check", tool.check, name="lti_check"),
    path("lti/launch", tool.launch, name="lti_launch"),
    path("lti/confirm", tool.confirm, name="lti_confirm"),
    path("lti/jwks", tool.key_set, name="lti_keys"),
    path("lti/register", tool.register, name="lti_register"),
    path("lms/start/", launched.start, name="lms_start"),
    path("lms/choose/", launched.choose, name="lms_choose"),
    path("lms/tie/", launched.tie, name="lms_tie"),
    path("courses/<id:id>/lms/", course.overview, name="lms"),
    path("courses/<id:id>/lms/<id:link_id>/", course.link, name="lms_link"),
    path("courses/<id:id>/lms/time-zone/", course.time_zone, name="lms_time_zone"),
    path("platforms/", administration.overview, name="platforms"),
    path("platforms/new/", administration.new_platform, name="new_platform"),
    path("platforms/<id:id>/", administration.platform, name="platform"),
    path("platforms/deployments/<id:id>/", administration.deployment, name="deployment"),
    path("platforms/invitations/<id:id>/withdraw/", administration.withdraw_invitation, name="withdraw_invitation"),
    path("platforms/rotate-key/", administration.rotate_key, name="rotate_key"),
]
