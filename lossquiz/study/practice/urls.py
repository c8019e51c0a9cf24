from django.urls import path

from lossquiz.study.practice.views import overview, question

urlpatterns = [
    path("practice/", overview.practice, name="practice"),
    path("practice/next/", overview.next_question, name="next_practice"),
    path("practice/questions/<str:signed>/", question.question, name="practice_question"),
    path("practice/questions/<str:signed>/preview/<slug:part_id>/", question.preview),
    path("practice/questions/<str:signed>/hints/<id:number>/", question.hint),
    path("practice/questions/<str:signed>/give-up/", question.give_up),
]
