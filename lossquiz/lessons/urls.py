from django.urls import path

from lossquiz.lessons import views

urlpatterns = [
    path("learn/", views.index, name="learn"),
    path("learn/<slug:slug>/", views.lesson, name="lesson"),
]
