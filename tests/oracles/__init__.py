"""Right answers, worked out by brute force from what a student is shown. One file a topic, one function a family.

An oracle takes the question and its series of data, and gives by part id a number, a list of numbers, text to type,
or, for a formula, a Python function of its symbols.
"""

import pkgutil
from copy import deepcopy
from fractions import Fraction
from functools import cache
from importlib import import_module

SHOWN = ("family", "text", "data", "given", "figures", "parts")


@cache
def oracle_of(family):
    topics = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
    return next(filter(None, (getattr(topic, family.replace("-", "_"), None) for topic in topics)))


def worked_out(question):
    """`question` is the API's, or a line of `generate`, whose keys the oracle does not get to see."""
    shown = {name: deepcopy(question[name]) for name in SHOWN}
    secret = ("key", "mistakes", "follows", "conditions", "known")
    shown["parts"] = [{name: part[name] for name in part if name not in secret} for part in question["parts"]]
    data = {name: [_number(value) for value in values] for name, values in question["data"].items()}
    answers = oracle_of(question["family"])(shown, **data)
    return {part["id"]: answers[part["id"]] for part in question["parts"] if part["id"] in answers}


def as_typed(answer):
    return ", ".join(map(str, answer)) if isinstance(answer, list) else str(answer)


def right_answers(question):
    return {id: as_typed(answer) for id, answer in worked_out(question).items() if not callable(answer)}


def _number(text):
    value = Fraction(text)
    return int(value) if value.denominator == 1 else value
