from django.urls import path

from lossquiz.study.explorer import views

urlpatterns = [
    path("explore/", views.explore, name="explore"),
    path("explore/projected/", views.projected, name="explore-projected"),
]
