"""Functions to judge, each with why it is convex or not, and the mistake of judging otherwise."""

from typing import NamedTuple

from exercises.families.convexity._chords import distance, square
from exercises.families.shared.draw import Draw
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.writing import terms

FEEDBACK = {
    "kink-as-concave": "You left out a function with a corner. A corner at which the slope jumps up does no harm.",
    "minimum-demanded": "You left out a function with no lowest point. A convex function need not have one.",
    "strictness-demanded": "You left out a function that is straight or flat in places. A chord may lie on the graph.",
    "one-valley-as-convex": "You ticked a function for having one valley. Check that its walls never bend downwards.",
    "downward-bend-missed": "You ticked a function whose slope falls somewhere. Sketch each one, and try a chord.",
}
CONVEX = {"kink-as-concave", "minimum-demanded", "strictness-demanded"}


class Shape(NamedTuple):
    formula: str
    mistake: str
    why: str

    @property
    def is_convex(self) -> bool:
        return self.mistake in CONVEX


def shapes(draw: Draw) -> list[Shape]:
    """Five of them. The first level has the plainer ones, and the third those that are built from others."""
    k, j = draw.distinct(nonzero(6), 2)
    p, q = draw.distinct(range(2, 8), 2)
    plain = [
        Shape(f"{p}{distance(k)}", "kink-as-concave", "its slope jumps up at its one corner"),
        Shape(rf"\max(0, {terms((p, 'w'), (j, ''))})", "kink-as-concave", "it is the larger of two straight lines"),
        Shape(f"e^{{-{q}w}}", "minimum-demanded", "its second derivative is always positive"),
        Shape(terms((j, "w"), (p, "")), "strictness-demanded", "every chord lies on the graph"),
        Shape(f"{q} - {distance(j)}", "downward-bend-missed", "its slope jumps down at the corner"),
        Shape(f"({less('w', j)})^3", "downward-bend-missed", f"it bends downwards to the left of ${j}$"),
        Shape(rf"\min({square(k)}, {q})", "one-valley-as-convex", "its slope drops to 0 where it is clipped"),
        Shape(rf"\sqrt{{{distance(j)}}}", "one-valley-as-convex", "both walls of its valley bend downwards"),
    ]
    usual = [
        Shape(f"({less('w', k)})^4", "strictness-demanded", "its second derivative touches 0, but is never negative"),
        Shape(f"{distance(k)} + {distance(j)}", "strictness-demanded", "it is a sum of convex functions"),
        Shape(rf"\max({square(j)}, {p})", "kink-as-concave", "it is the larger of two convex functions"),
        Shape(rf"\ln(1 + e^{{{less('w', k)}}})", "minimum-demanded", "its slope rises steadily from 0 to 1"),
        Shape(f"w^4 - {p}w^2", "downward-bend-missed", "its second derivative is negative at 0"),
        Shape(rf"\ln(1 + {square(k)})", "one-valley-as-convex", "far from its valley it bends downwards"),
    ]
    built = [
        Shape(rf"\max(0, {less('w', k)})^2", "strictness-demanded", "its slope is 0, and then rises"),
        Shape(f"{square(k)} + {p}{distance(j)}", "kink-as-concave", "it is a sum of convex functions"),
        Shape(f"{square(k)} - {q}{distance(j)}", "downward-bend-missed", f"its slope jumps down at ${j}$"),
        Shape(rf"\lvert w^2 - {p} \rvert", "downward-bend-missed", "it has a hump between two valleys"),
        Shape(f"1 - e^{{-{square(j)}}}", "one-valley-as-convex", "it levels off far from its valley"),
    ]
    return draw.distinct(draw.by_level(plain, plain[1:3] + plain[6:] + usual, usual[2:] + built), 5)
