"""Each kind of part, as something that a system without our checker can ask and mark."""

from collections.abc import Sequence
from dataclasses import dataclass

from exercises.exports.bands import FAR, INEXACT_PLACES, Band, bands
from exercises.exports.quiz import digest
from exercises.questions.kinds import reading_of
from exercises.questions.kinds.listed import NONE, entries_in
from exercises.questions.kinds.picked import letters_in
from exercises.questions.model import Mistake, Part

TYPED_NOT_DRAGGED = "Students type the number under the figure, and cannot drag."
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


def task_for(part: Part, *, many_boxes: bool) -> Task:
    """`many_boxes` says whether the system can put several boxes for numbers in one question."""
    kind = part["kind"]
    if kind == "written" or "conditions" in part:
        return Essay(change=BY_HAND)
    if kind in ("choice", "multi"):
        return _picked(part)
    if kind == "order":
        return _ordered(part)
    if is_one_number(part) and (right := bands(part, part["key"])):
        wrong = [(band, mistake["feedback"]) for mistake in part["mistakes"] for band in bands(part, mistake["answer"])]
        return _numbers(part, [Box(right, wrong)])
    if kind == "list" and many_boxes and len(set(part["length"])) == 1 and part["key"] != NONE:
        return _numbers(part, [Box(bands(part, entry)) for entry in entries_in(part["key"])], part["mistakes"])
    return _among_mistakes(part) if part["mistakes"] else Essay(change=BY_HAND)


def is_one_number(part: Part) -> bool:
    return part["kind"] in ("number", "drag") or (part["kind"] == "set" and part.get("match") == "any")


def as_maths(part: Part, answer: str) -> str:
    return f"${reading_of(part, answer).read_as}$"


def _numbers(part: Part, boxes: Sequence[Box], loose: Sequence[Mistake] = ()) -> Numbers:
    right = [band for box in boxes for band in box.right]
    places = max((band.places or 0 for band in right), default=0)
    instruction = "Type a decimal, not a fraction" + (f", to {places} or more places." if places else ".")
    changes = {
        TYPED_NOT_DRAGGED: part["kind"] == "drag",
        PART_CREDIT: len(boxes) > 1,
        ALTERED: any(band.is_altered for band in right),
    }
    if part["kind"] == "drag":
        instruction = "The figure does not move: type the value as a decimal."
    change = " ".join(text for text, applies in changes.items() if applies)
    return Numbers(boxes, instruction=instruction, change=change, loose=loose)


def _picked(part: Part) -> Options:
    right, several = set(letters_in(part["key"])), part["kind"] == "multi"
    feedback, loose = dict[str, str](), []
    for mistake in part["mistakes"]:
        ticked = set(letters_in(mistake["answer"]))
        # Feedback shows for an option that is ticked, so it cannot speak of one that is left out.
        if len(ticked - right) == 1 and (ticked > right or not several):
            feedback.setdefault((ticked - right).pop(), mistake["feedback"])
        else:
            loose.append(mistake)
    options = [Option(each["text"], each["id"] in right, feedback.get(each["id"], "")) for each in part["choices"]]
    return Options(options, several, change=PART_CREDIT if several else "", loose=loose)


def _ordered(part: Part) -> Order:
    letters = [choice["id"] for choice in part["choices"]]
    places = [[Option(each.upper(), each == right) for each in letters] for right in letters_in(part["key"])]
    return Order(places, instruction="Pick a letter for each place.", change=PART_CREDIT, loose=part["mistakes"])


def _among_mistakes(part: Part) -> Options:
    options = [Option(as_maths(part, part["key"]), True)]
    options += [Option(as_maths(part, mistake["answer"]), False, mistake["feedback"]) for mistake in part["mistakes"]]
    options.sort(key=lambda option: digest([part["key"], option.text]))  # an order that does not point to the key
    return Options(options, instruction="Pick your answer from these.", change=PICKED_NOT_TYPED)
