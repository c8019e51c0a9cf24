"""The solver's answer for a typed loss. Its work is open-ended, so it has a process that is killed after a time."""

from fractions import Fraction
from functools import lru_cache

from exercises.solver import Minimum, Problem, minimise, time_limit
from lossquiz.core.work.children import one_child

SECONDS = 5

_Column = tuple[Fraction, ...]


def minimise_apart(problem: Problem) -> Minimum:
    x, weights = tuple(problem.x or ()), tuple(problem.weights)
    found = _minimum(problem.model, problem.loss, tuple(problem.y), x, weights)
    if isinstance(found, Minimum):
        return found
    kind, message = found
    raise kind(message)


@lru_cache(maxsize=16)  # a change of step size, or of another loss, leaves it the same
def _minimum(model: str, loss: str, y: _Column, x: _Column, weights: _Column) -> Minimum | tuple[type[ValueError], str]:
    try:
        with one_child(), time_limit(SECONDS):
            return minimise(Problem(model, loss, y, x or None, weights=weights))
    except ValueError as error:
        return type(error), str(error)
