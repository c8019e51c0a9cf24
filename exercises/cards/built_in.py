"""The decks that come with the product: one for each topic, and one that joins them."""

import tomllib
from functools import cache
from importlib.resources import files

from exercises.cards.card import Card, Deck

EVERYTHING = "loss-and-risk"


@cache
def built_in_decks() -> dict[str, Deck]:
    """Reads each `1-name.toml` as a deck. Progress is kept by a card's id, so ids must not change."""
    topics = []
    for file in sorted(files(__package__).joinpath("decks").iterdir(), key=lambda file: int(file.name.split("-")[0])):
        cards = tomllib.loads(file.read_text("utf-8"))
        name, title = file.name.removesuffix(".toml").partition("-")[2], cards.pop("title")
        topics.append(Deck(name, title, [Card(**fields, id=id) for id, fields in cards.items()]))
    whole = Deck(EVERYTHING, "Loss and risk: every topic", [card for topic in topics for card in topic.cards])
    return {deck.name: deck for deck in [whole, *topics]}
