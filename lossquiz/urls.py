from django.urls import include, path

from lossquiz.api import api
from lossquiz.server.health import healthz

urlpatterns = [
    path("", include("lossquiz.classroom.urls")),
    path("api/v1/", api.urls),
    path("", include("lossquiz.problemsets.urls")),
    path("", include("lossquiz.gradebook.urls")),
    path("", include("lossquiz.courses.urls")),
    path("accounts/", include("lossquiz.accounts.urls")),
    path("healthz", healthz),
]

handler400 = "lossquiz.ui.errors.bad_request"
handler403 = "lossquiz.ui.errors.forbidden"
handler404 = "lossquiz.ui.errors.not_found"
handler500 = "lossquiz.ui.errors.server_error"
