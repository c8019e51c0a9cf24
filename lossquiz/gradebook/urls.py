from django.urls import path

from lossquiz.gradebook import views

urlpatterns = [
    path("courses/<int:id>/gradebook/", views.gradebook, name="gradebook"),
    path("courses/<int:id>/gradebook.csv", views.download, name="gradebook_csv"),
    path("courses/<int:id>/gradebook/retry/", views.retry, name="retry_grading"),
    path("problem-sets/<int:id>/students/<int:student_id>/", views.student_work, name="student_work"),
]
