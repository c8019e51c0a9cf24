from django.urls import path

from lossquiz.classroom.views import overview, question

urlpatterns = [
    path("questions/<int:id>/", question.question, name="question"),
    path("questions/<int:id>/preview/<slug:part_id>/", question.preview),
    path("questions/<int:id>/feedback/", question.feedback),
    path("questions/<int:id>/hints/<int:number>/", question.hint),
    path("questions/<int:id>/give-up/", question.give_up),
    path("questions/<int:id>/another/", question.another),
    path("", overview.home, name="home"),
    path("courses/<int:id>/", overview.course, name="course"),
    path("problem-sets/<int:id>/", overview.problem_set, name="problem_set"),
    path("problem-sets/<int:id>/restart/", overview.restart_trial, name="restart_trial"),
]
