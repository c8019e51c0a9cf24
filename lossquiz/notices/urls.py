from django.urls import path

from lossquiz.notices import views

urlpatterns = [
    path("notices/dismiss/", views.dismiss, name="dismiss_notice"),
    path("courses/<id:id>/notices/dismiss/", views.dismiss, name="dismiss_notice"),
    path("accounts/me/notices/", views.choices, name="notice_choices"),
    path("calendar/<slug:token>.ics", views.calendar, name="calendar"),
]
