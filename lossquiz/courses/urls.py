from django.urls import path

from lossquiz.accounts.views.signing_in import SetPassword
from lossquiz.courses import views
from lossquiz.courses.student_passwords import student_tokens

urlpatterns = [
    path("courses/new/", views.new_course, name="new_course"),
    path("courses/<id:id>/people/", views.people, name="people"),
    path("courses/<id:id>/join-link/", views.join_link, name="join_link"),
    path("join/<slug:code>/", views.join, name="join"),
    path("reset/<uidb64>/<token>/", SetPassword.as_view(token_generator=student_tokens), name="student_reset_confirm"),
]
