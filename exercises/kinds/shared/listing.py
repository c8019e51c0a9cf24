"""Options as an author lists them: one a line, perhaps with a remark in square brackets at its end."""

import re
from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

from exercises.checker.wording import code
from exercises.kinds.editor import Draft, Field, lines_of
from exercises.kinds.part import Choice

MOST_OPTIONS = 20
TICKED_FIELDS = {
    "options": Field(
        "Options",
        "",
        "One a line. End a right one with [right], or as in [right if a > 0]. {{name}} alone is that figure."
        " A mistake is the number of the line that is wrongly ticked or left out.",
        rows=5,
    ),
    "keep_order": Field("Keep the options in this order", False),
}


class Listed(NamedTuple):
    letter: str
    text: str
    remark: str


def listed_in(lines: str, opening: str, draft: Draft, *, keeps_order: bool = False) -> list[Listed]:
    """In the author's order, with their letters. A remark starts with a word that the pattern `opening` matches."""
    ending = re.compile(rf"(.+?)\s*\[((?:{opening})\b.*)\]")
    pairs = [found.groups() if (found := ending.fullmatch(line)) else (line, "") for line in lines_of(lines)]
    if not 2 <= len(pairs) <= MOST_OPTIONS:
        raise ValueError(f"Give from 2 to {MOST_OPTIONS}, one a line.")
    texts = [draft.option(text) for text, _ in pairs]
    if len(set(texts)) < len(texts):
        raise ValueError("Two lines come out the same. Add a condition that keeps them apart.")
    # Sorted first, so that the letters stay as they were when the key is corrected.
    letters = dict(zip(texts if keeps_order else draft.shuffled(sorted(texts)), ascii_lowercase, strict=False))
    return [Listed(letters[text], text, remark.strip()) for text, (_, remark) in zip(texts, pairs, strict=True)]


def to_tick(draft: Draft) -> tuple[list[Listed], set[Listed]]:
    """The `options` of a part, and those that are right in this version."""
    options = listed_in(draft.written.options, "right|wrong", draft, keeps_order=draft.written.keep_order)
    return options, {each for each in options if _is_right(each, draft)}


def _is_right(option: Listed, draft: Draft) -> bool:
    if option.remark.startswith("right if "):
        return draft.holds(option.remark.removeprefix("right if "))
    if option.remark not in ("", "right", "wrong"):
        raise ValueError("A line may end with `[right]`, with `[wrong]`, or as in `[right if a > 0]`.")
    return option.remark == "right"


def named_in(numbers: str, options: list[Listed]) -> list[Listed]:
    """The options that a mistake names by their lines, as in `2, 1, 3`."""
    by_number = {str(number): option for number, option in enumerate(options, start=1)}
    named = numbers.replace(",", " ").split()
    if unknown := [each for each in named if each not in by_number]:
        raise ValueError(f"{code(unknown[0])} is not the number of a line, from 1 to {len(options)}.")
    return [by_number[each] for each in named]


def letters_of(options: Iterable[Listed]) -> str:
    return ", ".join(option.letter for option in options)


def choices_of(options: Iterable[Listed], draft: Draft) -> list[Choice]:
    """A figure goes by its letter, since its name may say whether it is right."""
    return [
        {"id": letter, "text": f"Figure {letter.upper()}", "figure": figure}
        if (figure := draft.figure(text))
        else {"id": letter, "text": text}
        for letter, text, _ in sorted(options)
    ]
