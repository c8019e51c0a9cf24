from django.urls import path

from lossquiz.ops.operations import views

urlpatterns = [
    path("status/", views.status, name="status"),
    path("status/jobs/<slug:kind>/retry/", views.retry, name="retry_jobs"),
    path("status/scores/resend/", views.resend, name="resend_failed_scores"),
]
