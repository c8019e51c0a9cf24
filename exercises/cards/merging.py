from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from exercises.cards.card import Card
from exercises.cards.fields import to_markdown
from exercises.cards.formulas import formula_on
from exercises.cards.writing import to_anki
from exercises.verdicts import Verdict


@dataclass
class Merged:
    new: list[Card] = field(default_factory=list)
    changed: list[Card] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def merged(held: Iterable[Card], imported: Iterable[Card]) -> Merged:
    """The cards to add, and those to change. As in Anki, a front that the deck holds already gives it a new back."""
    by_front = {front: card for card in held for front in _spellings(card.front)}
    result = Merged()
    for card in imported:
        if (old := by_front.get(card.front)) is None:
            result.new.append(card)
        elif card.back not in _spellings(old.back):
            result.changed.append(changed := _with_back(old, card))
            if old.typed and changed.typed:
                fate = "keeps its formula" if changed.typed == old.typed else "takes its formula from the new back"
                result.notes.append(f"“{old.front:.60}” {fate}: {changed.typed['key']}")
    return result


def _with_back(old: Card, card: Card) -> Card:
    """A card with a new back. Its formula to type stays, unless the new back is another formula."""
    if not old.typed:
        return replace(old, back=card.back, typed=card.typed)
    typed = card.typed or formula_on(card.back)
    is_another = typed and old.mark(typed["key"]).verdict != Verdict.CORRECT
    return replace(old, back=card.back, typed=typed if is_another else old.typed)


def _spellings(side: str) -> tuple[str, str]:
    """The ways that a side may be spelt: as it is, and as it comes back from Anki."""
    return side, to_markdown(to_anki(side), is_html=True)
