"""What an LMS can link to besides problem sets. None of it is graded."""

from django.urls import reverse

from exercises.lessons import lessons
from lossquiz.study.cards.links import linkable_decks


def linkable(course_id: int) -> dict[str, dict[str, str]]:
    """Titles by path, under headings."""
    return {
        "Lessons": {reverse("lesson", args=[each.slug]): each.title for each in lessons()},
        "Flashcards": {each.path: each.title for each in linkable_decks(course_id)},
        "Whole sections": {
            reverse("home"): "Problem sets that have no link of their own",
            reverse("practice"): "Practice",
            reverse("explore"): "The loss explorer",
        },
    }


def titles(course_id: int) -> dict[str, str]:
    return {path: title for group in linkable(course_id).values() for path, title in group.items()}
