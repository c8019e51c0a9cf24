from django.db import models

from exercises.cards import Card
from lossquiz.accounts.models import User
from lossquiz.core.personal_data import PersonalData
from lossquiz.courses.models import Course


class CourseDeck(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="decks")
    title = models.CharField(max_length=200)
    published = models.BooleanField("Students can see it", default=True)

    class Meta:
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
        constraints = [models.UniqueConstraint(fields=["user", "card"], name="one_memory_a_card")]
