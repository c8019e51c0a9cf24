from django.urls import path

from lossquiz.assessment.marking import views

urlpatterns = [
    path("courses/<id:id>/marking/", views.desk, name="desk"),
    path("items/<id:id>/marking/", views.next_answer, name="next_answer"),
    path("items/<id:id>/rubric/", views.rubric, name="rubric"),
    path("rubric-items/<id:id>/", views.rubric_item, name="rubric_item"),
    path("submissions/<id:id>/mark/", views.mark, name="mark"),
    path("comments/<id:id>/forget/", views.forget, name="forget_comment"),
]
