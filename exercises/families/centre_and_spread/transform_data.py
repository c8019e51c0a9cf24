from fractions import Fraction
from typing import NamedTuple

from exercises.families.centre_and_spread._centres import (
    BEST,
    CENTRE,
    MODEL,
    TWO_LOSSES,
    centres_figure,
    least,
    parabola,
    risk_rule,
    with_whole_mean,
)
from exercises.families.shared import mistakes
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.losses import OTHER, risk_name
from exercises.families.shared.parts import expression, number
from exercises.families.shared.writing import bracketed, equals, paragraphs, root, series, terms, tex, typed
from exercises.questions.model import Content, Part
from exercises.risk import mean, median, variance

TITLE = "Scaling and shifting the data"
SUMMARY = "Carry the best constants and the least average losses over from a list to a scaled and shifted copy of it."
LEVELS = (
    "A positive scale: the two centres and the two spreads.",
    "A negative scale, the standard deviation, and a formula for any scale and shift.",
    "Also the whole squared risk of the new list, as a formula.",
)


class Story(NamedTuple):
    setting: str  # with places for the shift {b} and for the size {a} of the scale
    y: str
    z: str


RISING = [
    Story("A taxi charges €{b} to start, and €{a} for each kilometre.", "distance (km)", "fare (€)"),
    Story("A crate weighs {b} kg empty, and each sack in it adds {a} kg.", "sacks", "weight (kg)"),
    Story("A printer takes {b} s to warm up, and then {a} s for each page.", "pages", "time (s)"),
]
FALLING = [
    Story("Each player starts a quiz with {b} points, and loses {a} for each error.", "errors", "score (points)"),
    Story("A generator starts each day with {b} L of fuel, and burns {a} L an hour.", "use (hours)", "fuel left (L)"),
    Story("Each travel card starts with €{b} on it, and a ride costs €{a}.", "rides", "credit left (€)"),
]
SHIFT_IN_SPREAD = "The shift moves the readings and the best constant together, so it changes no miss."
AS_CENTRE = "That is how a centre changes. A spread is made of distances."
SQUARED = "Nothing is squared under absolute loss."
SIGN_KEPT = "A spread is never negative. Turning the list round leaves its distances as they were."


def make(draw: Draw) -> Content:
    story = draw.settle("story", draw.by_level(RISING, FALLING, FALLING))
    a = draw.pick([2, 3, 4, 5]) * draw.by_level(1, -1, -1)
    b = draw.pick(draw.by_level(range(3, 13), range(60, 101, 10), range(61, 100)))
    y = with_whole_mean(draw, 5, range(1, 13))
    z = [a * value + b for value in y]
    require(mean(y) != median(y))

    parts = [part(loss, y, z, a, b) for loss in OTHER for part in (centre, spread)]
    steps = [
        "**The centres** are scaled and shifted just as the readings are.",
        *(
            rf"The {CENTRE[loss]} becomes ${a} \cdot {tex(BEST[loss](y))} + {b} = {tex(BEST[loss](z))}$."
            for loss in OTHER
        ),
        rf"**The spreads.** The shift changes no miss, and the scale multiplies each one's size by {abs(a)}. So the "
        rf"least average squared loss is ${bracketed(a)}^2 \cdot {tex(variance(y))} = {tex(variance(z))}$, and the "
        rf"least average absolute loss is ${abs(a)} \cdot {tex(least('absolute', y))} = {tex(least('absolute', z))}$.",
    ]
    if draw.level > 1:
        parts += [deviation(variance(y), a), for_any_scale(least("absolute", y))]
        steps += [
            rf"**The standard deviation** is $\sqrt{{{tex(variance(z))}}} {equals(root(variance(z)))}$.",
            rf"**For any scale**, the size of each miss is multiplied by $\lvert a \rvert$, which gives "
            rf"${tex(least('absolute', y))} \lvert a \rvert$.",
        ]
    if draw.level == 3:
        parts.append(whole_risk(y, z))
        steps.append(
            "**At any constant**, the average squared loss is the variance plus the squared distance from the mean: "
            f"${parabola(mean(z), variance(z))}$."
        )
    return {
        "text": paragraphs(
            f"{story.setting.format(a=abs(a), b=b)} So each reading $y_i$ gives a new one, "
            f"$z_i = {terms((a, 'y_i'), (b, ''))}$.",
            f"{MODEL} {TWO_LOSSES} For the list $y$:",
            "| Loss | Best constant | Least average loss |\n| - | - | - |\n"
            + "\n".join(f"| {loss} | {typed(BEST[loss](y))} | {typed(least(loss, y))} |" for loss in OTHER),
        ),
        "data": series(y=y),
        "headings": {"y": story.y},
        "given": {"a": str(a), "b": str(b)},
        "figures": [],
        "parts": parts,
        "hints": [
            "You need not work out the new list. Picture the dots on a number line being stretched, and then slid.",
            "The best constant moves with the dots. What does each step do to the distance from it to a dot?",
            "Sliding changes no distance. Stretching multiplies all distances by one positive factor, and so their "
            "squares by its square.",
        ],
        "solution": paragraphs(*steps),
        "solution_figures": [centres_figure(y, story.y), centres_figure(z, story.z)],
    }


def centre(loss: str, y: list[int], z: list[int], a: int, b: int) -> Part:
    old = BEST[loss](y)
    known = [
        ("shift-lost", a * old, "You scaled the constant, but it must be shifted along with the readings too."),
        ("scale-lost", old + b, "You shifted the constant, but it must be scaled along with the readings too."),
        ("shift-first", a * (old + b), "You shifted first. The readings are scaled first, and then shifted."),
        ("losses-swapped", BEST[OTHER[loss]](z), f"That is the best constant under {OTHER[loss]} loss."),
        mistakes.minimum_for_minimiser(least(loss, z), "constant"),
    ]
    if a < 0:
        known.append(("scale-sign-lost", b - a * old, "A centre is a place, not a distance, so the sign matters."))
    prompt = f"Which constant makes the average {loss} loss of the list $z$ smallest?"
    return number(f"{loss}-centre", prompt, "h^*", BEST[loss](z), known)


def spread(loss: str, y: list[int], z: list[int], a: int, b: int) -> Part:
    old, new = least(loss, y), least(loss, z)
    known = [
        ("shift-in-spread", new + b, SHIFT_IN_SPREAD),
        ("scale-lost", old, "That is the spread of $y$. Scaling the readings changes the distances between them."),
        *mistakes.averaging(new, len(z)),
        mistakes.minimiser_for_minimum(BEST[loss](z), "constant"),
    ]
    if a * old != new:
        known.append(("spread-as-centre", a * old + b, AS_CENTRE))
    if loss == "squared":
        known += [
            ("scale-unsquared", each * old, "Each miss is scaled, and then squared.") for each in sorted({a, abs(a)})
        ]
    else:
        known.append(("scale-squared", a * a * old, SQUARED))
        known += [("scale-sign-kept", -new, SIGN_KEPT)] if a < 0 else []
    prompt = f"What is the average {loss} loss of the list $z$ at that constant?"
    rule = risk_rule(loss, z, f"{loss}-centre")
    return number(f"{loss}-spread", prompt, risk_name(loss, "h^*"), new, known, follows=[rule])


def deviation(old: Fraction, a: int) -> Part:
    known = [
        ("variance-for-sd", a * a * old, "That is the variance, which is in squared units."),
        ("scale-sign-kept", root(a * a * old, -1), SIGN_KEPT),
        ("scale-lost", root(old), "That is the standard deviation of the list $y$."),
    ]
    prompt = "What is the standard deviation of the list $z$? Divide by the number of readings."
    return number("sd", prompt, r"\sigma_z", root(a * a * old), known, follows=["sqrt(<squared-spread>)"])


def for_any_scale(old: Fraction) -> Part:
    known = [
        ("scale-sign-kept", f"{old} * a", f"Try a negative $a$. {SIGN_KEPT}"),
        ("scale-squared", f"{old} * a^2", SQUARED),
        ("shift-in-spread", f"{old} * abs(a) + b", SHIFT_IN_SPREAD),
        ("spread-as-centre", f"{old} * a + b", AS_CENTRE),
    ]
    prompt = "Now let $a$ and $b$ be any numbers. Give a formula for the least average absolute loss of $a y_i + b$."
    symbols = {"a": "real", "b": "real"}
    return expression("any-scale", prompt, risk_name("absolute", "h^*"), f"{old} * abs(a)", known, symbols)


def whole_risk(y: list[int], z: list[int]) -> Part:
    known = [
        ("scale-lost", parabola(mean(z), variance(y)), "Your lowest point has the height that belongs to $y$."),
        ("old-centre", parabola(mean(y), variance(z)), "Your lowest point lies at the best constant for $y$."),
    ]
    prompt = "Write the average squared loss of the list $z$ as a formula in the constant $h$."
    key, rule = parabola(mean(z), variance(z)), "(h - <squared-centre>)^2 + <squared-spread>"
    return expression("formula", prompt, risk_name("squared", "h"), key, known, {"h": "real"}, follows=[rule])
