from django.urls import path

from lossquiz.reports.insight import views

urlpatterns = [
    path("courses/<id:id>/insight/", views.course, name="insight"),
    path("courses/<id:id>/insight/follow-up/", views.follow_up, name="follow_up"),
    path("problem-sets/<id:id>/insight/", views.problem_set, name="problem_set_insight"),
]
