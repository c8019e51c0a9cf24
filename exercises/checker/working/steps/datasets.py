"""The datasets on which two statements are compared."""

from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

from gmpy2 import mpq

from exercises.checker.compare.program import Variable
from exercises.checker.compare.sampler import allows
from exercises.checker.compare.sizes import Sizes, tall_sizes
from exercises.checker.explain.examples import assignment, written_grid
from exercises.checker.read.domains import Domain, Shaped
from exercises.checker.read.vocabulary import Symbols
from exercises.maths.arithmetic import Exact

_SMALL = ((1, 2, 6), (3, 5, 4), (4, 1, 7), (2, 7, 3))
# The size beyond the least, and the scale. With `None` the series differ in sign, and with 0 their means are zero.
_PLANS = ((0, 1), (1, -1), (0, mpq(1, 1000)), (2, None), (1, 0))
_LONG, _EXTREME_SCALES = 12, (10**12, -(10**12))


class Dataset(NamedTuple):
    sizes: Sizes
    values: dict[str, list[Exact]]  # of each letter that is held fixed, row by row

    def written(self, name: str, domain: Domain | Shaped, values: list[Exact]) -> str:
        if not isinstance(domain, Shaped):
            return assignment(name, values)
        rows, columns = _shape(domain, self.sizes)
        order = sorted if domain.is_symmetric else list
        places = [[order((row, column)) for column in range(columns)] for row in range(rows)]
        return f"{name} = {written_grid([[values[row * columns + column] for row, column in line] for line in places])}"


def datasets(
    symbols: Symbols, fixed: Collection[str], least: int, random: Random, *, with_extremes: bool
) -> Iterator[Dataset]:
    """All have spread and tall matrices of full rank, and at least `least` readings. The first has small numbers.

    The extremes, which only kinks tell from the rest, are long and huge, and have a tie and a peak in the middle.
    """
    domains = [(name, domain) for name, domain in symbols if name in fixed]
    tall = tall_sizes(symbols)
    if "n" in tall:
        tall["n"] = max(tall["n"], least)
    yield Dataset(
        tall, {name: _allowed(domain, _small(domain, tall, turn)) for turn, (name, domain) in enumerate(domains)}
    )
    for extra, scale in _PLANS:
        sizes = {letter: size + extra for letter, size in tall.items()}
        scales = [(-1) ** turn if scale is None else scale for turn in range(len(domains))]
        drawn = (_drawn(domain, sizes, each, random) for (_, domain), each in zip(domains, scales, strict=True))
        yield Dataset(
            sizes, {name: _allowed(domain, each) for (name, domain), each in zip(domains, drawn, strict=True)}
        )
    if with_extremes and not any(isinstance(domain, Shaped) for _, domain in symbols):
        for scale in _EXTREME_SCALES:
            sizes = dict.fromkeys(tall, max(least, _LONG))
            drawn = (_with_tie_and_peak(_drawn(domain, sizes, scale, random)) for _, domain in domains)
            yield Dataset(sizes, {name: _allowed(one, each) for (name, one), each in zip(domains, drawn, strict=True)})


def _with_tie_and_peak(values: list[Exact]) -> list[Exact]:
    middle = len(values) // 2
    return [values[1], *values[1:middle], 2 * max(values, key=abs), *values[middle + 1 :]]


def _shape(domain: Domain | Shaped, sizes: Sizes) -> tuple[int, int]:
    rows, columns = (sizes.get(size) or int(size) for size in domain.shape)
    return rows, columns


def _small(domain: Domain | Shaped, sizes: Sizes, turn: int) -> list[Exact]:
    rows, columns = _shape(domain, sizes)
    column = [*_SMALL[turn % len(_SMALL)], *range(8 + turn, 8 + turn + rows * (turn + 2), turn + 2)][:rows]
    powers = range(columns) if columns > 1 else [1]  # as in Vandermonde's matrix, whose rank is full
    return [mpq(value + turn // len(_SMALL)) ** power for value in column for power in powers]


def _drawn(domain: Domain | Shaped, sizes: Sizes, scale: Exact, random: Random) -> list[Exact]:
    rows, columns = _shape(domain, sizes)
    first, *others = map(mpq, random.sample(range(1, 600 if columns == 1 else 50_000), rows * columns))
    if not scale:
        return [*others, -sum(others, mpq(0))]
    return [scale * value for value in (-first / 4 if others else first, *others)]


def _allowed(domain: Domain | Shaped, values: list[Exact]) -> list[Exact]:
    """The values, or the nearest thing that the domain allows."""
    if isinstance(domain, Shaped):
        return values
    if domain.choices:
        return [mpq(domain.choices[(1 - place if place < 2 else int(value)) % 2]) for place, value in enumerate(values)]
    ways = (
        values,
        [*map(abs, values)],
        [mpq(round(value)) for value in values],
        [1 / (2 + abs(one)) for one in values],
    )
    return next(way for way in ways if all(allows(Variable("x", domain), value) for value in way))
