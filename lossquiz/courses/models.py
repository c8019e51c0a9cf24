import secrets
from decimal import Decimal
from typing import ClassVar

from django.db import models

from exercises.questions import notation as notations
from lossquiz.accounts.models import User


def new_join_code() -> str:
    return secrets.token_urlsafe(15)


class Course(models.Model):
    title = models.CharField(max_length=200)
    time_zone = models.CharField(max_length=64, default="UTC")
    notation = models.CharField(max_length=32, default=notations.USUAL)
    late_days = models.PositiveSmallIntegerField(default=0)  # that each student may spend in the term
    # Null while joining is off, since many courses may share that and no two may share a code.
    join_code = models.CharField(max_length=32, unique=True, null=True, default=new_join_code)  # noqa: DJ001


class Role(models.TextChoices):
    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant"
    STUDENT = "student"


INSTRUCTORS = (Role.INSTRUCTOR,)
STAFF = (Role.INSTRUCTOR, Role.ASSISTANT)
EVERYONE = tuple(Role)


class Enrolled(models.Manager["Membership"]):
    def get_queryset(self) -> models.QuerySet["Membership"]:
        return super().get_queryset().filter(dropped_at=None)


class Membership(models.Model):
    """Kept when somebody leaves, so that their work and accommodations are there if they come back."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)
    section = models.CharField(max_length=100, blank=True)
    time_factor = models.DecimalField(max_digits=3, decimal_places=2, default=Decimal(1))  # on every timed exam
    is_test = models.BooleanField(default=False)  # an LMS's pretend student, who is left out of statistics
    dropped_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[Enrolled] = Enrolled()
    including_dropped: ClassVar[models.Manager["Membership"]] = models.Manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_role_a_course")]

    @property
    def is_staff(self) -> bool:
        return self.role in STAFF

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR
