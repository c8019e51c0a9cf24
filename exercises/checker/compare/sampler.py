"""Values for variables: at random, and on or between given roots."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from math import floor
from random import Random

from gmpy2 import mpq

from exercises.checker.compare.compiler import SIZE_VARIABLE
from exercises.checker.compare.program import Point, Variable
from exercises.checker.read.domains import Domain
from exercises.maths.arithmetic import ONE, ZERO, Exact
from exercises.maths.roots import rounded

MOST_TO_LIST, MOST_READINGS_TO_LIST = 8, 4  # variables with two values
Setting = dict[Variable, Exact]


def bounds_of(variable: Variable) -> tuple[Exact | None, Exact | None]:
    """The ends of a variable's domain, both excluded."""
    if variable == SIZE_VARIABLE:
        return mpq(2), None
    is_positive = variable.domain in (Domain.POSITIVE, Domain.POSITIVE_DATA, Domain.UNIT)
    return ZERO if is_positive else None, ONE if variable.domain is Domain.UNIT else None


def allows(variable: Variable, value: Exact) -> bool:
    if variable.domain.choices:
        return value in variable.domain.choices
    low, high = bounds_of(variable)
    is_inside = (low is None or value > low) and (high is None or value < high)
    return is_inside and (variable.domain is not Domain.INTEGER or value.denominator == 1)


def moved(point: Point, place: int, value: Exact) -> Point:
    return (*point[:place], value, *point[place + 1 :])


class Sampler:
    def __init__(self, seed: str) -> None:
        self.random = Random(seed)

    def uniform(self) -> Exact:
        """A number between 0 and 1, with too many digits to be a root of anything by chance."""
        return mpq(self.random.getrandbits(36) | 1, 2**36)

    def generic(self, variables: Sequence[Variable], scale: Exact = 4, given: Setting | None = None) -> Point:
        if given:
            return tuple(given[each] if each in given else self._generic(each, scale) for each in variables)
        return tuple(self._generic(variable, scale) for variable in variables)

    def settings(self, variables: Sequence[Variable], least: int) -> list[Setting]:
        """Values for the variables that have only two: every choice if there are few, and else each share of ones."""
        discrete = [variable for variable in variables if variable.domain.choices]
        count = len(discrete)
        if count <= (MOST_TO_LIST if all(not each.position for each in discrete) else MOST_READINGS_TO_LIST):
            picks = [list(each) for each in product((0, 1), repeat=count)]
        else:
            picks = [self.random.sample([0, 1], count, counts=[count - ones, ones]) for ones in range(count + 1)]
        picks *= -(-least // len(picks))
        return [
            {each: mpq(each.domain.choices[pick]) for each, pick in zip(discrete, row, strict=True)} for row in picks
        ]

    def _generic(self, variable: Variable, scale: Exact) -> Exact:
        if variable.domain.choices:
            return mpq(self.random.choice(variable.domain.choices))
        low, high = bounds_of(variable)
        if variable.domain is Domain.INTEGER:
            reach = int(max(2, scale))
            return mpq(self.random.randint(-reach, reach)) if low is None else low + self.random.randint(1, 4 * reach)
        size = self.uniform() * (high or scale)
        return size if low is not None or self.random.getrandbits(1) else -size

    def _between(self, start: Exact, end: Exact) -> Exact:
        return rounded(start + (end - start) * self.uniform(), (end - start) / 2**38)

    def tied(self, variables: Sequence[Variable]) -> Point:
        """A point from so few values that readings tie with each other, with parameters and with their own mean."""
        step = self.random.choice([ONE, self.uniform()])
        start = self.random.choice([ZERO, ONE, self.uniform() * 20 - 10])
        pool = [start + step * self.random.randint(-3, 3) for _ in range(self.random.randint(1, 5))]
        choices = ([value for value in pool if allows(variable, value)] for variable in variables)
        return tuple(
            self.random.choice(allowed) if allowed else self._generic(variable, 4)
            for variable, allowed in zip(variables, choices, strict=True)
        )

    def around(self, variable: Variable, roots: Iterable[Exact], *, on_roots: bool) -> list[Exact]:
        """A value in each stretch that the roots leave of the variable's domain, and the roots too if asked."""
        if variable.domain.choices:
            return list(map(mpq, variable.domain.choices))
        low, high = bounds_of(variable)
        inside = sorted(root for root in set(roots) if (low is None or root > low) and (high is None or root < high))
        edges = [edge for edge in (low, *inside, high) if edge is not None] or [ZERO]
        reach = 20 if variable.domain is Domain.INTEGER else 2
        edges = [edges[0] - reach] * (low is None) + edges + [edges[-1] + reach] * (high is None)
        between = [self._between(start, end) for start, end in pairwise(edges)]
        if variable.domain is not Domain.INTEGER:
            return between + inside * on_roots
        wholes = {floor(value) + step for value in between for step in (0, 1)}
        wholes |= {floor(root) + step for root in inside for step in (-1, 0, 1, 2)}
        return [value for value in map(mpq, sorted(wholes)) if allows(variable, value)]
