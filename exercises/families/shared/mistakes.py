"""The mistakes that several families share, and every mistake's name. `mistakes.toml` holds their wording."""

import re
import tomllib
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from exercises.families.shared.parts import NumberMistake, TextMistake, members
from exercises.families.shared.writing import Number, root

Answer = TypeVar("Answer")

_BLANK = re.compile(r"\[(.+?)\]")


def common(id: str, answer: Answer, *words: str, hint: str | None = None) -> tuple[str, Answer, str]:
    """A shared mistake that leads to `answer`, for a part's list of mistakes."""
    return id, answer, feedback_for(id, *words, hint=hint)


def suspected(id: str, answer: Answer, hint: str) -> tuple[str, Answer, str]:
    """A shared mistake that `answer` suggests but does not show, as when an option is picked."""
    return id, answer, f"Perhaps you {_definitions()[id]['name']}. {hint}"


def feedback_for(id: str, *words: str, hint: str | None = None) -> str:
    """A shared mistake's feedback. `words` replace those in brackets, and `hint` all after its first sentence."""
    own = iter(words)
    usual = _BLANK.sub(lambda blank: next(own, "") or blank[1], _definitions()[id]["feedback"])
    return usual if hint is None else f"{usual.partition('. ')[0].removesuffix('.')}. {hint}".rstrip()


def is_common(id: str) -> bool:
    return id in _definitions()


def listed_name(family_id: str, id: str) -> str | None:
    """What a report calls one of the catalogue's mistakes."""
    names: dict[str, str] = _listed()["names"]
    return names.get(f"{family_id}/{id}", _definitions()[id]["name"] if is_common(id) else names.get(id))


def averaging(value: Fraction, n: int, total: str = "", average: str = "") -> list[NumberMistake]:
    """An average's total, and that over n − 1. `total` and `average` say what they are, if not of losses."""
    return [common("sum-for-mean", value * n, total), common("n-minus-one", value * n / (n - 1), average)]


def wrong_sds(variance: Fraction, n: int) -> list[NumberMistake]:
    return [
        common("variance-for-sd", variance),
        common("n-minus-one", root(variance * n / (n - 1)), "Here a variance"),
        common("sum-for-mean", root(variance * n), "the root of the total of the squared deviations"),
    ]


def partial_intervals(low: Number, high: Number) -> list[TextMistake]:
    """Only a part of an interval of best constants."""
    middle, ends, inside = str(Fraction(low + high, 2)), members([low, high]), f"({low}, {high})"
    return [common("midpoint-only", middle), common("ends-only", ends), common("ends-excluded", inside)]


def root_taken(risk: Fraction) -> NumberMistake:
    return common("root-taken", root(risk))


def other_loss(risk: Number, used: str, asked: str) -> NumberMistake:
    return common("other-loss", risk, "average", used, hint=f"This part asks for the average {asked} loss.")


@cache
def _listed() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("mistakes.toml").read_text("utf-8"))


@cache
def _definitions() -> dict[str, dict[str, str]]:
    ideas = _listed()["ideas"].items()
    confusions = {
        f"{a}-for-{b}": {"name": f"confused {given} with {wanted}", "feedback": f"That [is {given}]."}
        for a, given in ideas
        for b, wanted in ideas
        if f"{a}-for-{b}" not in _listed()["names"]
    }
    return {**confusions, **_listed()["common"]}
