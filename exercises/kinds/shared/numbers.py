"""Reads and writes one number inside an answer."""

import re

from exercises.checker import Reading, preview, read
from exercises.checker.evaluation import evaluate
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node


def number_tree(text: Formula) -> Node:
    return read.read(text, read.Kind.NUMBER, ()).tree


def number_reading(text: str) -> Reading:
    """How one number is read. Unlike a preview, it refuses one that has no value."""
    reading = preview({"kind": "number"}, text)
    try:
        if not reading.message and evaluate(number_tree(text), {}) is None:
            return Reading(reading.read_as, "This has no value.")
    except ValueError as error:
        return Reading(reading.read_as, str(error))
    return reading


def as_decimal(number: str, places: int = 3) -> str:
    return f"{float(evaluate(number, {}) or 0):z.{places}f}".rstrip("0").rstrip(".")


def middle_of(answer: str) -> str:
    """The middle of a set's first interval. A set that starts with none is given back."""
    if answer[0] not in "[(":
        return answer
    low, high = re.split(r"[])]", answer[1:])[0].split(",")
    return f"(({low}) + ({high}))/2"
