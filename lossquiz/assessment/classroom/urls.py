from django.urls import path

from lossquiz.assessment.classroom.views import overview, problem_set, question

urlpatterns = [
    path("questions/<id:id>/", question.question, name="question"),
    path("questions/<id:id>/preview/<slug:part_id>/", question.preview),
    path("questions/<id:id>/draft/", question.draft, name="draft"),
    path("questions/<id:id>/feedback/", question.feedback),
    path("questions/<id:id>/hints/<id:number>/", question.hint),
    path("questions/<id:id>/give-up/", question.give_up),
    path("questions/<id:id>/another/", question.another),
    path("questions/<id:id>/retry/", question.retry),
    path("courses/<id:id>/", overview.course, name="course"),
    path("problem-sets/<id:id>/", problem_set.problem_set, name="problem_set"),
    path("problem-sets/<id:id>/restart/", problem_set.restart_trial, name="restart_trial"),
    path("problem-sets/<id:id>/start/", problem_set.start, name="start_exam"),
    path("problem-sets/<id:id>/clock/", problem_set.seconds_left, name="clock"),
    path("problem-sets/<id:id>/hand-in/", problem_set.hand_in, name="hand_in"),
    path("problem-sets/<id:id>/late-days/<id:number>/", problem_set.late_day, name="late_day"),
]
