"""Models, losses and their exact minimisers. Numbers go in as ints or fractions and come out as fractions."""

from exercises.risk.formula import derive
from exercises.risk.minimiser import minimise
from exercises.risk.minimum import Minimum, NoMinimumError, UnsettledError
from exercises.risk.named.deadline import time_limit
from exercises.risk.named.squared import parabola
from exercises.risk.numbers import Rounded, describe_number, read_number, write_number
from exercises.risk.problem import Problem
from exercises.risk.statistics import covariance, dot, mean, median, middle_pair, midrange, modes, variance
from exercises.risk.steps import Derivation, Step
from exercises.risk.working import working

__all__ = [
    "Derivation",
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
