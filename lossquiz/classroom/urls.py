from django.urls import path

from lossquiz.classroom.views import overview, question

urlpatterns = [
    path("questions/<id:id>/", question.question, name="question"),
    path("questions/<id:id>/preview/<slug:part_id>/", question.preview),
    path("questions/<id:id>/feedback/", question.feedback),
    path("questions/<id:id>/hints/<id:number>/", question.hint),
    path("questions/<id:id>/give-up/", question.give_up),
    path("questions/<id:id>/another/", question.another),
    path("", overview.home, name="home"),
    path("courses/<id:id>/", overview.course, name="course"),
    path("problem-sets/<id:id>/", overview.problem_set, name="problem_set"),
    path("problem-sets/<id:id>/restart/", overview.restart_trial, name="restart_trial"),
]
