from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import ASCIIUsernameValidator
from django.db import models
from django.db.models.functions import Lower

from lossquiz.core.personal_data import PersonalData

# The sample course resets these accounts' passwords, so nobody else may have such a name.
SAMPLE_PREFIX = "demo-"
LMS_PREFIX = "lms-"  # before 12 hex digits, in the username that is made up for somebody from an LMS


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.alias(lower=Lower("username")).get(lower=(username or "").lower())

    def create_superuser(self, username: str, password: str, **fields: Any) -> "User":
        user = User(username=username, is_admin=True, can_teach=True, **fields)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True, validators=[ASCIIUsernameValidator()])
    name = models.CharField("full name", max_length=150)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField("may sign in", default=True)
    can_teach = models.BooleanField("may create courses", default=False)
    is_admin = models.BooleanField("administrator", default=False)
    reset_mailed_at = models.DateTimeField(null=True, editable=False)
    removals = models.PositiveIntegerField(default=0, editable=False)  # how often work was merged or erased

    confined_to: int | None = None  # the only course that this request may reach, after a launch from an LMS
    launched_set: int | None = None  # the problem set whose link that launch followed

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message="That username is taken."
            )
        ]


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    personal_data = PersonalData(owner="user", exported="user name created_at", secret="digest")


class WrongGuess(models.Model):
    """A sign-in that failed lately, as digests. See `spraying`."""

    at = models.DateTimeField(auto_now_add=True, db_index=True)
    name = models.CharField(max_length=32)
    password = models.CharField(max_length=4, db_index=True)
    address = models.CharField(max_length=32)

    class Meta:
        indexes = [models.Index(fields=["address", "name"], name="guesses_by_address")]
