import secrets
from collections.abc import Iterator
from typing import Self

from django.db import models
from django.urls import get_script_prefix
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.core.personal_data import PersonalData
from lossquiz.core.work.jobs import NEVER_LEASED, Job
from lossquiz.courses.models import STAFF, Course, Membership, Role

SPEC = "https://purl.imsglobal.org/spec"
LONGEST_ID, LONGEST_URL = 255, 2000


def new_code() -> str:
    return secrets.token_hex(20)


class Scope(models.TextChoices):
    SCORES = f"{SPEC}/lti-ags/scope/score", "send scores"
    COLUMNS = f"{SPEC}/lti-ags/scope/lineitem", "manage gradebook columns"
    ROSTER = f"{SPEC}/lti-nrps/scope/contextmembership.readonly", "read the roster"


class SigningKey(models.Model):
    kid = models.CharField(max_length=40, default=new_code)
    pem = models.TextField()
    signs_from = models.DateTimeField()


class Site(models.Model):
    """One school's LMS. Its people and courses are its own, and it gets one background call at a time."""

    name = models.CharField(max_length=200)
    busy_until = models.DateTimeField(default=NEVER_LEASED)  # the lease of a `SiteSync`, or a pause after failures
    failures = models.PositiveIntegerField(default=0)  # in a row


class Platform(models.Model):
    """One registration with an LMS. Most sites have one; Open edX may have one for each block."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="platforms")
    issuer = models.CharField(max_length=LONGEST_ID)
    client_id = models.CharField(max_length=LONGEST_ID)
    auth_url = models.CharField(max_length=LONGEST_URL)
    token_url = models.CharField(max_length=LONGEST_URL)
    keys_url = models.CharField(max_length=LONGEST_URL)
    audience = models.CharField(max_length=LONGEST_URL, blank=True)
    trusted = models.JSONField(default=list)  # what an administrator typed, as `outbound.scheme_and_host` gives it
    withheld_scopes = models.JSONField(default=list)  # only to warn of: an LMS may grant them later
    keys = models.JSONField(default=list)
    keys_last_until = models.DateTimeField(default=NEVER_LEASED)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "client_id"], name="registered_once")]


class Deployment(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="deployments")
    lms_id = models.CharField(max_length=LONGEST_ID)
    is_approved = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["platform", "lms_id"], name="deployed_once")]


class Invitation(models.Model):
    """Lets one LMS register itself."""

    code = models.CharField(max_length=40, unique=True, default=new_code)
    name = models.CharField(max_length=200)
    trusted = models.JSONField(default=list)
    expires_at = models.DateTimeField()
    is_taken = models.BooleanField(default=False)


class Login(models.Model):
    """A launch that has begun, and is deleted when it is granted."""

    state = models.CharField(max_length=40, primary_key=True, default=new_code)
    nonce = models.CharField(max_length=40, default=new_code)
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    parameters = models.JSONField()
    token = models.TextField(blank=True)  # kept while Platform Storage is asked whose browser this is
    expires_at = models.DateTimeField(db_index=True)


class Context(models.Model):
    """A course in an LMS. Several, such as sections, may be tied to one course here."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="contexts")
    deployment_id = models.CharField(max_length=LONGEST_ID)  # the first that it came under
    school = models.CharField(max_length=LONGEST_ID, blank=True)  # the `guid` of the LMS's own installation
    lms_id = models.CharField(max_length=LONGEST_ID)
    title = models.CharField(max_length=200)
    assumed_zone = models.CharField(max_length=64, blank=True)  # the course's time zone, until an instructor says
    course = models.ForeignKey(Course, models.CASCADE, related_name="lms_contexts")
    roster_platform = models.ForeignKey(Platform, models.SET_NULL, null=True, related_name="+")
    roster_url = models.CharField(max_length=LONGEST_URL, blank=True)
    roster_asked_at = models.DateTimeField(default=NEVER_LEASED)
    roster_read_at = models.DateTimeField(null=True)
    roster_problem = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["site", "deployment_id", "lms_id"], name="one_course_a_context")]

    @property
    def has_roster(self) -> bool:
        return self.roster_platform_id is not None


class Standing(models.TextChoices):
    """What an LMS's roles come to here."""

    INSTRUCTOR = Role.INSTRUCTOR.value
    ASSISTANT = Role.ASSISTANT.value
    LEARNER = "learner"
    PRETEND = "pretend"  # such as Canvas's Student View
    STAND_IN = "stand_in"  # our own pretend student, for a teacher who has switched role
    GUEST = "guest"  # such as an observer or a designer


class Person(models.Model):
    """Somebody in a context. A match with an account holds for that context alone, as its instructor made it."""

    context = models.ForeignKey(Context, models.CASCADE, related_name="people")
    sub = models.CharField(max_length=LONGEST_ID, db_index=True)
    name = models.CharField(max_length=150, blank=True)
    email = models.EmailField(blank=True)
    # There is no member while an instructor has yet to say whether this is the lookalike.
    member = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="lms_people")
    lookalike = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    is_matched = models.BooleanField(default=False)  # with an account that was here before
    role = models.CharField(max_length=16, choices=Role)  # as `roles` last made it from the LMS's words
    is_learner = models.BooleanField(default=False)  # with a row in the LMS's gradebook
    is_test = models.BooleanField(default=False)  # who may work, and stays out of statistics
    launched_as = models.CharField(max_length=16, choices=Standing, blank=True)
    listed_as = models.CharField(max_length=16, choices=Standing, blank=True)
    details = models.JSONField(default=dict)  # the LMS's last word on the member's number, login, section and so on
    is_active = models.BooleanField(default=True)
    launched_at = models.DateTimeField(default=NEVER_LEASED)

    personal_data = PersonalData(
        exported="context sub name email member lookalike is_matched role is_learner is_test launched_as listed_as "
        "is_active launched_at details"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["context", "sub"], name="one_person_a_sub")]

    @property
    def standing(self) -> str:
        if self.is_learner:
            return Standing.PRETEND if self.is_test else Standing.LEARNER
        if self.role in STAFF:
            return self.role
        return Standing.STAND_IN if self.launched_as == Standing.STAND_IN else Standing.GUEST

    @standing.setter
    def standing(self, standing: str) -> None:
        self.role = Role(standing) if standing in STAFF else Role.STUDENT
        self.is_learner = standing in (Standing.LEARNER, Standing.PRETEND)
        self.is_test = self.role == Role.STUDENT and standing != Standing.LEARNER


class Choice(models.Model):
    """What the code in an LMS's link stands for, in the course where it was chosen and in each copy of that."""

    code = models.CharField(max_length=40, default=new_code)
    site = models.ForeignKey(Site, models.CASCADE, related_name="+")
    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    problem_set = models.ForeignKey(ProblemSet, models.SET_NULL, null=True, related_name="+")
    total = models.FloatField(null=True)  # as the picker last told it to the LMS

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code", "course"], name="one_meaning_a_course")]


class Link(models.Model):
    """An activity in a context. It opens a problem set, another page, or nothing yet."""

    context = models.ForeignKey(Context, models.CASCADE, related_name="links")
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="links")
    lms_id = models.CharField(max_length=LONGEST_ID)
    title = models.CharField(max_length=200, blank=True)
    problem_set = models.ForeignKey(ProblemSet, models.SET_NULL, null=True, related_name="+")
    page = models.CharField(max_length=200, blank=True)
    named = models.CharField(max_length=200, blank=True)  # what the LMS's copy of the link last said that it opens
    column_url = models.CharField(max_length=LONGEST_URL, blank=True)
    columns_url = models.CharField(max_length=LONGEST_URL, blank=True)
    made_column = models.BooleanField(default=False)
    # Only a link with a key writes to its column, and the database lets one link have each key.
    column_key = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    total = models.FloatField(null=True)  # the problem set's, when the column's maximum last followed it
    maximum_note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["context", "lms_id"], name="linked_once")]

    @property
    def is_chosen(self) -> bool:
        return bool(self.problem_set_id or self.page)

    @property
    def page_address(self) -> str:
        return get_script_prefix() + self.page.removeprefix("/")

    @property
    def lacks_column(self) -> bool:
        return bool(self.problem_set and self.problem_set.is_graded and self.problem_set.points and not self.column_url)

    @property
    def is_shut_out(self) -> bool:
        """Whether its column belongs to another link."""
        return bool(self.problem_set_id and self.column_url and not self.column_key)

    @property
    def can_add_column(self) -> bool:
        return self.lacks_column and bool(self.columns_url)


class Visit(models.Model):
    """What a launch grants: one course, for some hours, to whoever has the token in their address."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    context = models.ForeignKey(Context, models.CASCADE, related_name="visits")
    deployment = models.ForeignKey(Deployment, models.CASCADE, related_name="+")
    link = models.ForeignKey(Link, models.CASCADE, null=True, related_name="+")
    picking = models.JSONField(default=dict)  # a deep-linking request's settings
    is_choosing = models.BooleanField(default=False)
    window_secret = models.CharField(max_length=40, blank=True)  # none in a frame
    cookies = models.JSONField(default=dict)
    expires_at = models.DateTimeField(db_index=True)

    personal_data = PersonalData(
        owner="user",
        exported="user context deployment link is_choosing expires_at",
        secret="digest picking window_secret cookies",
    )


class State(models.TextChoices):
    NOTHING = "nothing", "No score yet"
    MISSING = "missing", "No work"
    WAITING = "waiting"
    SENT = "sent"
    WITHHELD = "withheld", "Hidden until release"
    EXCUSED = "excused"
    LEFT = "left", "Not enrolled"
    RETRYING = "retrying", "Trying again"
    FAILED = "failed", "Not sent"


class Score(models.Model):
    """One cell of an LMS's gradebook, as far as we know it."""

    link = models.ForeignKey(Link, models.CASCADE, related_name="scores")
    person = models.ForeignKey(Person, models.CASCADE, related_name="scores")
    state = models.CharField(max_length=16, choices=State, default=State.NOTHING)
    cause = models.TextField(blank=True)
    points = models.FloatField(null=True)
    out_of = models.FloatField(null=True)
    is_confirmed = models.BooleanField(default=False)  # a call that timed out may or may not have arrived
    is_submitted = models.BooleanField(default=False)  # Canvas has been told that there is a submission
    stamped_at = models.DateTimeField(null=True)
    failures = models.PositiveSmallIntegerField(default=0)

    personal_data = PersonalData(
        exported="link person state cause points out_of is_confirmed is_submitted stamped_at failures"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "person"], name="one_score_a_cell")]


class LmsJob(Job):
    """A job that calls an LMS. It is due at `leased_until`; the lease that guards it is its site's."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="+", db_index=False)

    RUNS_APART = True

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["site", "leased_until"])]

    @classmethod
    def waiting(cls) -> models.QuerySet[Self]:
        return super().waiting().filter(site__in=Site.objects.filter(busy_until__lte=timezone.now()))

    @classmethod
    def next_in_turn(cls) -> Iterator[int]:
        """One job for each site, whose task also does the others."""
        yield from cls.waiting().values("site").annotate(first=models.Min("pk")).values_list("first", flat=True)

    @classmethod
    def due(cls, site_id: int) -> models.QuerySet[Self]:
        """The site's waiting jobs, for the holder of its lease, which hides them from `waiting`."""
        return super().waiting().filter(site_id=site_id).order_by("leased_until", "pk")


class ScoreJob(LmsJob):
    """The outbox. Each change adds a row, and a sender deletes only those that it saw before it read the grade."""

    score = models.ForeignKey(Score, models.CASCADE, related_name="jobs")

    TASK = "lossquiz.lti.tasks.send_scores"


class ColumnJob(LmsJob):
    """A look at whether the problem set's total has left its column's maximum behind."""

    link = models.ForeignKey(Link, models.CASCADE, related_name="+")

    TASK = "lossquiz.lti.tasks.follow_totals"


class RosterJob(LmsJob):
    context = models.ForeignKey(Context, models.CASCADE, related_name="roster_jobs")

    TASK = "lossquiz.lti.tasks.read_rosters"
