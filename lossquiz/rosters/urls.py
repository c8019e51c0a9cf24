from django.urls import path

from lossquiz.rosters.views import end_of_term, invitations, merging, new_term, person, privacy, roster, single_sign_on

urlpatterns = [
    path("courses/<id:id>/people/<id:member_id>/", person.person, name="person"),
    path("courses/<id:id>/roster/", roster.roster, name="roster"),
    path("courses/<id:id>/invitations/", invitations.invitations, name="invitations"),
    path("courses/<id:id>/invitations.csv", invitations.download_links, name="invitations_csv"),
    path("invitations/<str:token>/", invitations.accept, name="invitation"),
    path("courses/", end_of_term.all_courses, name="all_courses"),
    path("courses/<id:id>/hand-over/", end_of_term.hand_over, name="hand_over"),
    path("courses/<id:id>/archive/", end_of_term.archive, name="archive_course"),
    path("courses/<id:id>/delete/", end_of_term.delete, name="delete_course"),
    path("courses/<id:id>/copy/", new_term.copy, name="copy_course"),
    path("courses/<id:id>/people/<id:member_id>/data/", privacy.member_data, name="member_data"),
    path("courses/<id:id>/people/<id:member_id>/merge/", merging.choose, name="merge_with"),
    path("courses/<id:id>/people/<id:member_id>/merge/<id:other_id>/", merging.merge, name="merge"),
    path("accounts/sso/", single_sign_on.begin, name="sso"),
    path("accounts/sso/callback/", single_sign_on.callback, name="sso_callback"),
    path("accounts/connect/", single_sign_on.connect, name="sso_connect"),
    path("accounts/<id:id>/data/", privacy.account_data, name="account_data"),
    path("accounts/me/data.json", privacy.own_data, name="own_data"),
]
