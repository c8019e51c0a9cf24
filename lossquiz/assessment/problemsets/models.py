import secrets
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from exercises.families import USUAL_LEVEL, Family, catalogue
from exercises.questions.weights import shares_of, usual_weights, weights_under
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.policy import Policy
from lossquiz.assessment.problemsets.terms import Circumstances, Terms, own_window, terms_under
from lossquiz.assessment.problemsets.windows import Sitting, Window
from lossquiz.core.personal_data import PersonalData
from lossquiz.core.work.jobs import Job
from lossquiz.courses.models import Course, Membership
from lossquiz.courses.sections import are_one_section

MOST_ITEMS = 500  # in a problem set


def new_secret() -> str:
    return secrets.token_hex(32)


class ProblemSet(Policy):
    course = models.ForeignKey(Course, models.CASCADE, related_name="problem_sets")
    title = models.CharField(max_length=200)
    published_at = models.DateTimeField(null=True, blank=True)
    released_at = models.DateTimeField(null=True, blank=True)
    last_closes_at = models.DateTimeField(null=True, blank=True)  # when the last student's time ends; see `rescoring`
    secret = models.CharField(max_length=64, default=new_secret)  # students' seeds come from it
    is_linked = models.BooleanField(default=False, editable=False)  # from an LMS, which may then hide it
    # Held here and not in tables of their own, so that a question's page reads them with no further query.
    sittings = models.JSONField(default=list, db_default=[])  # see `timetable`
    announcements = models.JSONField(default=list, db_default=[])  # each with its `at` and `text`
    only_sittings = models.BooleanField(default=False, db_default=False)  # it is not given to the other students

    class Meta:
        ordering = ["pk"]

    @property
    def opening(self) -> datetime | None:
        return self.opens_at or self.published_at

    @property
    def is_open(self) -> bool:
        """Whether the class or a sitting can see the questions. They still can after the due date."""
        is_open = any(each.opens_at is None or each.opens_at <= timezone.now() for each in self.windows)
        return self.published_at is not None and is_open

    @property
    def is_past_due(self) -> bool:
        return all(each.due_at and each.due_at < timezone.now() for each in self.windows)

    @property
    def is_still_to_close(self) -> bool:
        """Whether some student's time ends at a known moment that is still to come."""
        return self.last_closes_at is not None and timezone.now() <= self.last_closes_at

    @property
    def timetable(self) -> list[Sitting]:
        return [Sitting.read(each) for each in self.sittings]

    @property
    def windows(self) -> list[Window]:
        """Each sitting's, and the class's if it is given the set."""
        return [window for each in (None, *self.timetable) if (window := self.window_of(each)).is_given]

    def sitting(self, own: Circumstances) -> Sitting | None:
        """The sitting that names the person, or else their section's."""
        found = [each for each in self.sittings if each["name"] == own.group] or [
            each for each in self.sittings if any(are_one_section(name, own.section or "") for name in each["sections"])
        ]
        return Sitting.read(found[0]) if found else None

    def window_of(self, sitting: Sitting | None) -> Window:
        if sitting is None:
            return Window(self.opens_at, self.due_at, not self.only_sittings)
        return Window(sitting.opens_at or self.opens_at, sitting.due_at or self.due_at)

    def usual_window(self, own: Circumstances) -> Window:
        """The person's window, but for any dates of their own."""
        return self.window_of(self.sitting(own))

    def window(self, own: Circumstances) -> Window:
        return own_window(self.usual_window(own), own)

    @cached_property
    def points(self) -> Decimal:
        return sum([item.worth for item in self.items.all()][: self.draw], Decimal(0))

    @cached_property
    def size(self) -> int:
        """How many questions a student gets."""
        return self.draw or sum(not item.dropped for item in self.items.all())

    @property
    def usual_terms(self) -> Terms:
        return self.terms(Circumstances())

    def terms(self, own: Circumstances) -> Terms:
        usual = self.usual_window(own)
        return terms_under(self, usual, own, self.course.time_zone, self.last_closes_at, self.released_at)


class Item(models.Model):
    """One place in a problem set, which a family fills with a different question for each student."""

    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="items")
    family = models.CharField(max_length=64)
    level = models.PositiveSmallIntegerField(default=USUAL_LEVEL)
    options = models.JSONField(default=dict)
    justification = models.CharField(max_length=500, blank=True)  # the prompt of a further, written part
    position = models.PositiveSmallIntegerField()  # from 1, without gaps
    points = models.DecimalField(max_digits=6, decimal_places=2, validators=[MinValueValidator(0)])
    weights = models.JSONField(null=True, blank=True, default=dict)  # of its parts; see `weights.Chosen`
    corrections = models.JSONField(default=dict)  # by part; see `sampling.Correction`
    dropped = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    @cached_property
    def source(self) -> Family:
        return library.family(self.family)

    @property
    def title(self) -> str:
        return self.source.title

    @property
    def is_own(self) -> bool:
        return self.family not in catalogue()

    @property
    def is_given_away(self) -> bool:
        """Whether it earns everybody full marks, as a dropped item does in a drawn set, to keep totals equal."""
        return self.dropped and self.problem_set.draw is not None

    @property
    def worth(self) -> Decimal:
        return Decimal(0) if self.dropped and not self.is_given_away else self.points


class Purpose(models.TextChoices):
    GRADED = "graded"
    PRACTICE = "practice"
    TRIAL = "trial"  # a member of staff trying the set as a student
    SET_ASIDE = "set_aside"  # it was for a grade, under an account that was merged with one whose work counts


class Assignment(models.Model):
    """One person's copy of a problem set: their exceptions and their clock. Its row is the lock on their work."""

    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="assignments", db_index=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="assignments")
    # That with which an exam was sat, so that lowering the member's own later takes no time back.
    time_factor = models.DecimalField(max_digits=3, decimal_places=2, default=Decimal(1))
    group = models.CharField(max_length=100, blank=True, default="", db_default="")  # the sitting that names them
    section = models.CharField(max_length=100, null=True, blank=True)  # noqa: DJ001  # see `dates.keep_section`
    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    is_early = models.BooleanField(default=False, db_default=False)  # `due_at` was set before the usual one
    late_days = models.PositiveSmallIntegerField(default=0)
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    extra_attempts = models.PositiveSmallIntegerField(default=0)
    excused = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True, blank=True)
    handed_in_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)  # an exam's end, fixed so that new terms do not move it
    has_opened = models.BooleanField(default=False)  # so the questions must stay as they were shown
    has_begun = models.BooleanField(default=False)  # started the exam, or typed an answer in time
    wrong_codes = models.PositiveIntegerField(default=0, db_default=0)
    code_waits_until = models.DateTimeField(null=True, blank=True)
    devices = models.JSONField(default=list, db_default=[])  # on which the exam was open, the latest last
    switched_at = models.DateTimeField(null=True, blank=True)  # to the latest

    personal_data = PersonalData(
        exported="problem_set member time_factor due_at late_days extra_minutes extra_attempts excused started_at "
        "handed_in_at ended_at has_opened has_begun group section opens_at is_early wrong_codes code_waits_until "
        "devices switched_at"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["problem_set", "member"], name="assigned_once")]

    @property
    def circumstances(self) -> Circumstances:
        own = Circumstances(*(getattr(self, name) for name in Circumstances._fields))
        return own.of_member(self.member.time_factor, self.member.section)

    @property
    def sitting(self) -> Sitting | None:
        return self.problem_set.sitting(self.circumstances)

    @property
    def usual_window(self) -> Window:
        return self.problem_set.usual_window(self.circumstances)

    @property
    def window(self) -> Window:
        return self.problem_set.window(self.circumstances)

    @property
    def purpose(self) -> Purpose:
        return Purpose.TRIAL if self.member.is_staff else Purpose.GRADED

    @property
    def awaits_start(self) -> bool:
        return self.problem_set.is_exam and not (self.started_at or self.member.is_staff)

    @property
    def is_barred(self) -> bool:
        return self.problem_set.is_exam and self.excused and not self.member.is_staff

    def terms_for(self, purpose: str = Purpose.GRADED) -> Terms:
        """The terms for questions of this purpose. A trial has the limits on attempts, but no dates or secrets."""
        if purpose == Purpose.PRACTICE:
            return Terms()
        own = self.problem_set.terms(self.circumstances)
        if purpose == Purpose.TRIAL:
            return Terms(own.attempts, own.penalty, own.last_counts, option_attempts=own.option_attempts)
        return own


class Dataset(models.Model):
    """The readings that one student was given, as exact text. Never changed."""

    series = models.JSONField()
    headings = models.JSONField()


class Retired(models.TextChoices):
    RETRIED = "retried"  # the student took new numbers
    VOIDED = "voided"


class Question(models.Model):
    """What one student was asked, with nothing that they may not see. It can be retired, and never changed."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="questions", db_index=False)
    student = models.ForeignKey(User, models.PROTECT, related_name="questions")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="questions")
    purpose = models.CharField(max_length=16, choices=Purpose)
    number = models.PositiveSmallIntegerField(default=0)  # among the student's questions for this item and purpose
    retired = models.CharField(max_length=16, choices=Retired, blank=True)
    dataset = models.OneToOneField(Dataset, models.CASCADE)
    notation = models.CharField(max_length=100, blank=True, db_default="")  # the course's, when it was made
    text = models.TextField()
    given = models.JSONField()
    figures = models.JSONField()
    parts = models.JSONField()
    hint_count = models.PositiveSmallIntegerField()

    personal_data = PersonalData(owner="student")  # the export has the student's view of it, under `work`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "student", "purpose", "number"], name="issued_once")]

    @cached_property
    def terms(self) -> Terms:
        self.assignment.problem_set = self.item.problem_set
        return self.assignment.terms_for(self.purpose)

    @property
    def part_points(self) -> dict[str, Fraction]:
        return shares_of(Fraction(self.item.worth), weights_under(self.item.weights, usual_weights(self.parts)))


class Key(models.Model):
    """A question's keys, mistakes, hints and solution. A correction is a new row, and the latest is in force."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="keys")
    parts = models.JSONField()
    hints = models.JSONField()
    solution = models.TextField()
    figures = models.JSONField()

    personal_data = PersonalData()  # the export has the student's view of it, under `work`

    class Meta:
        get_latest_by = "pk"


class Topic(models.TextChoices):
    """What an event is about, where students get a notice of it."""

    DATES = "dates"
    MARK = "mark"


class Event(models.Model):
    """Who changed what a problem set's answers are worth, for one student or for all. Appended."""

    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="events")
    student = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()
    topic = models.CharField(max_length=8, choices=Topic, blank=True, db_default="")

    personal_data = PersonalData(owner="student", exported="problem_set student by at text topic")

    class Meta:
        indexes = [models.Index(fields=["problem_set", "student"], name="events_by_student")]


class GenerationJob(Job):
    problem_set = models.ForeignKey(ProblemSet, models.CASCADE, related_name="generation_jobs")
    student = models.ForeignKey(User, models.CASCADE, related_name="+")

    personal_data = PersonalData(owner="student")

    TASK = "lossquiz.assessment.problemsets.tasks.generate_problem_sets"
    IS_BULK = True
