"""The mistakes that several families share, and every mistake's name. `mistakes.toml` holds their wording."""

import re
import tomllib
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from exercises.families.shared.parts import NumberMistake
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
    usual = _BLANK.sub(lambda blank: next(own, blank[1]), _definitions()[id]["feedback"])
    return usual if hint is None else f"{usual.partition('. ')[0].removesuffix('.')}. {hint}".rstrip()


def is_common(id: str) -> bool:
    return id in _definitions()


def listed_name(family_id: str, id: str) -> str | None:
    """What a report calls one of the catalogue's mistakes."""
    names: dict[str, str] = _listed()["names"]
    return names.get(f"{family_id}/{id}", _definitions()[id]["name"] if is_common(id) else names.get(id))


def averaging(risk: Fraction, n: int) -> list[NumberMistake]:
    return [common("sum-for-mean", risk * n), common("n-minus-one", risk * n / (n - 1))]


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
