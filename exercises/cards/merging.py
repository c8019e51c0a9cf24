from collections.abc import Iterable
from dataclasses import replace

from exercises.cards.card import Card
from exercises.cards.fields import to_markdown
from exercises.cards.writing import to_anki


def merged(held: Iterable[Card], imported: Iterable[Card]) -> tuple[list[Card], list[Card]]:
    """The cards to add, and those to change. As in Anki, a front that the deck holds already gives it a new back."""
    by_front = {front: card for card in held for front in _spellings(card.front)}
    new, changed = [], []
    for card in imported:
        if (old := by_front.get(card.front)) is None:
            new.append(card)
        elif card.back not in _spellings(old.back):
            changed.append(replace(old, back=card.back, typed=card.typed))
    return new, changed


def _spellings(side: str) -> tuple[str, str]:
    """As it is, and as it comes back from Anki."""
    return side, to_markdown(to_anki(side), is_html=True)
