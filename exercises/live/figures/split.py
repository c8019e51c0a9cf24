"""A squared risk beside a floor plus a square, which match only when the square is centred on the mean."""

from fractions import Fraction
from functools import cache

from exercises.families.shared.writing import Number, listing
from exercises.figures.moving import Control, evenly, moving
from exercises.live.parts import changing_curve, cursor, handle, stated
from exercises.live.shapes import Grip, Line, LiveFigure, Panel, Scale, readout
from exercises.solver import Problem, mean

Y, END = [1, 2, 4, 9], 7
PLACES = evenly(0, END, Fraction(1, 4))

risk = cache(Problem("constant", "squared", Y).risk)


def without_cross_term(h: Number, a: Number) -> Number:
    return risk(a) + (h - a) ** 2


def make() -> LiveFigure:
    a = Control("Split at, $a$", 2, 6, Fraction(1, 2), start=Fraction(5, 2))
    h = Control("Constant, $h$", 0, END, Fraction(1, 2), start=6)
    up, floor = Scale("Average squared loss", range(0, 51, 10)), (a.value, moving(risk, a))
    shapes = [
        Line("squared", [(place, risk(place)) for place in PLACES]),
        changing_curve("other dashed", without_cross_term, PLACES, a),
        Line("miss", [(h.value, moving(risk, h)), (h.value, moving(without_cross_term, h, a))]),
        *cursor(h, moving(risk, h), up),
        handle(floor, "other"),
        Grip([a], floor),
    ]
    return LiveFigure(
        "When does the cross term vanish?",
        "The solid curve is the risk. The dashed one leaves out the cross term.",
        "Drag the bottom of the dashed curve until the two agree everywhere.",
        f"The solid parabola is the average squared loss of a constant, for the readings {listing(Y)}. The dashed "
        "parabola has the same shape, and its lowest point rides on the solid one. The two cross there and part on "
        f"both sides, unless that point is at the mean, {stated(mean(Y))}. Then they are one curve.",
        [a, h],
        [Panel(Scale("Constant, $h$", range(END + 1)), up, 220, shapes)],
        [
            readout("The risk", "R(h)", risk, h),
            readout("Without the cross term", "", without_cross_term, h, a),
            readout("The cross term", "", lambda h, a: risk(h) - without_cross_term(h, a), h, a),
        ],
        [[a.start, h.start], [6, 1], [mean(Y), 1], [mean(Y), h.start]],
    )
