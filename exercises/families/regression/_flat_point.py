"""The parts that show a flat point of the average loss to be a minimum."""

from exercises.families.shared.draw import Draw
from exercises.families.shared.options import among_mistakes, order
from exercises.questions.model import Part

NO_LOWER = [
    "Start at the flat point, with residuals $e_i$, and change the line so that prediction $i$ rises by $d_i$.",
    "The residual of reading $i$ then becomes $e_i - d_i$.",
    "Squaring these and averaging gives the old $R$, a cross term and a term in the $d_i^2$.",
    "That cross term is 0, because both partial derivatives vanish at the flat point.",
    "With that term gone, $R$ has changed only by squares, so it has not fallen.",
]
# Each of the steps after the first, put one place too early.
TOO_EARLY = [
    ("used-before-defined", "You use $e_i$ and $d_i$ before saying what they are."),
    ("used-before-defined", "You square the new residuals before saying what they are."),
    ("used-before-defined", "There is no cross term until the squares have been multiplied out."),
    ("conclusion-too-early", "The cross term could be negative. Deal with it before you conclude."),
]
CONVEX = "The function is convex"
AXES = "A surface can curve upwards along both axes and still fall along a diagonal."
NOT_ENOUGH = [
    ("flat-for-minimum", "Both partial derivatives are 0 there", "That is also true at a maximum or a saddle."),
    ("axes-only", "The function curves upwards along $w_0$ and along $w_1$ there", AXES),
    ("unique-for-minimum", "There is no other flat point", "A saddle can be the only flat point as well."),
]


def no_saddle(draw: Draw) -> Part:
    prompt = "A smooth function of $w_0$ and $w_1$ has a flat point. Which fact is enough to make that point a minimum?"
    return among_mistakes(draw, "saddle", prompt, CONVEX, NOT_ENOUGH)


def proof(draw: Draw) -> Part:
    known = [
        (name, [*NO_LOWER[:i], NO_LOWER[i + 1], NO_LOWER[i], *NO_LOWER[i + 2 :]], feedback)
        for i, (name, feedback) in enumerate(TOO_EARLY)
    ]
    prompt = "These steps show directly that no other line does better. Put them in order."
    return order(draw, "proof", prompt, NO_LOWER, known)
