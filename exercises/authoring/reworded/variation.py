"""Refuses wording that hides how one version differs from another, since the key would not fit it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from exercises.authoring.reworded.pieces import NUMBER, pieces_of
from exercises.checker.wording import code, listed
from exercises.families import catalogue
from exercises.families.shared.stories import AMOUNTS, CHANGES, READINGS
from exercises.questions.model import Content

STATEMENT = ""  # its place among the parts' ids
COMPARED_SEEDS, MOST_NAMED = range(1, 13), 4
_WORD = re.compile(r"\\?[^\W\d_]+|[<>]")
_MORE_THAN_STORY = re.compile(r"[$\d]|loss|penalt|ridge|lasso", re.IGNORECASE)
_SETTINGS = [story.setting for stories in (AMOUNTS, CHANGES, READINGS) for story in stories]


@lru_cache(maxsize=64)
def samples(family: str, level: int, options: tuple[tuple[str, str], ...]) -> list[Content]:
    return [catalogue()[family].drawn(seed, level, dict(options)) for seed in COMPARED_SEEDS]


def require_numbers(place: str, own: Content, others: list[Content], shown: str) -> None:
    if lost := _varying(NUMBER, place, own, others) - _found(NUMBER, shown):
        raise ValueError(
            f"The original has {_named(lost)} here, which other versions do not, and your wording leaves that out. "
            "Put it in by one of the names that the preview lists."
        )


def require_words(place: str, own: Content, others: list[Content], shown: str) -> None:
    if lost := _varying(_WORD, place, own, others) - _found(_WORD, shown):
        raise ValueError(
            f"The original says {_named(lost)} here, which other versions do not, and your wording leaves that out. "
            "Put in that piece of it, or fix an option. If those words do not change what is asked, allow it below."
        )


def _varying(pattern: re.Pattern[str], place: str, own: Content, others: list[Content]) -> set[str]:
    each = [_found(pattern, text) for content in (own, *others) for text in _at(place, content)]
    return each[0] - set.intersection(*each)


def _at(place: str, content: Content) -> Iterable[str]:
    """The text in that place, if the version has it, without its story, on which no key depends."""
    texts = {STATEMENT: content["text"]} | {part["id"]: part["prompt"] for part in content["parts"]}
    opening = pieces_of(content["text"])["sentence1"]
    story = [
        *_SETTINGS,
        *[opening] * (not _MORE_THAN_STORY.search(opening)),
        *(heading for heading in content["headings"].values() if len(heading) > 3),
    ]
    return [re.sub("|".join(map(re.escape, story)), " ", texts[place])] if place in texts else []


def _found(pattern: re.Pattern[str], text: str) -> set[str]:
    return set(pattern.findall(text.lower().replace("−", "-")))


def _named(lost: set[str]) -> str:
    return listed(map(code, sorted(lost)[:MOST_NAMED]))
