from django.urls import path

from lossquiz.gradebook import views

urlpatterns = [
    path("courses/<id:id>/gradebook/", views.gradebook, name="gradebook"),
    path("courses/<id:id>/gradebook.csv", views.download, name="gradebook_csv"),
    path("courses/<id:id>/gradebook/retry/", views.retry, name="retry_grading"),
]
