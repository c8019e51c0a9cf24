from fractions import Fraction
from typing import NamedTuple

from exercises.families.centre_and_spread._centres import (
    BEST,
    TWO_LOSSES,
    centres_figure,
    least,
    parabola,
    risk_rule,
    with_whole_mean,
)
from exercises.families.shared.constants import MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.losses import OTHER, risk_name
from exercises.families.shared.mistakes import averaging, common, suspected
from exercises.families.shared.parts import expression, number
from exercises.families.shared.writing import bracketed, equals, grid, root, terms, tex, typed
from exercises.solver import mean, median, variance

TITLE = "Scaling and shifting the data"
SUMMARY = "Carry the best constants and the least average losses over from a list to a scaled and shifted copy of it."
LEVELS = (
    "A positive scale: the two centres and the two spreads.",
    "A negative scale, the standard deviation, and a formula for any scale and shift.",
    "Also the whole squared risk of the new list, as a formula.",
)
OPTIONS = {"loss": Option("Loss in the formula for any scale", list(OTHER))}


class Story(NamedTuple):
    setting: str  # with places for the shift {b} and for the size {a} of the scale
    cases: str
    y: str
    z: str


RISING = [
    Story("A taxi charges €{b} to start, and €{a} for each kilometre.", "trips", "distance (km)", "fare (€)"),
    Story("A crate weighs {b} kg empty, and each sack in it adds {a} kg.", "crates", "load (sacks)", "weight (kg)"),
    Story("A printer takes {b} s to warm up, and then {a} s for each page.", "jobs", "length (pages)", "time (s)"),
]
FALLING = [
    Story("A quiz gives you {b} points, and takes off {a} for each error.", "players", "errors", "score"),
    Story("A generator starts with {b} L of fuel, and burns {a} L an hour.", "days", "use (hours)", "fuel left (L)"),
    Story("A travel card starts with €{b} on it, and a ride costs €{a}.", "cards", "rides", "credit left (€)"),
]
AS_CENTRE = "That is how a centre changes. A spread is made of distances."
NOT_SQUARED = "Nothing is squared under absolute loss."
FACTOR = {"squared": "a^2", "absolute": "|a|"}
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
        rf"**The centres** are scaled and shifted just as the readings are. The mean becomes ${a} \cdot {mean(y)} + "
        rf"{b} = {mean(z)}$, and the median ${a} \cdot {median(y)} + {b} = {median(z)}$.",
        rf"**The spreads.** The shift changes no miss, and the scale multiplies each one's size by {abs(a)}. So the "
        rf"least average squared loss is ${bracketed(a)}^2 \cdot {tex(variance(y))} = {tex(variance(z))}$, and the "
        rf"least average absolute loss is ${abs(a)} \cdot {tex(least('absolute', y))} = {tex(least('absolute', z))}$.",
    ]
    if draw.level > 1:
        general = draw.option("loss")
        parts += [deviation(variance(y), a), for_any_scale(general, least(general, y))]
        steps += [
            rf"**The standard deviation** is $\sqrt{{{tex(variance(z))}}} {equals(root(variance(z)))}$.",
            f"**For any scale**, each {general} loss is multiplied by ${FACTOR[general]}$, which gives "
            f"${tex(least(general, y))} {FACTOR[general]}$.",
        ]
    if draw.level == 3:
        parts.append(whole_risk(y, z))
        steps.append(
            "**At any constant**, the average squared loss is the variance plus the squared distance from the mean: "
            f"${parabola(mean(z), variance(z))}$."
        )
    rows = [(loss, typed(BEST[loss](y)), typed(least(loss, y))) for loss in OTHER]
    return content(
        text=[
            f"{story.setting.format(a=abs(a), b=b)} For five {story.cases}, the list $y$ holds the {story.y} and "
            f"the list $z$ holds the {story.z}. So $z_i = {terms((a, 'y_i'), (b, ''))}$.",
            f"{MODEL} {TWO_LOSSES} For the list $y$:",
            grid(["Loss", "Best constant", "Least average loss"], rows),
        ],
        data={"y": (story.y, y)},
        given={"a": a, "b": b},
        parts=parts,
        hints=[
            "You need not work out the new list. Picture the dots on a number line being stretched, and then slid.",
            "The best constant moves with the dots. What does each step do to the distance from it to a dot?",
            "Sliding changes no distance. Stretching multiplies all distances by one positive factor, and so their "
            "squares by its square.",
        ],
        solution=steps,
        solution_figures=[centres_figure(y, story.y), centres_figure(z, story.z)],
    )


def centre(loss: str, y: list[int], z: list[int], a: int, b: int) -> Part:
    old = BEST[loss](y)
    known = [
        ("shift-lost", a * old, "You scaled the constant, but it must be shifted along with the readings too."),
        ("scale-lost", old + b, "You shifted the constant, but it must be scaled along with the readings too."),
        ("shift-first", a * (old + b), "You shifted first. The readings are scaled first, and then shifted."),
        common("losses-swapped", BEST[OTHER[loss]](z), "the other constant", OTHER[loss]),
        common("minimum-for-minimiser", least(loss, z)),
    ]
    if a < 0:
        known.append(("scale-sign-lost", b - a * old, "A centre is a place, not a distance, so the sign matters."))
    prompt = f"Which constant makes the average {loss} loss of the list $z$ smallest?"
    return number(f"{loss}-centre", prompt, "h^*", BEST[loss](z), known)


def spread(loss: str, y: list[int], z: list[int], a: int, b: int) -> Part:
    old, new = least(loss, y), least(loss, z)
    known = [
        common("shift-in-spread", new + b),
        ("scale-lost", old, "That is the spread of $y$. Scaling the readings changes the distances between them."),
        *averaging(new, len(z)),
        common("minimiser-for-minimum", BEST[loss](z)),
    ]
    if a * old != new:
        known.append(("spread-as-centre", a * old + b, AS_CENTRE))
    if loss == "squared":
        known += [common("scale-unsquared", each * old) for each in sorted({a, abs(a)})]
    else:
        known.append(("scale-squared", a * a * old, NOT_SQUARED))
        known += [("scale-sign-kept", -new, SIGN_KEPT)] if a < 0 else []
    prompt = f"What is the average {loss} loss of the list $z$ at that constant?"
    rule = risk_rule(loss, z, f"{loss}-centre")
    return number(f"{loss}-spread", prompt, risk_name(loss, "h^*"), new, known, follows=[rule])


def deviation(old: Fraction, a: int) -> Part:
    known = [
        common("variance-for-sd", a * a * old),
        ("scale-sign-kept", root(a * a * old, -1), SIGN_KEPT),
        ("scale-squared", root(a**4 * old), "The square root undoes the squaring of the scale too."),
        ("scale-lost", root(old), "That is the standard deviation of the list $y$."),
    ]
    prompt = "What is the standard deviation of the list $z$? Divide by the number of readings."
    return number("sd", prompt, r"\sigma_z", root(a * a * old), known, follows=["sqrt(<squared-spread>)"])


def for_any_scale(loss: str, old: Fraction) -> Part:
    key, other, unchanged = (f"{old} * {factor}" for factor in (FACTOR[loss], FACTOR[OTHER[loss]], "a"))
    known = [common("shift-in-spread", f"{key} + b"), ("spread-as-centre", f"{unchanged} + b", AS_CENTRE)]
    if loss == "squared":
        known += [common("scale-unsquared", formula) for formula in (unchanged, other)]
    else:
        known += [("scale-squared", other, NOT_SQUARED), ("scale-sign-kept", unchanged, f"Try $a < 0$. {SIGN_KEPT}")]
    prompt = f"For any numbers $a$ and $b$, write the least average {loss} loss of the readings $a y_i + b$."
    return expression("any-scale", prompt, risk_name(loss, "h^*"), key, known, {"a": "real", "b": "real"})


def whole_risk(y: list[int], z: list[int]) -> Part:
    known = [
        ("scale-lost", parabola(mean(z), variance(y)), "Your lowest point has the height that belongs to $y$."),
        suspected("old-centre", parabola(mean(y), variance(z)), "Your lowest point lies at the best constant for $y$."),
    ]
    prompt = "Write the average squared loss of the list $z$ as a formula in the constant $h$."
    key, rule = parabola(mean(z), variance(z)), "(h - <squared-centre>)^2 + <squared-spread>"
    return expression("formula", prompt, risk_name("squared", "h"), key, known, {"h": "real"}, follows=[rule])
