import secrets
from decimal import Decimal
from typing import ClassVar

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import models

from exercises.questions import notation as notations
from exercises.questions.words import WORDS
from lossquiz.accounts.models import User
from lossquiz.core.personal_data import PersonalData
from lossquiz.core.refusal import Refusal

INVITED = f"{UNUSABLE_PASSWORD_PREFIX}invited-"  # how the password of an account that a roster made starts
LISTED = ("first_name", "last_name", "login", "listed_email", "student_number", "canvas_id", "section")


def new_join_code() -> str:
    return secrets.token_urlsafe(15)


class Course(models.Model):
    title = models.CharField(max_length=200)
    time_zone = models.CharField(max_length=64, default="UTC")
    notation = models.CharField(max_length=32, default=notations.USUAL)
    word_for_reading = models.CharField(max_length=32, default=WORDS["word_for_reading"][0])
    word_for_risk = models.CharField(max_length=32, default=WORDS["word_for_risk"][0])
    word_for_squared_risk = models.CharField(max_length=32, default=WORDS["word_for_squared_risk"][0])
    late_days = models.PositiveSmallIntegerField(default=0)  # that each student may spend in the term
    # Null while joining is off, since many courses may share that and no two may share a code.
    join_code = models.CharField(max_length=32, unique=True, null=True, default=new_join_code)  # noqa: DJ001
    archived_at = models.DateTimeField(null=True, blank=True)

    @property
    def is_archived(self) -> bool:
        return self.archived_at is not None

    @property
    def words(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in WORDS}

    @property
    def full_notation(self) -> str:
        """The letters and the words in which its questions are made."""
        return notations.notation_with(self.notation, self.words.values())

    def require_current(self) -> None:
        """Refuses what a student does to change their work or their place, once the course is over."""
        if self.is_archived:
            raise Refusal("This course is archived, so it can be read but takes no new work or people.", 409)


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
    """A person's place in a course. It is kept when they leave, with their work, in case they come back."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)
    section = models.CharField(max_length=100, blank=True)
    time_factor = models.DecimalField(max_digits=3, decimal_places=2, default=Decimal(1))  # on every timed exam
    is_test = models.BooleanField(default=False)  # an LMS's pretend student, who is left out of statistics
    dropped_at = models.DateTimeField(null=True, blank=True)

    # What the latest roster said. Exports use it, so that they match the system that the roster came from.
    first_name = models.CharField(max_length=150, blank=True)
    last_name = models.CharField(max_length=150, blank=True)
    login = models.CharField(max_length=150, blank=True)
    listed_email = models.EmailField(blank=True)
    student_number = models.CharField(max_length=100, blank=True)
    canvas_id = models.CharField(max_length=100, blank=True)

    personal_data = PersonalData(
        owner="user",
        exported="course user role section time_factor is_test dropped_at first_name last_name login listed_email "
        "student_number canvas_id",
    )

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

    @property
    def is_invited(self) -> bool:
        """Whether a roster made the account and nobody has taken it up."""
        return self.user.password.startswith(INVITED) and self.user.last_login is None
