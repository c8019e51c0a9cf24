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


def notation_named(typed: str) -> str:
    from exercises.questions.notation import NOTATIONS

    notation = ", ".join(letter.strip() for letter in typed.split(","))
    if notation not in NOTATIONS:
        raise typer.BadParameter(f"The notation must be {' or '.join(NOTATIONS)}.")
    return notation


def options_in(pairs: list[str] | None) -> dict[str, str]:
    return {name: value for name, _, value in (each.partition("=") for each in pairs or [])}
