"""The datasets on which two statements are compared, and simple values for their letters."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, floor
from random import Random

from gmpy2 import mpq

from exercises.checker.compare.program import Point, Variable
from exercises.checker.compare.sampler import Sampler, allows
from exercises.checker.read.vocabulary import Domain
from exercises.maths.arithmetic import Exact

Dataset = dict[str, list[Exact]]

_SMALL = ((1, 2, 6), (3, 5, 4), (4, 1, 7), (2, 7, 3))


def datasets(series: Mapping[str, Domain], least: int, random: Random) -> Iterator[tuple[int, Dataset]]:
    """Each with its size. All have spread, and they differ in size, sign and scale. The last has means of zero."""
    if least == len(_SMALL[0]) and len(series) <= len(_SMALL):
        pairs = zip(series.items(), _SMALL, strict=False)
        yield least, {name: _allowed(name, domain, [*map(mpq, small)]) for (name, domain), small in pairs}
    for extra, scale in ((0, 1), (1, -1), (0, mpq(1, 1000)), (2, None), (1, 0)):
        size = least + extra
        shapes = [scale if scale is not None else (-1) ** place for place in range(len(series))]
        drawn = (_drawn(size, shape, random) for shape in shapes)
        yield size, {name: _allowed(name, series[name], values) for name, values in zip(series, drawn, strict=True)}


def _drawn(size: int, scale: Exact, random: Random) -> list[Exact]:
    values = [mpq(value) for value in random.sample(range(1, 600), size)]
    if scale:
        return [scale * value for value in (-values[0] / 4, *values[1:])]
    return [*values[1:], -sum(values[1:])]


def _allowed(name: str, domain: Domain, values: list[Exact]) -> list[Exact]:
    """The values, or their sizes, or failing that the two that the domain has, in turn."""
    variable = Variable(name, domain, 1)
    for choice in (values, [*map(abs, values)]):
        if all(allows(variable, value) for value in choice):
            return choice
    few = [value for value in map(mpq, (1, 0, -1)) if allows(variable, value)]
    return [few[place if place < len(few) else int(value) % len(few)] for place, value in enumerate(values)]


class SimpleSampler(Sampler):
    """Picks the simplest value of each stretch, which makes a good example. In a cell any point does as well."""

    def _generic(self, variable: Variable, scale: Exact) -> Exact:
        values = [value for value in (mpq(2), mpq(3), mpq(1), mpq(1, 2)) if allows(variable, value)]
        return self.random.choice(values) if values else super()._generic(variable, scale)

    def scattered(self, variables: Sequence[Variable], turn: int) -> Point:
        """A point of short numbers, whose signs change from turn to turn."""
        point = []
        for place, variable in enumerate(variables):
            size = mpq(self.random.randint(1, 96), self.random.choice([7, 97]))
            choices = [-size if (turn + 1) >> place % 2 & 1 else size, size]
            point.append(next((one for one in choices if allows(variable, one)), self._generic(variable, 4)))
        return tuple(point)

    def _between(self, start: Exact, end: Exact) -> Exact:
        for places in range(4):
            low, high = floor(start * 10**places) + 1, ceil(end * 10**places) - 1
            if low <= high:
                return mpq(min(max(0, low), high), 10**places)
        return super()._between(start, end)
