"""The working behind a linear problem's fit."""

from collections.abc import Iterable
from fractions import Fraction

from exercises.maths.numbers import describe_number, write_number
from exercises.maths.statistics import dot
from exercises.solver.linear.fitting import Fit
from exercises.solver.linear.problem import LinearProblem
from exercises.solver.steps import Step

_WIDEST = 6  # columns of a matrix that is written out
_LONGEST = 1000  # readings


def linear_working(problem: LinearProblem, found: Fit) -> list[Step]:
    width, ones = len(problem.columns), ", with its column of ones," * (problem.intercept != "none")
    verdict = "independent" if problem.rank == width else "dependent"
    steps = [Step(f"X{ones} is {len(problem.y):,} × {width} and has rank {problem.rank}: its columns are {verdict}.")]
    if problem.signs:
        loss = "max(0, 1 - margin)" if problem.loss == "hinge" else "ln(1 + exp(-margin))"
        steps.append(Step("A margin is the score for the label 1, and minus the score for the other.", "loss", loss))
    if problem.penalty:
        names = [name for j, name in enumerate(problem.parameter_names) if j or problem.intercept != "free"]
        sizes = " + ".join(f"{name}^2" if problem.penalty == "ridge" else f"|{name}|" for name in names)
        steps.append(Step("The penalty is added to the mean loss.", "penalty", f"{problem.strength} ({sizes})"))
    if problem.loss == "logistic":
        steps.append(
            Step("The risk is convex, and falls for ever in no direction. Newton's method finds its level point.")
        )
    elif problem.loss == "squared" and problem.penalty != "lasso":
        steps.append(_normal_equations(problem))
    else:
        steps.append(Step("The risk is convex, with kinks. Following them downhill ends where the slopes balance."))
    if problem.penalty:
        mean_loss = problem.mean_loss(*found.best[0])
        steps.append(
            Step(f"Without the penalty, the mean loss at the first best point is {describe_number(mean_loss)}.")
        )
    return steps


def _normal_equations(problem: LinearProblem) -> Step:
    words = "The gradient is 0 where the normal equations hold"
    words += ", with n lambda added on the diagonal for each penalised weight." if problem.penalty else "."
    if len(problem.columns) > _WIDEST or len(problem.y) > _LONGEST:
        return Step(words)
    rows = [[dot(problem.weights, left, right) for right in problem.columns] for left in problem.columns]
    for j, strength in enumerate(problem.strengths):
        rows[j][j] += len(problem.y) * strength
    targets = _written(dot(problem.weights, column, problem.y) for column in problem.columns)
    return Step(words, formula=f"[{', '.join(map(_written, rows))}] w = {targets}")


def _written(row: Iterable[Fraction]) -> str:
    return f"[{', '.join(map(write_number, row))}]"
