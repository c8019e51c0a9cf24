import secrets

from django.db import models

from exercises.questions import notation as notations
from lossquiz.accounts.models import User


def new_join_code() -> str:
    return secrets.token_urlsafe(15)


class Course(models.Model):
    title = models.CharField(max_length=200)
    time_zone = models.CharField(max_length=64, default="UTC")
    notation = models.CharField(max_length=32, default=notations.USUAL)
    # Null while joining is off, since many courses may share that and no two may share a code.
    join_code = models.CharField(max_length=32, unique=True, null=True, default=new_join_code)  # noqa: DJ001


class Role(models.TextChoices):
    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant"
    STUDENT = "student"


INSTRUCTORS = (Role.INSTRUCTOR,)
STAFF = (Role.INSTRUCTOR, Role.ASSISTANT)
EVERYONE = tuple(Role)


class Membership(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_role_a_course")]

    @property
    def is_staff(self) -> bool:
        return self.role in STAFF

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR
