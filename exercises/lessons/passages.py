"""Which passage clears up which mistake.

Families reuse ids, so a lesson says how far each of its claims reaches: `family/id` is for that family, a bare `id`
for the lesson's topic, and `*/id` for any question. The narrowest wins. Last come patterns, as in `family/*-for-*`.
"""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, lru_cache

from exercises.families import catalogue
from exercises.lessons.catalogue import lessons


@dataclass(frozen=True)
class Passage:
    slug: str
    anchor: str  # empty for a whole lesson
    title: str


@lru_cache(1024)
def passage_for(family_id: str, mistake_id: str = "") -> Passage | None:
    """The passage on that mistake, or else the lesson on the family's topic, or else nothing."""
    family, claims = catalogue().get(family_id), _claims()
    lesson = next((each for each in lessons() if family and each.topic == family.topic), None)
    if lesson is None:
        return claims.get(("*", mistake_id))
    for reach in (family_id, lesson.topic, "*"):
        if (reach, mistake_id) in claims:
            return claims[reach, mistake_id]
    matches = (found for (reach, id), found in claims.items() if reach == family_id and fnmatchcase(mistake_id, id))
    return next(matches, Passage(lesson.slug, "", lesson.title))


def passage_at(place: str) -> Passage | None:
    """The passage at a lesson's slug and a heading's anchor, as in `regression#saddle`."""
    slug, _, anchor = place.partition("#")
    return next((Passage(slug, anchor, each.headings[anchor]) for each in lessons() if each.slug == slug), None)


@cache
def _claims() -> dict[tuple[str, str], Passage]:
    claims = {}
    for lesson in lessons():
        for anchor, mistakes in lesson.clears.items():
            for reach, _, id in (mistake.rpartition("/") for mistake in mistakes):
                claims[reach or lesson.topic, id] = Passage(lesson.slug, anchor, lesson.headings[anchor])
    return claims
