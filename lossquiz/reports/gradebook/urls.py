from django.urls import path

from lossquiz.reports.gradebook import views

urlpatterns = [
    path("courses/<id:id>/gradebook/", views.gradebook, name="gradebook"),
    path("courses/<id:id>/gradebook.csv", views.download, name="gradebook_csv"),
    path("courses/<id:id>/gradebook/export/", views.export, name="gradebook_export"),
    path("courses/<id:id>/gradebook/weights/", views.weights, name="weights"),
    path("courses/<id:id>/gradebook/retry/", views.retry, name="retry_grading"),
]
