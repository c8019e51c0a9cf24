"""The two everyday losses side by side: how they are written, and how their averages are worked out."""

from collections.abc import Mapping, Sequence

from exercises.families.shared.draw import Option
from exercises.families.shared.writing import Number, paragraphs, quotient, table, tex
from exercises.solver import Problem

OTHER = {"squared": "absolute", "absolute": "squared"}
FIRST_LOSS = Option("Loss to ask about first", list(OTHER))
SUBSCRIPT = {"squared": r"\text{sq}", "absolute": r"\text{abs}"}
OF_RESIDUAL = {"squared": "e_i^2", "absolute": r"\lvert e_i \rvert"}


def risk_name(loss: str, at: str) -> str:
    return f"R_{SUBSCRIPT[loss]}({at})"


def working(problems: Mapping[str, Problem], at: Number, columns: Mapping[str, Sequence[Number]]) -> str:
    """A table that runs from `columns` through the residuals to each loss, and then the averages."""
    residuals = problems["squared"].residuals(at)
    losses = {loss: problem.losses(at) for loss, problem in problems.items()}
    summed = {OF_RESIDUAL[loss]: values for loss, values in losses.items()}
    averages = [f"${risk_name(loss, tex(at))} = {quotient(sum(each), len(each))}$" for loss, each in losses.items()]
    return paragraphs(
        table({**columns, "e_i": residuals, **summed}, totals=summed), f"The averages are {' and '.join(averages)}."
    )


def risk_formula(loss: str, y: Sequence[Number], predictions: Sequence[str]) -> str:
    """The average loss in the checker's notation, for a follow-through rule whose predictions name earlier parts."""
    of_miss = {"squared": "({})^2", "absolute": "abs({})"}[loss]
    return f"({' + '.join(of_miss.format(f'{value} - {h}') for value, h in zip(y, predictions, strict=True))})/{len(y)}"
