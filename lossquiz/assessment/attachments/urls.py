from django.urls import path

from lossquiz.assessment.attachments import views

urlpatterns = [
    path("questions/<id:id>/attach/<slug:part_id>/", views.attach, name="attach"),
    path("questions/<id:id>/pages/<slug:name>/", views.page, name="attached_page"),
]
