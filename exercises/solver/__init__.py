"""Models, losses and their exact minimisers. Numbers go in as ints or fractions and come out as fractions."""

from exercises.maths.numbers import Rounded, describe_number, read_number, write_number
from exercises.maths.statistics import covariance, dot, mean, median, middle_pair, midrange, modes, variance
from exercises.solver.formula import derive
from exercises.solver.linear.fitting import Fit, fit
from exercises.solver.linear.problem import LinearProblem
from exercises.solver.minimiser import minimise
from exercises.solver.minimum import Minimum, NoMinimumError, UnsettledError
from exercises.solver.named.deadline import time_limit
from exercises.solver.named.squared import parabola
from exercises.solver.problem import Problem
from exercises.solver.steps import Derivation, Step
from exercises.solver.working import working

__all__ = [
    "Derivation",
    "Fit",
    "LinearProblem",
    "Minimum",
    "NoMinimumError",
    "Problem",
    "Rounded",
    "Step",
    "UnsettledError",
    "covariance",
    "derive",
    "describe_number",
    "dot",
    "fit",
    "mean",
    "median",
    "middle_pair",
    "midrange",
    "minimise",
    "modes",
    "parabola",
    "read_number",
    "time_limit",
    "variance",
    "working",
    "write_number",
]
