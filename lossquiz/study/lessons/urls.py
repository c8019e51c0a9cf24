from django.urls import path

from lossquiz.study.lessons import views

urlpatterns = [
    path("learn/", views.index, name="learn"),
    path("learn/<slug:slug>/", views.lesson, name="lesson"),
    path("learn/<slug:slug>/preview/<slug:question>/", views.preview, name="lesson_preview"),
    path("learn/<slug:slug>/restart/", views.restart, name="lesson_restart"),
]
