"""What an LMS, which lacks our checker, can ask and mark. Each kind turns its part into one of these tasks."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256

from exercises.checker import Reading
from exercises.kinds.bands import FAR, INEXACT_PLACES, Band
from exercises.kinds.part import Mistake, Part

ALTERED = (
    f"An exact value that is no short decimal is taken to {INEXACT_PLACES} places,"
    f" and an endless stretch of right answers stops {FAR:,} beyond its end."
)
PICKED_NOT_TYPED = (
    "A typed formula, set or list cannot be marked, so students pick it from among the named mistakes. That is easier."
)
PART_CREDIT = "An answer that is partly right earns part of the credit, where LossQuiz gives none."
BY_HAND = "It cannot be marked automatically, so it is an essay question that you mark by hand."


@dataclass(frozen=True, kw_only=True)
class Task:
    instruction: str = ""  # for the student
    change: str = ""  # for the instructor: how it differs from the part
    loose: Sequence[Mistake] = ()  # those that belong to no single box or option


@dataclass(frozen=True)
class Box:
    right: Sequence[Band]
    wrong: Sequence[tuple[Band, str]] = ()  # with feedback


@dataclass(frozen=True)
class Numbers(Task):
    boxes: Sequence[Box]


@dataclass(frozen=True)
class Option:
    text: str
    is_right: bool
    feedback: str = ""


@dataclass(frozen=True)
class Options(Task):
    options: Sequence[Option]
    several: bool = False


@dataclass(frozen=True)
class Order(Task):
    places: Sequence[Sequence[Option]]


@dataclass(frozen=True)
class Essay(Task):
    pass


def in_boxes(boxes: Sequence[Box], loose: Sequence[Mistake] = ()) -> Numbers:
    """Asks for a decimal in each box."""
    right = [band for box in boxes for band in box.right]
    places = max((band.places or 0 for band in right), default=0)
    instruction = "Type a decimal, not a fraction" + (f", to {places} or more places." if places else ".")
    changes = {PART_CREDIT: len(boxes) > 1, ALTERED: any(band.is_altered for band in right)}
    change = " ".join(text for text, applies in changes.items() if applies)
    return Numbers(boxes, instruction=instruction, change=change, loose=loose)


def in_one_box(part: Part, bands_of: Callable[[str], Sequence[Band]]) -> Numbers:
    """Asks for one decimal, with feedback on those that are named mistakes."""
    wrong = [(band, mistake["feedback"]) for mistake in part["mistakes"] for band in bands_of(mistake["answer"])]
    return in_boxes([Box(bands_of(part["key"]), wrong)])


def among_mistakes(part: Part, read: Callable[[str], Reading]) -> Options | Essay:
    """Has students pick the key from among the named mistakes, or if there are none, write an essay."""
    if not part["mistakes"]:
        return Essay(change=BY_HAND)
    options = [Option(f"${read(part['key']).read_as}$", True)]
    options += [Option(f"${read(each['answer']).read_as}$", False, each["feedback"]) for each in part["mistakes"]]
    # An order that does not point to the key.
    options.sort(key=lambda option: sha256(json.dumps([part["key"], option.text]).encode()).digest())
    return Options(options, instruction="Pick your answer from these.", change=PICKED_NOT_TYPED)
