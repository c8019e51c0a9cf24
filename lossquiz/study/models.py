"""What the study pages store. No grade reads any of it. For the labels, see `migrations`."""

from django.db import models

from exercises.cards import Card
from lossquiz.accounts.models import User
from lossquiz.core.personal_data import PersonalData
from lossquiz.courses.models import Course


class Answer(models.Model):
    """A reader's latest answer to one question of a lesson."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    lesson = models.SlugField(db_index=False)
    question = models.SlugField(db_index=False)
    text = models.TextField()
    solved = models.BooleanField()  # by this answer or an earlier one

    personal_data = PersonalData(owner="user", exported="user lesson question text solved")

    class Meta:
        app_label = "lessons"
        constraints = [models.UniqueConstraint(fields=["user", "lesson", "question"], name="one_answer_in_a_lesson")]


class Round(models.Model):
    """A signed-in person's work on one practice question."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    nonce = models.CharField(max_length=32)
    ticket = models.TextField()
    family = models.CharField(max_length=64)
    level = models.PositiveSmallIntegerField()
    work = models.JSONField(default=dict)
    started_at = models.DateTimeField(auto_now_add=True)

    personal_data = PersonalData(owner="user", exported="user family level started_at work", secret="nonce ticket")

    class Meta:
        app_label = "practice"
        constraints = [models.UniqueConstraint(fields=["user", "nonce"], name="one_round_a_ticket")]


class CourseDeck(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="decks")
    title = models.CharField(max_length=200)
    published = models.BooleanField("Students can see it", default=True)

    class Meta:
        app_label = "cards"
        ordering = ["pk"]

    @property
    def name(self) -> str:
        return str(self.pk)


class CourseCard(models.Model):
    deck = models.ForeignKey(CourseDeck, models.CASCADE, related_name="cards")
    front = models.TextField()
    back = models.TextField()
    typed = models.JSONField(null=True)

    class Meta:
        app_label = "cards"
        ordering = ["pk"]

    @property
    def card(self) -> Card:
        return Card(self.front, self.back, self.typed, str(self.pk))


class Memory(models.Model):
    """How well one person knows one card, in the terms of FSRS."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    card = models.CharField(max_length=64)  # a built-in card's id, or a course card's as text
    course_card = models.ForeignKey(CourseCard, models.CASCADE, null=True, related_name="+")
    reviews = models.PositiveIntegerField()
    state = models.PositiveSmallIntegerField()
    step = models.PositiveSmallIntegerField(null=True)
    stability = models.FloatField(null=True)
    difficulty = models.FloatField(null=True)
    reviewed_at = models.DateTimeField()
    due_at = models.DateTimeField()

    personal_data = PersonalData(
        owner="user", exported="user card course_card reviews state step stability difficulty reviewed_at due_at"
    )

    class Meta:
        app_label = "cards"
        constraints = [models.UniqueConstraint(fields=["user", "card"], name="one_memory_a_card")]
