"""Familiar losses in disguise. Each function gives one part of `disguised-loss`, and the reason for its answer."""

from fractions import Fraction

from exercises.families.other_losses._constants import all_among, best_stretch
from exercises.families.other_losses._scales import SCALES
from exercises.families.shared.draw import Draw
from exercises.families.shared.mistakes import common, suspected
from exercises.families.shared.parts import interval, members, set_of
from exercises.families.shared.writing import equals, listing, root, terms, tex
from exercises.questions.model import Part
from exercises.solver import Problem, dot, mean, median, modes, variance

Disguise = tuple[Part, str]


def asking(loss: str, among: str = "") -> str:
    return f"Find every {among}$h$ that minimises $R(h)$ for $L(y, h) = {loss}$."


def from_mean(draw: Draw, factor: Fraction) -> list[str]:
    """Where the first part asked for the mean, a multiple of it follows from the student's own."""
    return [f"({factor}) <rescaled>"] if draw.option("loss") == "squared" else []


def stretched(draw: Draw, y: list[int]) -> Disguise:
    a, b = draw.distinct(range(2, 6), 2)
    best = a * mean(y) / b
    known = [
        common("plain-mean", mean(y)),
        ("ratio-inverted", b * mean(y) / a, "Your ratio is upside down. Ask which $h$ makes one reading's loss 0."),
        common("not-undone", a * mean(y), f"${b}h$"),
    ]
    rules = from_mean(draw, Fraction(a, b))
    return all_among("stretched", asking(f"({a}y - {b}h)^2"), [best], known, follows=rules), (
        f"This is squared loss with ${b}h$ as the prediction for the numbers ${a}y_i$. So ${b}h$ should be their mean, "
        f"${tex(a * mean(y))}$, and $h^* {equals(best)}$."
    )


def transformed(draw: Draw, y: list[int]) -> Disguise:
    scale, share = draw.settle("scale", list(SCALES.values())), Fraction(1, len(y))
    average, best = scale.total(y, share), scale.undone(y, share)
    known = [
        common("plain-mean", mean(y)),
        common("not-undone", average, f"${scale.of('h')}$"),
        common("sum-for-mean", scale.undone(y, Fraction(1)), "what a total gives"),
    ]
    return all_among("transformed", asking(scale.squared_gap, "positive "), [best], known), (
        f"This is squared loss with ${scale.of('h')}$ as the prediction for the numbers ${scale.of('y_i')}$. So it "
        f"should be their mean, ${scale.of('h')} {equals(average, 4)}$. Then $h^* {equals(best)}$, the {scale.name}."
    )


def mirrored(draw: Draw, y: list[int]) -> Disguise:
    k = draw.pick(range(2, 6))
    square = dot(y, y) / len(y) / k
    known = [common("plain-mean", mean(y)), common("not-undone", square)]
    return all_among("mirrored", asking(f"(y^2 - {k}h^2)^2"), [root(square, -1), root(square)], known), (
        f"This is squared loss with ${k}h^2$ as the prediction for the numbers $y_i^2$. So it should be their mean, "
        rf"${tex(k * square)}$. Two constants do that: $\lvert h^* \rvert {equals(root(square))}$, with either sign."
    )


def shifted(draw: Draw, y: list[int]) -> Disguise:
    k, is_absolute = draw.pick([-3, -2, 2, 3, 4]), draw.settle("shifted", [True, False])
    target, moved = terms((1, "y"), (k, "")), [value + k for value in y]

    def best_after(shift: int) -> str:
        values = [value + shift for value in y]
        return (
            interval(*best_stretch(Problem("constant", "absolute", values))) if is_absolute else members(modes(values))
        )

    if is_absolute:
        middle = best_stretch(Problem("constant", "absolute", moved))
        prompt, some = asking(rf"\lvert {target} - h \rvert"), sorted({*middle, middle.middle})
        loss, reason = "absolute", f"Their middle is best: {middle.in_words()}."
    else:
        prompt = f"Find every $h$ that minimises $R(h)$ if $L(y, h)$ is 0 when $h = {target}$, and 1 otherwise."
        some = [*modes(moved)]
        loss, reason = "0–1", f"Whatever occurs most often is best: {listing(some)}."
    known = [
        ("shift-ignored", best_after(0), "That is best for the readings as they stand. This loss is 0 somewhere else."),
        common("shift-sign", best_after(-k), hint="Ask which $h$ makes one reading's loss 0."),
        common("losses-swapped", str(mean(moved)), "a shifted mean", "a shifted squared"),
        *(common("one-of-several", str(h)) for h in some if len(some) > 1),
    ]
    return set_of("shifted", prompt, "", best_after(k), known), (
        f"This is {loss} loss for the numbers {listing(sorted(moved))}. {reason}"
    )


def rooted(draw: Draw, y: list[int]) -> Disguise:
    k = draw.pick(range(2, 6))
    best = mean(y) / k
    known = [
        common("plain-mean", mean(y)),
        common("root-taken", root(best), hint="The root changes how high the lowest point is, not where it is."),
        suspected("losses-swapped", median(y) / k, "A root taken after averaging does not undo each square."),
        common("minimum-for-minimiser", root(variance(y)), "$R$"),
    ]
    prompt = rf"Find every $h$ that minimises $\sqrt{{R(h)}}$ for $L(y, h) = (y - {k}h)^2$."
    return all_among("last", prompt, [best], known, follows=from_mean(draw, Fraction(1, k))), (
        rf"A larger number has a larger root, so $\sqrt{{R}}$ is lowest where $R$ is. That is where ${k}h$ is the mean "
        f"of the readings, so $h^* {equals(best)}$."
    )


def bottomless(draw: Draw, y: list[int]) -> Disguise:
    loss = draw.settle("bottomless", ["y - h", "(y - h)^3", r"4 - \lvert y - h \rvert"][: draw.level])
    known = [
        common("plain-mean", mean(y), hint="This loss can be negative. Try $R$ at some other constants."),
        suspected("losses-swapped", median(y), "This loss can be negative. Try some other constants."),
    ]
    return all_among("last", asking(loss), [], known), (
        "Once $h$ is above all the readings, every loss falls without limit as $h$ grows. So there is no minimiser."
    )
