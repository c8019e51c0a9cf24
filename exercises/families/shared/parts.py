"""Builds the parts that are typed, and asks for new data where two of a part's answers could be confused.

A mistake is its id, the answer that it leads to, and the feedback. `follows` holds rules of `questions/rules.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, cast

from exercises.families.shared.draw import prefer, require
from exercises.families.shared.writing import PLACES, Number, Real, typed
from exercises.figures import Figure, Point
from exercises.kinds.drag.making import handle_on
from exercises.questions.model import Part

NumberMistake = tuple[str, Real, str]
TextMistake = tuple[str, str, str]
Rule = str | tuple[str, str]  # an answer, or an answer and the relation under which it is right
Place = Number | tuple[Number, Number]  # on a figure: within a step of a number, or strictly between two
ListMistake = tuple[str, Sequence[Real], str]


def number(
    id: str,
    prompt: str,
    label: str,
    key: Real,
    mistakes: Sequence[NumberMistake],
    *,
    follows: Sequence[Rule] = (),
    places: int = PLACES,
) -> Part:
    prefer(key == 0 or abs(float(key)) >= 10 ** (1 - places))  # or too few of its digits would be asked for
    _require_apart([key, *(answer for _, answer, _ in mistakes)], 10**-places)
    return part(id, "number", prompt, key, mistakes, follows, label=label, places=places)


def any_between(
    id: str,
    prompt: str,
    label: str,
    low: Number,
    high: Number,
    mistakes: Sequence[NumberMistake],
    *,
    follows: Sequence[Rule] = (),
) -> Part:
    """One number, where everything from `low` to `high` is right."""
    prefer(not any(low - 0.011 < float(answer) < high + 0.011 for _, answer, _ in mistakes))
    return any_member_of(interval(low, high), number(id, prompt, label, low, mistakes, follows=follows))


def any_member_of(key: str, number: Part) -> Part:
    """Widens a part that asks for a number, so that any member of a set is right."""
    return cast(Part, {**number, "kind": "set", "match": "any", "key": key})


def set_of(
    id: str,
    prompt: str,
    label: str,
    key: str,
    mistakes: Sequence[TextMistake],
    symbol: str = "h",
    *,
    follows: Sequence[Rule] = (),
) -> Part:
    """A whole set, which may be typed as an inequality in `symbol`. Write sets with `interval` and `members`."""
    _require_different(key, mistakes)
    return part(id, "set", prompt, key, mistakes, follows, label=label, places=PLACES, symbols={symbol: "real"})


def interval(low: Number, high: Number) -> str:
    return str(low) if low == high else f"[{low}, {high}]"


def members(values: Iterable[Real]) -> str:
    ascending = [str(value) for value in sorted(set(values), key=float)]
    return f"{{{', '.join(ascending)}}}" if len(ascending) > 1 else ascending[0] if ascending else "none"


def expression(
    id: str,
    prompt: str,
    label: str,
    key: str,
    mistakes: Sequence[TextMistake],
    symbols: Mapping[str, str],
    *,
    follows: Sequence[Rule] = (),
    form: str = "",
    off_data: bool = False,
) -> Part:
    """Write the key and the mistakes alike, so that equal formulas are equal text."""
    _require_different(key, mistakes)
    fields = {"label": label, "symbols": dict(symbols), "form": form, "off_data": off_data}
    return part(id, "expression", prompt, key, mistakes, follows, **fields)


def equation(
    id: str,
    prompt: str,
    key: str,
    mistakes: Sequence[TextMistake],
    symbols: Mapping[str, str],
    *,
    follows: Sequence[Rule] = (),
    form: str = "",
) -> Part:
    _require_different(key, mistakes)
    return part(id, "equation", prompt, key, mistakes, follows, symbols=dict(symbols), form=form)


def numbers(
    id: str,
    prompt: str,
    label: str,
    key: Sequence[Real],
    mistakes: Sequence[ListMistake],
    length: tuple[int, int] | None = None,
    *,
    follows: Sequence[Rule] = (),
) -> Part:
    """One certain list, in order. Give a `length` to choose from where the key's own would be a clue."""
    lists = [key, *(answer for _, answer, _ in mistakes)]
    require(len({tuple(round(float(value), 1) for value in each) for each in lists}) == len(lists))
    written = [(name, _joined(answer), feedback) for name, answer, feedback in mistakes]
    fields = {"label": label, "places": PLACES, "length": list(length or (len(key), len(key)))}
    return part(id, "list", prompt, _joined(key), written, follows, **fields)


def any_numbers(
    id: str,
    prompt: str,
    label: str,
    example: Sequence[Number] | None,
    conditions: Sequence[TextMistake],
    length: tuple[int, int],
    known: Mapping[str, Sequence[Number]] = {},
) -> Part:
    """Any list `y` for which each condition holds: an id, a relation such as `mean(y) = 4`, and feedback if not.

    With no `example`, the conditions cannot all be met and the answer is `none`. They may name `known` series.
    """
    return part(
        id,
        "list",
        prompt,
        "none" if example is None else _joined(example),
        [],
        label=label,
        length=list(length),
        conditions=[{"id": name, "holds": holds, "feedback": feedback} for name, holds, feedback in conditions],
        known={name: [str(value) for value in values] for name, values in known.items()},
    )


def drag(
    id: str,
    prompt: str,
    label: str,
    key: Place,
    mistakes: Sequence[tuple[str, Place, str]],
    figure: Figure,
    reach: tuple[Number, Number, Number],
    pivot: Point | None = None,
    *,
    follows: Sequence[Rule] = (),
) -> Part:
    """A place on the axis or, with a `pivot`, a slope. `reach` is the least value, the greatest and the step.

    A rule without a relation gives a place, and one with a relation gives a whole stretch.
    """
    least, greatest, step = reach

    def ends(place: Place) -> tuple[Number, Number]:
        return place if isinstance(place, tuple) else (place - step, place + step)

    def stretch(place: Place) -> str:
        return "({}, {})".format(*place) if isinstance(place, tuple) else interval(*ends(place))

    require(least < ends(key)[0] and ends(key)[1] < greatest)
    for before, after in pairwise(sorted([key, *(place for _, place, _ in mistakes)], key=ends)):
        are_open = isinstance(before, tuple) and isinstance(after, tuple)
        require(ends(before)[1] < ends(after)[0] or (are_open and ends(before)[1] == ends(after)[0]))
    if not isinstance(key, tuple):
        prompt += f" Get within {typed(step)} of it."
    named = [(name, stretch(place), feedback) for name, place, feedback in mistakes]
    rules = [f"[{rule} - {step}, {rule} + {step}]" if isinstance(rule, str) else rule for rule in follows]
    return part(id, "drag", prompt, stretch(key), named, rules, label=label, handle=handle_on(figure, reach, pivot))


def solution_of(part: str, symbol: str, others: str = "") -> str:
    """For a rule: where an earlier formula or equation is 0, if it is linear in `symbol`. `others` is as `k=1`."""
    at_0, at_1 = (f"<{part} at {'; '.join(filter(None, [f'{symbol}={value}', others]))}>" for value in (0, 1))
    return f"({at_0}/({at_0} - {at_1}))"


def for_other_forms(rule: str) -> Rule:
    """A rule that suits a form of the earlier answer which its key does not have, so the self-test passes it over."""
    return rule, "0 = 0"


def part(
    id: str,
    kind: str,
    prompt: str,
    key: object,
    mistakes: Iterable[tuple[str, object, str]],
    follows: Sequence[Rule] = (),
    **fields: Any,
) -> Part:
    """A part of any kind, without the fields that are empty."""
    fields["follows"] = [
        {"answer": rule} if isinstance(rule, str) else {"answer": rule[0], "when": rule[1]} for rule in follows
    ]
    named = [{"id": name, "answer": str(answer), "feedback": feedback} for name, answer, feedback in mistakes]
    filled = {name: value for name, value in fields.items() if value}
    return cast(Part, {"id": id, "kind": kind, "prompt": prompt, **filled, "key": str(key), "mistakes": named})


def _require_apart(answers: Iterable[Real], gap: float) -> None:
    """Answers further apart than the last decimal place cannot both lie within rounding of one response."""
    prefer(all(above - below > 1.001 * gap for below, above in pairwise(sorted(map(float, answers)))))


def _require_different(key: str, mistakes: Sequence[TextMistake]) -> None:
    prefer(len({key, *(answer for _, answer, _ in mistakes)}) == len(mistakes) + 1)


def _joined(values: Iterable[Real]) -> str:
    return ", ".join(map(str, values))
