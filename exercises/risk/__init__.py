"""Models, losses and their exact minimisers. Numbers go in as ints or fractions and come out as fractions."""

from exercises.risk.minimiser import minimise
from exercises.risk.minimum import Minimum, NoMinimumError
from exercises.risk.named.squared import parabola
from exercises.risk.problem import Problem
from exercises.risk.statistics import dot, mean, median, midrange

__all__ = ["Minimum", "NoMinimumError", "Problem", "dot", "mean", "median", "midrange", "minimise", "parabola"]
