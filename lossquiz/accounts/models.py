from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import ASCIIUsernameValidator
from django.db import models
from django.db.models.functions import Lower

from lossquiz.accounts.origin import Origin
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
    has_second_factor = models.BooleanField(default=False, editable=False)  # spares each request a query

    confined_to: int | None = None  # the only course that this request may reach, after a launch from an LMS
    launched_set: int | None = None  # the problem set whose link that launch followed
    origin = Origin()  # of this request

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message="That username is taken."
            )
        ]

    @property
    def can_sign_in(self) -> bool:
        """Whether the account has a way in of its own, unlike one that a roster or an LMS made."""
        return self.has_usable_password() or self.identities.exists()


class SignInRules(models.Model):
    """The one row that says how people sign in. Read it through `rules.stored`."""

    provider = models.CharField("name of the campus sign-in", max_length=60, blank=True)
    issuer = models.CharField(max_length=500, blank=True)
    client_id = models.CharField("client id", max_length=500, blank=True)
    client_secret = models.CharField(max_length=500, blank=True)
    trusted_domains = models.CharField(max_length=500, blank=True)
    allows_passwords = models.BooleanField("people may sign in with a password", default=True)
    requires_second_factor = models.BooleanField("staff must have a second factor", default=False)


class Identity(models.Model):
    """Who an account is at the campus's OpenID Connect provider."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities")
    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)
    verified_email = models.EmailField(blank=True, db_index=True)  # in lower case, as of the last sign-in

    personal_data = PersonalData(owner="user", exported="user issuer subject verified_email")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_an_identity"),
            models.UniqueConstraint(fields=["issuer", "user"], name="one_identity_an_account"),
        ]


class SecondFactor(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="second_factor")
    secret = models.CharField(max_length=64)
    last_step = models.BigIntegerField(default=0)  # of the last code that was taken, so that each works once
    recovery_codes = models.JSONField(default=list)  # digests of those that are unused
    wrong_codes = models.PositiveIntegerField(default=0)
    waits_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    personal_data = PersonalData(
        owner="user", exported="user created_at", secret="secret last_step recovery_codes wrong_codes waits_until"
    )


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
