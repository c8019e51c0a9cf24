"""Makes a part whose answers are numbers fit to be asked, however those numbers came out."""

import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from exercises.checker.evaluation import evaluate
from exercises.families.shared.writing import places_for
from exercises.maths.numbers import Rounded
from exercises.questions.model import Part

LARGEST, SMALLEST = 10**16, Fraction(1, 10**8)
NOISE = Fraction(1, 10**24)  # what is left of a zero that was worked out from rounded values
SPARE_PLACES = 8
_FENCE = re.compile(r"\\(?:left|right)\\?")
_STRETCH = re.compile(r"\[([^][,]+),([^][,]+)\]")


def as_key(value: Fraction) -> str:
    """Writes a number as a key: exactly, or if irrational, to far more places than are asked for."""
    if not isinstance(value, Rounded):
        return str(value)
    if abs(value) < NOISE:
        return "0"
    places = places_for(value) + SPARE_PLACES
    return f"{Decimal(f'{round(value * 10**places)}e-{places}'):f}"


def askable(part: Part, *, keeps_clashes: bool = False) -> Part:
    """The part with places enough for its key, and no mistake that could be taken for an earlier one.

    One that could be taken for the key goes too, unless it is kept for the self-test to tell its author.
    """
    if "places" not in part or not (key := _stretches(part["key"])):
        return part
    ends = [end for stretch in key for end in stretch if end]
    if any(not SMALLEST <= abs(end) <= LARGEST for end in ends):
        raise ValueError("A key must be 0, or between `1e-8` and `1e16` in size.")
    places = max((places_for(end, part["places"]) for end in ends), default=part["places"])
    gap, taken, mistakes = Fraction(1, 10**places), [] if keeps_clashes else key, []
    for mistake in part["mistakes"]:
        its = _stretches(mistake["answer"])
        is_single = len(its) == 1 and its[0][0] == its[0][1]
        if not (is_single and any(low - gap <= its[0][0] <= high + gap for low, high in taken)):
            mistakes.append(mistake)
            taken += its if is_single else []
    return {**part, "places": places, "mistakes": mistakes}


def _stretches(answer: str) -> list[tuple[Fraction, Fraction]]:
    """The intervals that a number, a closed interval or listed members cover. Other sets give none."""
    answer = _FENCE.sub("", answer)
    with suppress(ValueError):
        if found := _STRETCH.fullmatch(answer):
            return [(_value(found[1]), _value(found[2]))]
        members = answer[1:-1].split(",") if answer.startswith("{") else [answer]
        return [(value, value) for value in map(_value, members)]
    return []


def _value(text: str) -> Fraction:
    with suppress(ValueError):
        return Fraction(text)
    if (value := evaluate(text, {})) is None:
        raise ValueError("This has no value.")
    return value
