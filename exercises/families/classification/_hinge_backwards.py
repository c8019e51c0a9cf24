"""The third level of `hinge-margin`: classes that can be parted, and the weights that do it at no cost."""

from fractions import Fraction

from exercises.families.shared.draw import Draw, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import interval, number, set_of
from exercises.families.shared.tasks import Task
from exercises.families.shared.writing import bracketed, equals, listing, terms, tex

HINTS = [
    "$R$ is 0 when every margin is at least 1. Only the nearest example of each class can spoil that.",
    "Write those two conditions as inequalities in $w_0$ and $w_1$. What does adding them give?",
    "For the lost example, first find how much of the total loss is its own.",
]
FREE = "The right side is not enough. For no loss, each margin must reach 1."


def backwards(draw: Draw) -> tuple[list[Task], list[Fraction], list[int]]:
    side, left, gap = draw.pick([1, -1]), draw.pick(range(-8, 9)), draw.pick(range(3, 17))
    halves = [left - draw.pick(range(2, 6)), left, left + gap, left + gap + draw.pick(range(2, 6))]
    examples = draw.shuffled([(Fraction(half, 2), side if half > left else -side) for half in halves])
    x, y = [place for place, _ in examples], [label for _, label in examples]
    other, one = (Fraction(half, 2) for half in halves[1:3][::side])  # the nearest example of each class
    least = 2 / (one - other)
    tasks = [no_loss(draw, one, other, least), gentlest(one, other, least), lost_example(draw, x, y, side)]
    return tasks, x, y


def no_loss(draw: Draw, one: Fraction, other: Fraction, least: Fraction) -> Task:
    slope = (int(abs(least)) + draw.pick(range(1, 5))) * (1 if least > 0 else -1)
    low, high = 1 - slope * one, -1 - slope * other
    known = [
        ("right-as-free", f"({low - 1}, {high + 1})", FREE),
        ("margin-one-charged", f"({low}, {high})", "A margin of exactly 1 costs nothing."),
        ("one-class-only", f"[{low}, inf)", "That suits class 1. The other class limits the intercept too."),
        ("one-class-only", f"(-inf, {high}]", "That suits the other class. Class 1 limits the intercept too."),
    ]
    prompt = f"With $w_1 = {slope}$, which intercepts give $R = 0$? Give them all."
    solution = (
        rf"**The intercepts.** The nearest examples need ${terms((1, 'w_0'), (slope * one, ''))} \ge 1$ and "
        rf"${terms((1, 'w_0'), (slope * other, ''))} \le -1$. So ${tex(low)} \le w_0 \le {tex(high)}$."
    )
    return set_of("intercepts", prompt, "", interval(low, high), known, "w0"), solution, {"slope": slope}


def gentlest(one: Fraction, other: Fraction, least: Fraction) -> Task:
    w0 = 1 - least * one
    known = [
        ("margins-halved", [w0 / 2, least / 2], "The score must clear 1 on one side and $-1$ on the other."),
        common("sign", [-w0, -least], hint="Class 1 needs the positive scores."),
        common("parameters-swapped", [least, w0]),
    ]
    prompt = "Of all the weights with $R = 0$, which have the smallest $|w_1|$? Give $w_0$ and then $w_1$."
    solution = (
        f"**The gentlest slope.** From $x = {tex(other)}$ to $x = {tex(one)}$ the score must go from $-1$ or less to 1 "
        f"or more. It just does with $w_1 = 2/{bracketed(one - other)} = {tex(least)}$, and then $w_0 = {tex(w0)}$."
    )
    return matrix("gentlest", prompt, "w", [w0, least], known), solution, {}


def lost_example(draw: Draw, x: list[Fraction], y: list[int], side: int) -> Task:
    w0, w1 = Fraction(draw.pick([-3, -2, -1, 1, 2, 3]), 2), side * Fraction(draw.pick([2, 4, 5, 8]), 10)
    label, place = draw.pick([1, -1]), Fraction(draw.pick(range(-14, 15)), 2)
    losses = [max(1 - b * (w0 + w1 * a), Fraction(0)) for a, b in zip([*x, place], [*y, label], strict=True)]
    own, rest = losses[-1], sum(losses[:-1])
    require(own and rest)

    def where(margin: Fraction, sign: int = label) -> Fraction:
        return (sign * margin - w0) / w1

    risk = (own + rest) / 5
    known = [
        ("hinge-at-zero", where(-own), "A hinge loss is 1 less the margin, and not just minus the margin."),
        ("margin-unsigned", where(1 - own, -label), "Check the label. The margin is the label times the score."),
        ("others-forgotten", where(1 - own - rest), "Some of the total loss belongs to the examples in the table."),
        common("old-n", where(1 - 4 * risk + rest), hint="There are five examples now."),
    ]
    prompt = (
        f"A fifth example has the label ${label}$. With $w_0 = {tex(w0)}$ and $w_1 = {tex(w1)}$, the average hinge "
        f"loss of all five is ${tex(risk)}$. What is its $x$?"
    )
    solution = (
        f"**The fifth example.** The four in the table lose {listing(losses[:-1])}. Of the total, "
        f"${tex(own + rest)}$, that leaves ${tex(own)}$. So its margin is ${tex(1 - own)}$, its score is "
        f"${tex(label * (1 - own))}$, and $x {equals(place)}$."
    )
    return number("lost", prompt, "x", place, known), solution, {"w0": w0, "w1": w1, "label": label, "risk": risk}
