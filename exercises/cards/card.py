import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from exercises.markup import fault_in
from exercises.questions.marking import Marking, mark
from exercises.questions.model import Part

LONGEST_SIDE, MOST_CARDS = 2000, 2000


@dataclass(frozen=True)
class Card:
    """A flashcard. Both sides are Markdown with `$…$` maths."""

    front: str
    back: str
    typed: dict[str, Any] | None = None  # the checker's fields, for a card whose answer is typed
    id: str = ""
    passage: str = ""  # for a built-in card, where the lessons explain it, as `slug#anchor`

    @property
    def part(self) -> Part:
        """A typed card as a part of a question."""
        return cast(
            Part, {"id": "answer", "kind": "expression", "prompt": "Your answer", "mistakes": [], **(self.typed or {})}
        )

    def mark(self, answer: str) -> Marking:
        return mark([self.part], {"answer": answer})["answer"]


@dataclass(frozen=True)
class Deck:
    name: str  # in its address
    title: str
    cards: Sequence[Card]


def checked_side(text: str, side: str) -> str:
    """The text as it is stored. Raises a `ValueError` that says why it cannot be shown."""
    text = "\n".join(text.strip().splitlines())
    if not text:
        raise ValueError(f"The {side} is empty.")
    if len(text) > LONGEST_SIDE:
        raise ValueError(f"The {side} has more than {LONGEST_SIDE:,} characters.")
    if re.search(r"[\x00-\x08\ud800-\udfff]", text):
        raise ValueError(f"The {side} holds a character that is not text.")
    if fault := fault_in(text):
        raise ValueError(f"The {side} cannot be shown. {fault}".replace("`", ""))
    return text
