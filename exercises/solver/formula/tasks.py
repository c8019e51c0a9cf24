"""The process that works on a formula: one pickled task in, one pickled result out."""

import gc
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from fractions import Fraction

import sympy

from exercises.maths.numbers import Number
from exercises.solver.formula import SECONDS
from exercises.solver.formula.bounds import value_of
from exercises.solver.formula.general.derivation import derive
from exercises.solver.formula.line.search import minimise_line
from exercises.solver.formula.one_parameter.search import minimise_one_parameter
from exercises.solver.formula.terms import losses_at, terms_of
from exercises.solver.minimiser import check_that_parameters_matter
from exercises.solver.minimum import Minimum, check_size
from exercises.solver.problem import Problem

MOST_READINGS = 2000
MOST_BYTES = 2**31


def minimise(problem: Problem) -> Minimum:
    check_size(len(problem.y), MOST_READINGS, "a formula loss")
    terms = terms_of(problem)
    if problem.model == "line":
        return minimise_line(terms)
    return minimise_one_parameter(terms, problem.parameter_names[0], problem.domain == "positive")


def minima(problems: Sequence[Problem], seconds: float) -> list[Minimum | ValueError]:
    found: list[Minimum | ValueError] = []
    end = time.monotonic() + seconds
    for problem in problems:
        try:
            check_that_parameters_matter(problem)
            found.append(minimise(problem))
        except ValueError as error:
            found.append(error)
        if time.monotonic() > end:
            break
    return found


def risk(problem: Problem, parameters: Sequence[Number]) -> Fraction:
    counted = [row for row, weight in enumerate(problem.weights) if weight]
    pairs = zip(counted, losses_at(problem, parameters, counted), strict=True)
    return value_of(sympy.Add(*(loss * problem.weights[row] for row, loss in pairs)) / len(problem.y))


def risks(problem: Problem, fits: Sequence[Sequence[Number]]) -> list[Fraction | None]:
    found: list[Fraction | None] = []
    for parameters in fits:
        try:
            found.append(risk(problem, parameters))
        except ValueError:
            found.append(None)
    return found


def losses(problem: Problem, parameters: Sequence[Number]) -> list[Fraction]:
    return [value_of(loss) for loss in losses_at(problem, parameters, range(len(problem.y)))]


def _limit_resources() -> None:
    """Limits processor time and memory, in case the caller, which keeps the time limit, is killed."""
    if sys.platform == "linux":
        import resource

        for kind, most in ((resource.RLIMIT_CPU, 2 * SECONDS), (resource.RLIMIT_AS, MOST_BYTES)):
            soft, hard = resource.getrlimit(kind)
            resource.setrlimit(kind, (most if soft == resource.RLIM_INFINITY else min(most, soft), hard))


def _main() -> None:
    _limit_resources()
    tasks: list[Callable[..., object]] = [minimise, minima, risk, risks, losses, derive]
    name, arguments = pickle.load(sys.stdin.buffer)
    try:
        result = next(task for task in tasks if task.__name__ == name)(*arguments)
    except ValueError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
    gc.freeze()  # the caller waits for this process to end, and freeing SymPy's objects takes longer than most tasks


if __name__ == "__main__":
    _main()
