"""Finds a problem's global minimum, by the methods for named losses or those for formulas."""

from exercises.solver import formula
from exercises.solver.minimum import Minimum, unbounded
from exercises.solver.named.methods import minimise_named
from exercises.solver.problem import Problem


def minimise(problem: Problem) -> Minimum:
    """The global minimum of the risk. Raises `NoMinimumError` or `UnsettledError`, both kinds of `ValueError`."""
    check_that_parameters_matter(problem)
    if problem.named_loss is None:
        return formula.minimise(problem)
    return minimise_named(problem, problem.named_loss)


def check_that_parameters_matter(problem: Problem) -> None:
    counted = [x for x, weight in zip(problem.feature, problem.weights, strict=True) if weight]
    among = "" if len(counted) == len(problem.y) else " with a positive weight"
    if not counted:
        raise unbounded("every weight is 0, so every fit is as good as any other")
    if problem.model == "origin" and not any(counted):
        raise unbounded(f"every x{among} is 0, so the slope changes nothing")
    if problem.model == "line" and all(x == counted[0] for x in counted):
        raise unbounded(f"every x{among} is the same, so lines of every slope fit equally well")
