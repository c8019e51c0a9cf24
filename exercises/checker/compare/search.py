"""The zeros of a function that cannot be solved, by a search for changes of sign and for dips."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial

from gmpy2 import mpq

from exercises.maths.arithmetic import ZERO, Exact, magnitude_of, sign_of
from exercises.maths.roots import Function, narrow_dip, narrow_root

_TWO, _FARTHEST = mpq(2), 1500  # a power of two
_SIZES = [_TWO**power for power in (-_FARTHEST, -100, -30, -12, -6, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 16, 24, 60)]
_SIZES += [_TWO**_FARTHEST, mpq(3, 4), mpq(3, 2), mpq(3), mpq(6)]
_GRID = [ZERO, *[sign * size for size in _SIZES for sign in (1, -1)]]
_BELOW_NOISE = 1 - _TWO**-100
_NEAR, _ADJACENT, _NEAREST = _TWO**-8, _TWO**-60, _TWO**-_FARTHEST
_TOO_NEAR = _TWO**-300  # for a narrowed root to be told from an edge


class Search:
    """`height` is `None` where there is no value. `edges` are the kinks that are known, and the ends of the domain."""

    def __init__(self, height: Function, edges: Collection[Exact], snapped: Callable[[Exact], Exact]) -> None:
        self._height, self._edges, self._snapped = height, edges, snapped
        self.is_sure = True  # unless a zero may lie beyond the places that can be tried

    def everywhere(self) -> Iterator[Exact]:
        near = [_beside(edge, side * gap) for edge in self._edges for gap in (_ADJACENT, _NEAR) for side in (1, -1)]
        grid = self._with_values([*_GRID, *self._edges, *near])
        return self.among([*grid, *self._ends(grid)])

    def among(self, places: Iterable[Exact]) -> Iterator[Exact]:
        """The zeros between these places, and the bottom of each dip."""
        height, grid = self._height, self._with_values([*places, *self._edges])
        dips = list(self._dips(grid))
        yield from dips
        grid = sorted({*grid, *dips})
        for before, here, after in zip([None, *grid], grid, [*grid[1:], None], strict=False):
            if not height(here):
                if any(side is not None and height(side) for side in (before, after)):
                    yield here
            elif after is not None and self._crosses(here, after):
                yield self._sign_change(here, after)

    def _with_values(self, places: Iterable[Exact]) -> list[Exact]:
        return [place for place in sorted(set(map(self._snapped, places))) if self._height(place) is not None]

    def _ends(self, grid: list[Exact]) -> Iterator[Exact]:
        """The last places that can be tried on the way to infinity, and to each edge at which there is no value."""
        for side in (1, -1):
            if (way := [place for place in grid[::side] if place * side > 1]) and self._is_open(way[-1]):
                way = list(dict.fromkeys([*way, self._frontier(way[-1])]))
                self._note_trend(way[-3:])
                yield way[-1]
            for edge in (edge for edge in sorted(self._edges) if self._height(edge) is None):
                way = [_beside(edge, side * gap) for gap in (_NEAR, _ADJACENT, _NEAREST)]
                if self._fall(*way[:2]) > 0:
                    self._note_trend(way)
                    yield way[-1]

    def _is_open(self, place: Exact) -> bool:
        """Whether the values go on past it, until they are too large to compute."""
        return not any(edge * sign_of(place) >= abs(place) for edge in self._edges)

    def _frontier(self, last: Exact) -> Exact:
        """About the farthest place that has a value, if that is much nearer zero or past it. A little may be noise."""
        low, farthest = magnitude_of(last), last
        high = min((magnitude_of(size) for size in _SIZES if size > abs(last)), default=low)
        while high - low > 2:
            middle = (low + high) // 2
            if self._height(place := sign_of(last) * _TWO**middle) is None:
                high = middle
            else:
                low, farthest = middle, place
        is_much_nearer = 2 * self._fall(last, farthest) > abs(self._height(last) or 0)
        return farthest if is_much_nearer or self._crosses(last, farthest) else last

    def _crosses(self, start: Exact, end: Exact) -> bool:
        return bool((self._height(start) or 0) * (self._height(end) or 0) < 0)

    def _fall(self, start: Exact, end: Exact) -> Exact:
        """By how much it nears zero from one place to the other, if it stays on one side."""
        before, after = self._height(start), self._height(end)
        is_falling = before and after and 0 < after / before < _BELOW_NOISE
        return abs(before - after) if is_falling else ZERO  # type: ignore[operator]

    def _note_trend(self, way: list[Exact]) -> None:
        """What nears zero ever faster, as `5000 - ln(x)` does over such long steps, may yet cross it."""
        if len(way) == 3 and self._fall(*way[1:]) > self._fall(*way[:2]):
            self.is_sure = False

    def _sign_change(self, low: Exact, high: Exact) -> Exact:
        """Where the sign changes. Next to a known kink it is that kink's pole, which narrowing finds only slowly."""
        poles = [edge for edge in sorted(self._edges) if self._height(edge) is None]
        for pole in poles:
            if _beside(pole, -_ADJACENT) <= low < pole < high <= _beside(pole, _ADJACENT):
                return pole
        root = narrow_root(self._height, low, high)
        self.is_sure &= not any(abs(root - pole) < abs(pole) * _TOO_NEAR for pole in poles)
        return root

    def _dips(self, grid: list[Exact]) -> Iterator[Exact]:
        """Where it nears zero and turns back, and so may touch or cross it unseen."""
        for places in zip(grid, grid[1:], grid[2:], strict=False):
            size = partial(self._signed, sign_of(self._height(places[1])))
            before, here, after = map(size, places)
            if here and before and after and here < min(before, after) * _BELOW_NOISE:
                yield narrow_dip(size, *places)

    def _signed(self, sign: int, place: Exact) -> Exact | None:
        height = self._height(place)
        return None if height is None else sign * height


def _beside(edge: Exact, gap: Exact) -> Exact:
    return edge + gap * max(abs(edge), 1)
