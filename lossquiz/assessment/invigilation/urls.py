from django.urls import path

from lossquiz.assessment.invigilation import views

urlpatterns = [
    path("problem-sets/<id:id>/invigilate/", views.invigilate, name="invigilate"),
    path("problem-sets/<id:id>/minutes/", views.add_minutes, name="add_minutes"),
    path("problem-sets/<id:id>/announcements/", views.announce, name="announce"),
]
