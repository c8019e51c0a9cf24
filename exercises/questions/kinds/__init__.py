"""How each kind of answer is read and judged."""

from contextlib import suppress

from exercises.checker import Reading
from exercises.checker.budget import Spent, Undecided, one_answer
from exercises.questions.kinds.dragged import Dragged
from exercises.questions.kinds.kind import Kind, Marking
from exercises.questions.kinds.listed import Listed
from exercises.questions.kinds.picked import Choice, Multi, Order
from exercises.questions.kinds.typed import Typed
from exercises.questions.kinds.written import Written
from exercises.questions.model import OpenPart

KINDS: dict[str, type[Kind]] = {
    **dict.fromkeys(["number", "expression", "equation", "set"], Typed),
    "choice": Choice,
    "multi": Multi,
    "order": Order,
    "list": Listed,
    "drag": Dragged,
    "written": Written,
}

__all__ = ["KINDS", "Kind", "Marking", "reading_of"]


def reading_of(part: OpenPart, response: str) -> Reading:
    with one_answer(), suppress(Spent):
        return KINDS[part["kind"]](part, response).reading()
    return Reading(message=str(Undecided()))
