"""Builds the parts of a question, and asks for new data where two of a part's answers could be confused."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from string import ascii_lowercase

from exercises.families.draw import require
from exercises.families.writing import PLACES, Number
from exercises.questions.model import Mistake, Part

NumberMistake = tuple[str, Number, str]  # id, the answer it leads to, feedback
TextMistake = tuple[str, str, str]

# Answers further apart than the last decimal place cannot both lie within rounding of one response.
APART = 1.001 / 10**PLACES


def number(id: str, prompt: str, label: str, key: Number, mistakes: Sequence[NumberMistake]) -> Part:
    # Two places say too little about a key below 0.1.
    require(key == 0 or abs(float(key)) >= 0.1)
    _require_apart([key, *(answer for _, answer, _ in mistakes)])
    return {
        "id": id,
        "kind": "number",
        "prompt": prompt,
        "label": label,
        "places": PLACES,
        "key": str(key),
        "mistakes": _listed(mistakes),
    }


def any_between(id: str, prompt: str, label: str, low: Number, high: Number, mistakes: Sequence[NumberMistake]) -> Part:
    """A number where everything from `low` to `high` is right."""
    require(all(answer < low - APART or answer > high + APART for _, answer, _ in mistakes))
    key = str(low) if low == high else f"[{low}, {high}]"
    return {**number(id, prompt, label, low, mistakes), "kind": "set", "match": "any", "key": key}


def expression(
    id: str, prompt: str, label: str, key: str, mistakes: Sequence[TextMistake], symbols: dict[str, str], form: str = ""
) -> Part:
    """A formula. The key and the mistakes are written alike, so equal formulas are equal text."""
    require(len({key, *(answer for _, answer, _ in mistakes)}) == len(mistakes) + 1)
    part: Part = {
        "id": id,
        "kind": "expression",
        "prompt": prompt,
        "label": label,
        "symbols": symbols,
        "key": key,
        "mistakes": _listed(mistakes),
    }
    if form:
        part["form"] = form
    return part


def choice(id: str, prompt: str, options: Sequence[str], key: str, mistakes: Sequence[TextMistake]) -> Part:
    """One of `options`, which must stand in an order that does not depend on the key."""
    letters = dict(zip(options, ascii_lowercase, strict=False))
    return {
        "id": id,
        "kind": "choice",
        "prompt": prompt,
        "choices": [{"id": letter, "text": option} for option, letter in letters.items()],
        "key": letters[key],
        "mistakes": _listed((name, letters[option], feedback) for name, option, feedback in mistakes),
    }


def _require_apart(answers: Iterable[Number]) -> None:
    require(all(above - below > APART for below, above in pairwise(sorted(map(float, answers)))))


def _listed(mistakes: Iterable[NumberMistake | TextMistake]) -> list[Mistake]:
    return [{"id": id, "answer": str(answer), "feedback": feedback} for id, answer, feedback in mistakes]
