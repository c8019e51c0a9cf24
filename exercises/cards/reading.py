"""Cards from the text that Anki or Quizlet exports, with a note of everything that was changed or left out."""

import unicodedata
from dataclasses import dataclass, field, replace

from exercises.cards.card import LONGEST_SIDE, MOST_CARDS, Card, checked_side
from exercises.cards.fields import cloze_sides, has_media, looks_like_html, to_markdown
from exercises.cards.formulas import formula_on
from exercises.cards.records import MOST_LINES, Export, Record, split_export

LONGEST_TEXT = 1_000_000
LONGEST_FIELD = 10 * LONGEST_SIDE  # with its tags


@dataclass
class ImportedCards:
    cards: list[Card] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_cards(text: str, between_sides: str = "", between_cards: str = "", typed: bool = True) -> ImportedCards:
    """Reads an export's cards, or raises a `ValueError`. With `typed`, a back that is a formula is typed."""
    if len(text) > LONGEST_TEXT or max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise ValueError(f"The text has more than {LONGEST_TEXT:,} characters or {MOST_LINES:,} lines. Split it up.")
    export = split_export(unicodedata.normalize("NFC", text).replace("\xa0", " "), between_sides, between_cards)
    found, by_front = ImportedCards(), dict[str, Card]()
    pairs = _pairs(export, found.notes)
    if len(pairs) > MOST_CARDS:
        raise ValueError(f"A deck holds at most {MOST_CARDS:,} cards. Split the text up.")
    declared = export.headers.get("html")
    is_html = declared.strip().lower() == "true" if declared else looks_like_html(text)
    for place, sides in pairs:
        if any(map(has_media, sides)):
            found.notes.append(f"{place}: its picture or sound is left out.")
        try:
            card = _card(sides, is_html)
            if earlier := by_front.get(card.front):
                backs = dict.fromkeys([*earlier.back.split("\n\n"), card.back])
                card = Card(card.front, checked_side("\n\n".join(backs), "back"))
                found.notes.append(f"{place} has the same front as an earlier card, and is joined to it.")
            by_front[card.front] = card
        except ValueError as error:
            found.notes.append(f"{place} is left out. {error}")
    if not by_front:
        raise ValueError(" ".join(["No card was found. Each needs a front, a separator and a back.", *found.notes[:3]]))
    found.cards = [replace(card, typed=formula_on(card.back)) if typed else card for card in by_front.values()]
    return found


def _card(sides: list[str], is_html: bool) -> Card:
    if max(map(len, sides)) > LONGEST_FIELD:
        raise ValueError(f"A side has more than {LONGEST_SIDE:,} characters.")
    front, back = sides
    if cloze := cloze_sides(front):
        front, back = cloze[0], f"{cloze[1]}\n{back}"
    return Card(checked_side(to_markdown(front, is_html), "front"), checked_side(to_markdown(back, is_html), "back"))


def _pairs(export: Export, notes: list[str]) -> list[Record]:
    """Each card's two sides. Quizlet writes a back of several lines as it is, so a lone field carries the last on."""
    rows = [Record(place, [each.strip() for each in fields]) for place, fields in export.records]
    cards: list[Record] = []
    for place, fields in _below_heading([row for row in rows if any(row.fields) and row.fields != ["```"]], notes):
        if len(fields) > 1 or cloze_sides(fields[0]):
            cards.append(Record(place, fields[:2]))
            if any(fields[2:]):
                notes.append(f"{place}: only its first two fields are used.")
        elif cards and not export.headers and not fields[0].startswith("#"):
            cards[-1].fields.append(fields[0])
            notes.append(f"{place} has no separator, so it is taken as more of the card before it.")
        else:
            notes.append(f"{place} is left out. It has no separator.")
    return [Record(place, [front, "\n".join(back)]) for place, (front, *back) in cards]


def _below_heading(rows: list[Record], notes: list[str]) -> list[Record]:
    """The rows below any title and heading. A heading also says if the backs come first."""
    for number, top in enumerate(rows[:4], 1):
        if order := top.heading_order:
            notes.append(f"{top.place} is a heading, so the cards start below it.")
            return [Record(row.place, [*row.fields[:2][::order], *row.fields[2:]]) for row in rows[number:]]
    return rows
