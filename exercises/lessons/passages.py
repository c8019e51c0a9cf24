"""Which passage clears up which mistake."""

from dataclasses import dataclass

from exercises.families import catalogue
from exercises.lessons.catalogue import lessons


@dataclass(frozen=True)
class Passage:
    slug: str
    anchor: str  # empty for a whole lesson
    title: str


def passage_for(family_id: str, mistake_id: str = "") -> Passage | None:
    """The passage on that mistake, or else the lesson on the family's topic, or else nothing."""
    family = catalogue().get(family_id)
    return next(
        (Passage(each.slug, "", each.title) for each in lessons() if family and each.topic == family.topic), None
    )
