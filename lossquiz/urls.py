from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from lossquiz.api import api
from lossquiz.ui.previews import preview


class Id(IntConverter):
    regex = "[0-9]{1,18}"  # no longer than the database's integers


register_converter(Id, "id")

urlpatterns = [
    path("", include("lossquiz.classroom.urls")),
    path("api/v1/", api.urls),
    path("", include("lossquiz.problemsets.urls")),
    path("", include("lossquiz.gradebook.urls")),
    path("", include("lossquiz.courses.urls")),
    path("", include("lossquiz.rosters.urls")),
    path("", include("lossquiz.corrections.urls")),
    path("", include("lossquiz.insight.urls")),
    path("", include("lossquiz.lti.urls")),
    path("", include("lossquiz.lessons.urls")),
    path("", include("lossquiz.explorer.urls")),
    path("", include("lossquiz.practice.urls")),
    path("", include("lossquiz.cards.urls")),
    path("", include("lossquiz.authoring.urls")),
    path("", include("lossquiz.exports.urls")),
    path("", include("lossquiz.operations.urls")),
    path("preview/line/", preview, {"has_paragraphs": False}, name="preview_line"),
    path("preview/text/", preview, {"has_paragraphs": True}, name="preview_text"),
    path("accounts/", include("lossquiz.accounts.urls")),
]

handler400 = "lossquiz.ui.errors.bad_request"
handler403 = "lossquiz.ui.errors.forbidden"
handler404 = "lossquiz.ui.errors.not_found"
handler500 = "lossquiz.operations.outage.server_error"
