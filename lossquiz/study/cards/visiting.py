"""A visitor's way through a deck. It is kept in the address, so nothing is stored."""

from exercises.cards import Card, Deck

GAP = 4  # cards before a forgotten one comes back


class Visit:
    def __init__(self, deck: Deck, left: str | None) -> None:
        """`left` lists the places of the cards still to come, as in `3.4.1`. Without it the whole deck is."""
        self.deck, places = deck, [str(place) for place in range(len(deck.cards))]
        self.places = places if left is None else [place for place in dict.fromkeys(left.split(".")) if place in places]

    def next_card(self) -> Card | None:
        return self.deck.cards[int(self.places[0])] if self.places else None

    def left_after(self, remembered: bool) -> str:
        rest = self.places[1:]
        return ".".join(rest if remembered else [*rest[:GAP], *self.places[:1], *rest[GAP:]])
