"""Reads the arguments that choose a family's questions."""

from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from exercises.families import Family


def family_named(id: str) -> "Family":
    from exercises.families import catalogue

    if id not in catalogue():
        raise typer.BadParameter(f"There is no family {id!r}. The families are {', '.join(catalogue())}.")
    return catalogue()[id]


def notation_named(typed: str, words: list[str] | None) -> str:
    from exercises.questions.notation import NOTATIONS, notation_with
    from exercises.questions.words import WORDS

    notation = ", ".join(letter.strip() for letter in typed.split(","))
    if notation not in NOTATIONS:
        raise typer.BadParameter(f"The notation must be {' or '.join(NOTATIONS)}.")
    known = [word for each in WORDS.values() for word in each]
    if any(word not in known for word in words or ()):
        raise typer.BadParameter(f"A word must be one of: {', '.join(known)}.")
    return notation_with(notation, words or ())


def options_in(pairs: list[str] | None) -> dict[str, str]:
    return {name: value for name, _, value in (each.partition("=") for each in pairs or [])}
