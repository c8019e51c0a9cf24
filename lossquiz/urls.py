from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from lossquiz.api import api
from lossquiz.core.ui.previews import preview


class Id(IntConverter):
    regex = "[0-9]{1,18}"  # no longer than the database's integers


register_converter(Id, "id")

urlpatterns = [
    path("", include("lossquiz.assessment.classroom.urls")),
    path("api/v1/", api.urls),
    path("", include("lossquiz.assessment.attachments.urls")),
    path("", include("lossquiz.assessment.building.urls")),
    path("", include("lossquiz.reports.gradebook.urls")),
    path("", include("lossquiz.courses.urls")),
    path("", include("lossquiz.rosters.urls")),
    path("", include("lossquiz.assessment.corrections.urls")),
    path("", include("lossquiz.assessment.marking.urls")),
    path("", include("lossquiz.assessment.invigilation.urls")),
    path("", include("lossquiz.reports.insight.urls")),
    path("", include("lossquiz.lti.urls")),
    path("", include("lossquiz.notices.urls")),
    path("", include("lossquiz.study.urls")),
    path("", include("lossquiz.authoring.urls")),
    path("", include("lossquiz.authoring.exports.urls")),
    path("", include("lossquiz.ops.operations.urls")),
    path("preview/line/", preview, {"has_paragraphs": False}, name="preview_line"),
    path("preview/text/", preview, {"has_paragraphs": True}, name="preview_text"),
    path("accounts/", include("lossquiz.accounts.urls")),
]

handler400 = "lossquiz.core.ui.errors.bad_request"
handler403 = "lossquiz.core.ui.errors.forbidden"
handler404 = "lossquiz.core.ui.errors.not_found"
handler500 = "lossquiz.ops.operations.outage.server_error"
