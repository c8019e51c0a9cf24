"""One request of `lossquiz solve --jsonl`, and its reply."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from exercises.solver import LinearProblem, Minimum, Problem, derive, fit, minimise, read_number, write_number
from exercises.solver.losses import NAMES, SETTINGS
from lossquiz.ops.cli.solve_linear import is_linear, linear_problem


def reply_to(request: Mapping[str, Any]) -> dict[str, Any]:
    fields = {name: value for name, value in request.items() if value is not None}
    model, loss, domain = _text(fields, "model"), _text(fields, "loss"), _text({"domain": "real"} | fields, "domain")
    if is_linear(model, loss, fields):
        return _linear_reply(model, loss, domain, fields)
    if "y" not in fields:
        return _closed_form(model, loss, domain, fields.get("symbols", {}))
    given: dict[str, Any] = {name: _numbers(name, fields[name]) for name in ("y", "x", "weights") if name in fields}
    given |= {name: _number(name, fields[name]) for name in (SETTINGS.get(loss, ""),) if name in fields}
    problem = Problem(model, loss, domain=domain, **given)
    at = parameters_from(problem, fields["at"]) if "at" in fields else None
    return _reply(problem, minimise(problem), at)


def _linear_reply(model: str, loss: str, domain: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    given: dict[str, Any] = {name: _numbers(name, fields[name]) for name in ("y", "weights") if name in fields}
    given |= {name: _number(name, fields[name]) for name in ("lambda", "tau") if name in fields}
    given |= {name: _text(fields, name) for name in ("penalty", "intercept") if name in fields}
    if "x" in fields and model == "linear":
        if not isinstance(rows := fields["x"], list) or not all(isinstance(row, list) for row in rows):
            raise ValueError("For the linear model, “x” must be a list of rows, such as [[1, 2], [3, 4]].")
        given["x"] = [_numbers("x", row) for row in rows]
    elif "x" in fields:
        given["x"] = [[x] for x in _numbers("x", fields["x"])]
    problem = linear_problem(model, loss, domain, given)
    at = parameters_from(problem, fields["at"]) if "at" in fields else None
    found = fit(problem)
    endless = {name: _named(problem, ways) for name, ways in (("lines", found.lines), ("rays", found.rays)) if ways}
    return (
        _reply(problem, found, at) | {"rank": problem.rank} | endless | ({} if found.complete else {"complete": False})
    )


def _reply(problem: Problem | LinearProblem, minimum: Minimum, at: list[Fraction] | None) -> dict[str, Any]:
    reply = {"best": _named(problem, minimum.best), "flat": minimum.flat, "risk": write_number(minimum.risk)}
    return reply if at is None else reply | {"risk_at": write_number(problem.risk(*at))}


def _named(problem: Problem | LinearProblem, points: Iterable[Iterable[Fraction]]) -> list[dict[str, str]]:
    return [dict(zip(problem.parameter_names, map(write_number, point), strict=True)) for point in points]


def parameters_from(problem: Problem | LinearProblem, at: object) -> list[Fraction]:
    if not isinstance(at, dict) or not set(problem.parameter_names) <= set(at):
        raise ValueError(f"“at” needs a value for {' and '.join(problem.parameter_names)}.")
    return [_number(name, at[name]) for name in problem.parameter_names]


def _closed_form(model: str, loss: str, domain: str, symbols: object) -> dict[str, Any]:
    if loss in NAMES:
        raise ValueError(f"The {loss} loss needs readings in y. For a closed form, give the loss as a formula.")
    if not isinstance(symbols, dict):
        raise ValueError('“symbols” must be an object such as {"y": "positive-data"}.')
    derivation = derive(model, loss, domain, symbols)
    if not derivation.closed_form:
        raise ValueError(derivation.steps[-1].words)
    return {"formula": derivation.closed_form} | ({"provided": derivation.provided} if derivation.provided else {})


def _text(fields: Mapping[str, Any], name: str) -> str:
    if not isinstance(value := fields.get(name), str):
        raise ValueError(f"“{name}” must be given, as text.")
    return value.strip()


def _numbers(name: str, values: object) -> list[Fraction]:
    if not isinstance(values, list):
        raise ValueError(f"“{name}” must be a list of numbers.")
    return [_number(name, value) for value in values]


def _number(name: str, value: object) -> Fraction:
    try:
        return read_number(value)
    except ValueError as error:
        raise ValueError(f"In {name}, {error}") from None
