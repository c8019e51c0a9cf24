"""The requests of `lossquiz solve` that have several features, a penalty or a classifier's loss."""

from collections.abc import Mapping, Sequence
from typing import Any

from exercises.solver import LinearProblem
from exercises.solver.linear.problem import MARGIN_LOSSES
from exercises.solver.models import PARAMETERS


def is_linear(model: str, loss: str, given: Mapping[str, Any]) -> bool:
    return model == "linear" or loss in MARGIN_LOSSES or "penalty" in given or "lambda" in given


def name_features(columns: Sequence[str]) -> dict[str, str | None]:
    return {f"x{number}": column for number, column in enumerate(columns, 1)}


def linear_problem(model: str, loss: str, domain: str, given: Mapping[str, Any]) -> LinearProblem:
    """The problem for any of the four models. `given["x"]` is a list of rows."""
    if model not in (*PARAMETERS, "linear"):
        raise ValueError(f"The model must be one of {', '.join(PARAMETERS)}, linear.")
    if domain != "real":
        raise ValueError("With several features, a penalty, or logistic or hinge loss, the domain must be real.")
    for name in ("y",) if model == "constant" else ("x", "y"):
        if name not in given:
            raise ValueError(f"The {model} model needs {name}.")
    intercept = given.get("intercept", "free" if model in ("line", "linear") else "none")
    if model != "linear" and (intercept == "none") == (model == "line"):
        raise ValueError(f"The {model} model has {'an' if model == 'line' else 'no'} intercept.")
    return LinearProblem(
        [[1]] * len(given["y"]) if model == "constant" else given["x"],
        given["y"],
        loss,
        intercept=intercept,
        penalty=given.get("penalty"),
        strength=given.get("lambda"),
        weights=given.get("weights"),
        tau=given.get("tau"),
        names=PARAMETERS.get(model, ()),
    )
