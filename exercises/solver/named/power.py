"""Lp loss with p > 1. The risk is strictly convex, so the one root of its slope is the global minimum."""

import gmpy2
from gmpy2 import mpfr, mpq, sign

from exercises.maths.numbers import SHOWN_DIGITS, Rounded, fraction, simple_fraction_near
from exercises.maths.radicals import powers_cancel
from exercises.maths.roots import rising_root
from exercises.solver.minimum import Parameters, not_established
from exercises.solver.named import squared
from exercises.solver.named.deadline import Deadline
from exercises.solver.named.readings import Line, Reading, steepest

_FIRST_DIGITS = 20
_MOST_DIGITS = 6000
_LARGEST_HALF_EXACT = 1000


def best_parameters(readings: list[Reading], p: mpq, with_intercept: bool) -> Parameters:
    """The minimiser, at a precision that doubles until two runs agree. It is exact where it proves to be rational."""
    line = squared.best_line(readings) if with_intercept else (mpq(), squared.best_slope(readings))
    wanted = slice(0 if with_intercept else 1, 2)
    if all(y == line[0] + line[1] * x for x, y, _ in readings if x or with_intercept):
        return tuple(map(fraction, line[wanted]))
    search = _Search(readings, p, with_intercept)
    digits = _FIRST_DIGITS
    line, _ = search.improve(line, digits)
    while (digits := 2 * digits) <= _MOST_DIGITS:
        before, (line, errors) = line, search.improve(line, digits)
        near = [simple_fraction_near(fraction(v), fraction(error)) for v, error in zip(line, errors, strict=True)]
        if None not in near and _is_stationary(readings, p, (mpq(near[0]), mpq(near[1])), with_intercept):
            return tuple(value for value in near[wanted] if value is not None)
        # Symmetry can make one of a line's parameters a fraction and not the other. Only many digits can show that.
        half_exact = with_intercept and near.count(None) == 1 and p <= _LARGEST_HALF_EXACT
        if half_exact and digits < 80 + p:
            continue
        exact = near if half_exact else [None, None]
        settled = (abs(new - old) * 10**SHOWN_DIGITS < abs(new) for new, old in zip(line, before, strict=True))
        if all([known is not None or agrees for known, agrees in zip(exact, settled, strict=True)][wanted]):
            values = [Rounded(fraction(v)) if known is None else known for v, known in zip(line, exact, strict=True)]
            return tuple(values[wanted])
    raise not_established(f"it needs more than {_MOST_DIGITS:,} digits of precision")


def _is_stationary(readings: list[Reading], p: mpq, line: Line, with_intercept: bool) -> bool:
    residuals = [(x, y - line[0] - line[1] * x, weight) for x, y, weight in readings]
    return all(
        powers_cancel(((weight * sign(e) * x**order, abs(e)) for x, e, weight in residuals), p - 1)
        for order in ((0, 1) if with_intercept else (1,))
    )


class _Search:
    """Improves a line in floats. It fits a correction to exact residuals, so an offset in the data costs no digits."""

    def __init__(self, readings: list[Reading], p: mpq, with_intercept: bool) -> None:
        self.readings = readings if with_intercept else [reading for reading in readings if reading.x]
        self.p, self.with_intercept = p, with_intercept
        self.deadline = Deadline()

    def improve(self, line: Line, digits: int) -> tuple[Line, Line]:
        """A better line, and about how far each of its parameters may be out."""
        centre = self.readings[0].x if self.with_intercept else 0
        left = [Reading(x - centre, y - line[0] - line[1] * x, weight) for x, y, weight in self.readings]
        height, width = max(abs(y) for _, y, _ in left), max(abs(x) for x, _, _ in left)
        scaled = [Reading(x / width, y / height, weight) for x, y, weight in left]
        reach = steepest(scaled) if self.with_intercept else max(abs(y / x) for x, y, _ in scaled)
        tolerance = mpq(1, 10**digits)
        with gmpy2.context(precision=4 * digits + 64 + int(reach).bit_length()):
            rounded = [Reading(mpfr(x), mpfr(y), mpfr(weight)) for x, y, weight in scaled]
            fit = self._line if self.with_intercept else self._slope
            lift, turn = fit(rounded, mpfr(reach), mpfr(tolerance))
        turn, error = mpq(turn) * height / width, 100 * tolerance * height
        better = line[0] + mpq(lift) * height - turn * centre, line[1] + turn
        return better, (error * (1 + abs(centre) / width), error / width)

    def _slope(self, readings: list[Reading], reach: mpfr, tolerance: mpfr) -> Line:
        def gradient(slope: mpfr) -> tuple[mpfr, mpfr]:
            return _gradient([x for x, _, _ in readings], self._forces(readings, 0, slope))

        return 0, rising_root(gradient, -reach, reach, mpfr(0), tolerance)

    def _line(self, readings: list[Reading], reach: mpfr, tolerance: mpfr) -> Line:
        """The best line, by an outer search over the slope and an inner one for each slope's best intercept."""
        pivot = (mpfr(0), mpfr(0))  # the point that the best line turns about, which gives the inner search its start

        def intercept_for(slope: mpfr) -> mpfr:
            def gradient(intercept: mpfr) -> tuple[mpfr, mpfr]:
                return _gradient([1] * len(readings), self._forces(readings, intercept, slope))

            bound = 1 + abs(slope)
            return rising_root(gradient, -bound, bound, pivot[1] - slope * pivot[0], tolerance / 10**6)

        def gradient(slope: mpfr) -> tuple[mpfr, mpfr]:
            nonlocal pivot
            intercept = intercept_for(slope)
            forces = self._forces(readings, intercept, slope)
            stiffness = [(k, reading.x) for (_, k), reading in zip(forces, readings, strict=True)]
            centre = sum(k * x for k, x in stiffness) / sum(k for k, _ in stiffness)
            pivot = (centre, intercept + slope * centre)
            return _gradient([x - centre for x, _, _ in readings], forces)

        slope = rising_root(gradient, -reach, reach, mpfr(0), tolerance)
        return intercept_for(slope), slope

    def _forces(self, readings: list[Reading], intercept: mpfr, slope: mpfr) -> list[tuple[mpfr, mpfr]]:
        """The first and second derivatives of each weighted loss by its residual, over p."""
        self.deadline.check()
        power, factor = mpfr(self.p - 2), mpfr(self.p - 1)
        tiny = mpfr(2) ** (-4 * gmpy2.get_context().precision)  # keeps an exact hit from dividing by zero
        forces = []
        for x, y, weight in readings:
            e = y - intercept - slope * x
            stiffness = weight * (abs(e) or tiny) ** power
            forces.append((stiffness * e, stiffness * factor))
        return forces


def _gradient(levers: list[mpfr], forces: list[tuple[mpfr, mpfr]]) -> tuple[mpfr, mpfr]:
    pairs = list(zip(levers, forces, strict=True))
    return -sum(lever * pull for lever, (pull, _) in pairs), sum(lever * lever * k for lever, (_, k) in pairs)
