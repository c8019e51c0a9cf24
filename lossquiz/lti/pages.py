"""What an LMS can link to besides problem sets. None of it is graded."""

from exercises.lessons import lessons
from lossquiz.core.ui.links import site_path
from lossquiz.study.cards.listings import linkable_decks


def linkable(course_id: int) -> dict[str, dict[str, str]]:
    """The pages that an instructor may choose from: titles by path, under headings."""
    return {
        "Lessons": {site_path("lesson", each.slug): each.title for each in lessons()},
        "Flashcards": {each.path: each.title for each in linkable_decks(course_id)},
        "Whole sections": {
            site_path("home"): "Problem sets that have no link of their own",
            site_path("practice"): "Practice",
            site_path("explore"): "The loss explorer",
        },
    }


def titles(course_id: int) -> dict[str, str]:
    return {path: title for group in linkable(course_id).values() for path, title in group.items()}
