"""Logistic risk: an exact test of whether it has a minimum, and Newton's method to find it."""

from collections.abc import Sequence
from fractions import Fraction

import gmpy2
from gmpy2 import mpfr, mpq

from exercises.maths.numbers import fraction, settle
from exercises.solver.linear.elimination import ZERO, Row, combine, echelon, inner, moved, null_space, whole
from exercises.solver.linear.kinked import Bowl, Kink, bottom
from exercises.solver.linear.logistic_loss import logistic_loss, sigmoid
from exercises.solver.minimum import not_established
from exercises.solver.named.deadline import Deadline

_BITS = 200  # of the answer. The work is done at twice as many, and more for data of extreme sizes
_MOST_STEPS = 5000


def escape(rows: Sequence[Row], deadline: Deadline) -> list[mpq] | None:
    """A direction that raises some margin row·w and lowers none, if there is one. The risk then falls for ever."""
    width = len(rows[0])
    kinks = [Kink(combine([mpq(1)] * len(rows), rows, width), mpq(1))]
    # A few rows decide the matter, so they are brought in as they object.
    while True:
        direction = bottom(Bowl([[ZERO] * width] * width, [ZERO] * width, kinks), deadline).at
        if any(kink.gap(direction) > 0 for kink in kinks):
            return None
        margin, worst = min((inner(row, direction), row) for row in rows)
        if margin >= 0:
            return whole(direction)
        kinks.append(Kink(worst, ZERO))


def lowest(
    rows: Sequence[Row], shares: Row, strengths: Row, deadline: Deadline
) -> tuple[tuple[Fraction, ...], list[list[mpq]]]:
    """The shortest minimiser of Σ share·loss(row·w) + Σ strength·w², and the lines along which it is flat."""
    width = len(strengths)
    penalised = [[mpq(i == j) for j in range(width)] for i in range(width) if strengths[i]]
    basis = list(echelon([*penalised, *rows]).values())
    sizes = (
        abs(entry.numerator.bit_length() - entry.denominator.bit_length())
        for row in (*rows, shares, strengths)
        for entry in row
    )
    bits = _BITS + 4 * max(sizes)
    with gmpy2.context(precision=2 * bits):
        columns = [[mpfr(inner(row, way)) for row in rows] for way in basis]
        bend = [[mpfr(2 * inner(strengths, map(gmpy2.mul, a, b))) for b in basis] for a in basis]
        found = _newton(columns, list(map(mpfr, shares)), bend, mpfr(2) ** -bits, deadline)
        best = combine(found, basis, width)
    return tuple(settle(fraction(w), Fraction(1, 2**bits)) for w in best), null_space(basis, width)


def _newton(columns: Sequence[Row], shares: Row, bend: Sequence[Row], close: mpfr, deadline: Deadline) -> Row:
    def risk(w: Row) -> mpfr:
        losses = map(logistic_loss, combine(w, columns, len(shares)))
        return inner(shares, losses) + inner(w, (inner(row, w) for row in bend)) / 2

    w = [mpfr(0)] * len(columns)
    for _ in range(_MOST_STEPS):
        margins = combine(w, columns, len(shares))
        pulls = [share * sigmoid(-margin) for share, margin in zip(shares, margins, strict=True)]
        bends = [pull * sigmoid(margin) for pull, margin in zip(pulls, margins, strict=True)]
        falls, hessian = [], []
        for column, row in zip(columns, bend, strict=True):
            deadline.check()
            weighted = list(map(gmpy2.mul, bends, column))
            falls.append(inner(pulls, column) - inner(row, w))
            hessian.append([inner(weighted, other) + entry for other, entry in zip(columns, row, strict=True)])
        reduced = echelon([*row, fall] for row, fall in zip(hessian, falls, strict=True))
        if set(reduced) != set(range(len(w))):
            break
        step = [reduced[j][-1] for j in range(len(w))]
        if all(abs(entry) < close for entry in step):
            return moved(w, 1, step)
        # A step that changes no margin by over 1/2 is sure to go downhill, so only a longer one is tried first.
        length, reach = mpfr(1), max(map(abs, combine(step, columns, len(shares))))
        while length * reach > 0.5 and risk(moved(w, length, step)) > risk(w) - length * inner(falls, step) / 4:
            length /= 2
        w = moved(w, length, step)
    raise not_established("Newton's method did not settle")
