from uuid import uuid4

from django.db import models

from lossquiz.accounts.models import User
from lossquiz.core.work.jobs import Job
from lossquiz.courses.models import Course

FAMILY_PREFIX = "own-"


def new_lineage() -> str:
    return uuid4().hex


class OwnQuestion(models.Model):
    """A question that a course's instructors wrote. Students meet only its revisions."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="own_questions", db_index=False)
    name = models.CharField(max_length=64)  # what a file calls it
    draft = models.JSONField()  # the editor's fields as they were typed, right or wrong
    columns = models.JSONField(default=list)  # of an uploaded table; see `uploads.Column`
    is_edited = models.BooleanField(default=True)  # whether the draft holds anything that is not published
    saves = models.PositiveIntegerField(default=0)
    editor = models.CharField(max_length=32, blank=True)  # the page that saved last
    editor_left = models.BooleanField(default=False)  # by a button, so its autosaves still on their way are old
    is_shared = models.BooleanField(default=False)  # with the instructors of other courses
    lineage = models.CharField(max_length=64, default=new_lineage)  # the same in all of its copies

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_question_a_name")]

    @property
    def family(self) -> str:
        return f"{FAMILY_PREFIX}{self.pk}"

    @property
    def title(self) -> str:
        return str(self.draft.get("title", "").strip()[:100] or "Untitled")


class Revision(models.Model):
    """A definition that passed the self-test. Never changed; the highest number is in force."""

    question = models.ForeignKey(OwnQuestion, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    stamp = models.UUIDField(default=uuid4)  # unlike an id it is never used again, so a process may cache by it
    definition = models.JSONField()
    working = models.JSONField(null=True)  # of a question from a loss
    new_keys = models.JSONField(default=list)  # this and the next are as in `selftest.Report`
    new_questions = models.PositiveSmallIntegerField(default=0)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    published_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="one_revision_a_number")]


class Image(models.Model):
    """An uploaded picture. It is never changed or removed, since issued questions and printed papers name it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    name = models.CharField(max_length=40)  # a digest of its content, with the extension
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "course"], name="one_image_a_name")]


class State(models.TextChoices):
    RUNNING = "running"
    PUBLISHED = "published"
    FAILED = "failed"


class SelfTest(models.Model):
    """A request to publish one draft, or everything in a file. All of it is published if it passes, or else none."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    question = models.OneToOneField(OwnQuestion, models.CASCADE, null=True, related_name="self_test")
    text = models.TextField()  # in the text format
    reports = models.JSONField()  # for each question that is new or changed, by its name
    state = models.CharField(max_length=16, choices=State, default=State.RUNNING)
    outcome = models.JSONField(default=list)  # what was done, or why a file was refused, in Markdown


class SelfTestJob(Job):
    """The next few seconds of a self-test."""

    test = models.ForeignKey(SelfTest, models.CASCADE, related_name="jobs")

    TASK = "lossquiz.authoring.tasks.run_self_tests"
    IS_BULK = True
    AT_A_TIME = 1
