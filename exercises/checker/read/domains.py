"""What a symbol may stand for: a number, a series of data, a vector or a matrix."""

import re
from enum import StrEnum
from functools import cached_property

from exercises.checker.wording import code, listed

LARGEST_SIZE = 12
_SIZE = r"([A-Za-z]|[1-9][0-9]{0,5})"
_SHAPED = re.compile(rf"(?:vector|symmetric)\[{_SIZE}\]|matrix\[{_SIZE},{_SIZE}\]")


class Domain(StrEnum):
    REAL = "real"
    POSITIVE = "positive"
    UNIT = "unit"
    INTEGER = "integer"
    BINARY = "binary"
    SIGN = "sign"
    DATA = "data"
    POSITIVE_DATA = "positive-data"
    BINARY_DATA = "binary-data"
    SIGN_DATA = "sign-data"

    def __init__(self, name: str) -> None:
        self.is_series = name.endswith("data")
        self.shape = ("n" if self.is_series else "1", "1")
        self.choices = {"binary": (0, 1), "sign": (-1, 1)}.get(name.removesuffix("-data"), ())  # if it has only two
        self.is_whole = name == "integer" or bool(self.choices)


DOMAINS = (*Domain, "vector[d]", "matrix[n,d]", "symmetric[d]")


class Shaped(str):
    """The domain `vector[d]`, `matrix[n,d]` or `symmetric[d]`. Its entries are real."""

    is_series = True

    @property
    def is_symmetric(self) -> bool:
        return self.startswith("symmetric")

    @cached_property
    def shape(self) -> tuple[str, str]:
        rows, _, columns = self.partition("[")[2][:-1].partition(",")
        return rows, columns or (rows if self.is_symmetric else "1")


def domain_of(name: str, written: object) -> Domain | Shaped:
    """The domain that is declared for a name. Raises `ValueError` if it is none."""
    if written in list(Domain):
        return Domain(str(written))
    if not isinstance(written, str) or not _SHAPED.fullmatch(shaped := Shaped(written.replace(" ", ""))):
        raise ValueError(f"The domain of {code(name)} must be one of {listed(map(code, DOMAINS))}.")
    if any(size.isdigit() and int(size) > LARGEST_SIZE for size in shaped.shape):
        raise ValueError(f"A size of {code(name)} must be a letter, or a number up to {LARGEST_SIZE}.")
    return shaped
