"""Finds every minimiser of a linear problem's risk."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from gmpy2 import mpq, mul

from exercises.maths.numbers import write_number
from exercises.solver.linear import logistic
from exercises.solver.linear.elimination import ZERO, Row, combine, inner
from exercises.solver.linear.kinked import Bowl, Kink, bottom
from exercises.solver.linear.problem import LinearProblem
from exercises.solver.linear.region import region
from exercises.solver.matrices import Matrix, as_vector
from exercises.solver.minimum import Minimum, NoMinimumError, check_size, unbounded
from exercises.solver.named.deadline import Deadline

MOST_READINGS = 5_000  # under any loss but squared


@dataclass(frozen=True)
class Fit(Minimum):
    """The minimisers are the region between `best`, plus multiples of `lines` and non-negative ones of `rays`.

    A region with too many corners to list is not `complete`, and `best` holds one point of it.
    """

    lines: Matrix = ()
    rays: Matrix = ()
    complete: bool = True


def fit(problem: LinearProblem) -> Fit:
    """The global minimum of the risk. Raises `NoMinimumError` or `UnsettledError`, both kinds of `ValueError`."""
    if not any(problem.weights):
        raise unbounded("every weight is 0, so every fit is as good as any other")
    if problem.loss != "squared":
        check_size(len(problem.y), MOST_READINGS, f"{problem.loss} loss in a linear model")
    deadline = Deadline()
    if problem.loss == "logistic":
        return _fit_logistic(problem, deadline)
    bowl = _bowl(problem, deadline)
    corners, rays, lines, complete = region(bowl, bottom(bowl, deadline), deadline)
    best = _ascending(corners)
    is_flat = len(best) > 1 or bool(rays or lines) or not complete
    return Fit(best, is_flat, problem.risk(*best[0]), tuple(map(as_vector, lines)), _ascending(rays), complete)


def _ascending(rows: Iterable[Row]) -> Matrix:
    return tuple(sorted(map(as_vector, rows)))


def _counted(problem: LinearProblem) -> Iterator[tuple[list[mpq], mpq, mpq]]:
    """Each reading that has any weight: its features, its value or its label as ±1, and its share of the risk."""
    for row, y, weight in zip(problem.design, problem.signs or problem.y, problem.weights, strict=True):
        if weight:
            yield list(map(mpq, row)), mpq(y), mpq(weight) / len(problem.y)


def _bowl(problem: LinearProblem, deadline: Deadline) -> Bowl:
    """The risk, less a constant."""
    rows, y, shares = zip(*_counted(problem), strict=True)
    width = len(rows[0])
    bend, tilt, kinks = [[ZERO] * width for _ in range(width)], [ZERO] * width, []
    if problem.loss == "squared":
        columns = list(zip(*rows, strict=True))
        for j, column in enumerate(columns):
            deadline.check()
            weighted = list(map(mul, shares, column))
            tilt[j] = -2 * inner(weighted, y)
            for k in range(j + 1):
                bend[j][k] = bend[k][j] = 2 * inner(weighted, columns[k])
    elif problem.loss == "hinge":
        kinks = [Kink([share * sign * x for x in row], share) for row, sign, share in zip(rows, y, shares, strict=True)]
    else:  # pinball loss is max(0, e) - (1 - tau) e, and absolute loss is twice that with tau = 1/2
        jump, rise = (2, 1) if problem.tau is None else (1, 1 - mpq(problem.tau))
        tilt = [rise * total for total in combine(shares, rows, width)]
        kinks = [Kink([jump * s * x for x in row], jump * s * at) for row, at, s in zip(rows, y, shares, strict=True)]
    for j, strength in enumerate(map(mpq, problem.strengths)):
        if problem.penalty == "ridge":
            bend[j][j] += 2 * strength
        elif strength:  # |w| is w + max(0, -2w)
            tilt[j] += strength
            kinks.append(Kink([2 * strength * (k == j) for k in range(width)], ZERO))
    return Bowl(bend, tilt, kinks)


def _fit_logistic(problem: LinearProblem, deadline: Deadline) -> Fit:
    rows, shares = zip(*(([sign * x for x in row], share) for row, sign, share in _counted(problem)), strict=True)
    strengths = list(map(mpq, problem.strengths))
    unpenalised = [[ZERO if strength else x for x, strength in zip(row, strengths, strict=True)] for row in rows]
    if direction := logistic.escape(unpenalised, deadline):
        raise _separated(problem, as_vector(direction))
    best, lines = logistic.lowest(rows, shares, strengths, deadline)
    return Fit((best,), bool(lines), problem.risk(*best), tuple(map(as_vector, lines)))


def _separated(problem: LinearProblem, direction: tuple[Fraction, ...]) -> NoMinimumError:
    labels = {sign for sign, weight in zip(problem.signs, problem.weights, strict=True) if weight}
    cause = "every label is the same" if len(labels) == 1 else "a boundary leaves no reading on the wrong side"
    way = ", ".join(f"{name} = {write_number(w)}" for name, w in zip(problem.parameter_names, direction, strict=True))
    example = f", as in ever larger multiples of {way}" if len(way) <= 200 else ""
    return NoMinimumError(f"There is no minimum: {cause}, so the risk keeps falling as the weights grow{example}.")
