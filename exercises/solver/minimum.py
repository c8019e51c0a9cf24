"""What a search returns, and the ways in which it can have nothing to return."""

from dataclasses import dataclass
from fractions import Fraction

Parameters = tuple[Fraction, ...]


@dataclass(frozen=True)
class Minimum:
    """Every minimiser, ascending. If `flat`, they are the corners of a region that is best throughout."""

    best: tuple[Parameters, ...]
    flat: bool
    risk: Fraction


class NoMinimumError(ValueError):
    """The risk has no least value, or its minimisers form a set that no list of points or corners describes."""


class UnsettledError(ValueError):
    """There may be a minimum, but it could not be established within the solver's methods and limits."""


def never_reached(name: str, towards: str) -> NoMinimumError:
    return NoMinimumError(f"There is no minimum: the risk keeps falling as {name} {towards}.")


def unbounded(reason: str) -> NoMinimumError:
    return NoMinimumError(f"The minimisers form an unbounded set: {reason}.")


def open_ended(name: str, end: str) -> NoMinimumError:
    return NoMinimumError(f"The minimisers form an open set: {name} is best right up to {end}, but not there.")


def not_established(reason: str) -> UnsettledError:
    return UnsettledError(f"The global minimum could not be established: {reason}.")


def check_size(readings: int, most: int, task: str) -> None:
    if readings > most:
        raise UnsettledError(f"The limit for {task} is {most:,} readings, and there are {readings:,}.")
