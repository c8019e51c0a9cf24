from django.urls import path

from lossquiz.explorer import views

urlpatterns = [
    path("explore/", views.explore, name="explore"),
    path("explore/projected/", views.projected, name="explore-projected"),
]
