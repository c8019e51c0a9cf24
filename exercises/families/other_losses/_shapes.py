"""The risks of `unfamiliar-loss` around one trial constant: a value, a slope and the corners nearby."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from math import exp
from typing import NamedTuple

from exercises.families.shared.draw import require
from exercises.families.shared.mistakes import Answer, averaging, common
from exercises.families.shared.parts import NumberMistake, TextMistake, members
from exercises.families.shared.writing import Irrational, Number, Real, equals, listing, paragraphs, table, terms, tex
from exercises.solver import mean, median

REACH = 2  # corners are sought this far on each side of the trial constant
HALF = Fraction(1, 2)
LOSS_AT_MEAN = "That is the loss of the mean reading. Find the loss of each reading first."
SIGN = "The residual $y - h$ falls as $h$ rises."
ONE_BRANCH = "You used one formula for every reading. Check which case each residual falls in."
CORNERS_MISSED = common("corners-missed", "none", hint="Compare the slopes on the two sides of each change of formula.")

OfResidual = Callable[[Fraction], Number]
Risk = Callable[[Fraction], Fraction]


class Setting(NamedTuple):
    """`k` is the number in the loss. Under clipped loss the groups are at most k wide and at least 2k apart."""

    y: list[int]
    larger: list[int]
    smaller: list[int]
    k: int
    trial: int


class Shape(NamedTuple):
    """The risk around the trial constant."""

    risk: Callable[[Fraction], Real]
    value_mistakes: list[NumberMistake]
    slope: str
    slope_mistakes: list[TextMistake]
    corners: list[Number]
    corner_mistakes: list[TextMistake]
    working: str  # for the value and the slope
    why_corners: str
    level_at: Fraction | None = None  # where the slope's formula is 0, if it is linear


def piecewise(setting: Setting, loss: OfResidual, one_branch: OfResidual) -> Shape:
    """The average of a loss that changes its formula where a miss reaches k."""
    y, trial, n = setting.y, Fraction(setting.trial), len(setting.y)
    risk, rival = summarised(mean, loss, y), summarised(mean, one_branch, y)
    value, (a, b), corners = risk(trial), slope_after(risk, trial), corners_near(risk, trial)
    joins = [h for h in places_near(trial) if h - setting.k in y or h + setting.k in y]
    require(joins)
    slopes = ", ".join(f"${linear(*slope_after(summarised(mean, loss, [reading]), trial))}$" for reading in y)
    join_for_corner = "join-for-corner", members(joins), "The formula changes there. But does the slope jump?"
    return Shape(
        risk,
        [
            ("one-branch", rival(trial), ONE_BRANCH),
            ("loss-at-mean", loss(mean(y) - trial), LOSS_AT_MEAN),
            *averaging(value, n),
        ],
        linear(a, b),
        [
            ("one-branch", linear(*slope_after(rival, trial)), ONE_BRANCH),
            common("sign", linear(-a, -b), hint=SIGN),
            common("sum-for-mean", linear(n * a, n * b), "the slope of the total loss"),
        ],
        corners,
        [at_readings(setting), CORNERS_MISSED if corners else join_for_corner],
        paragraphs(
            losses_table(setting, loss),
            f"The average of the last column is $R({trial}) {equals(value)}$.",
            f"**The slope.** From {trial} to {trial + 1} each reading keeps to one case. Taken in turn, their losses "
            f"have the slopes {slopes}. The average is $R'(h) = {linear(a, b)}$.",
        ),
        f"A reading changes its case where it is {setting.k} from $h$. In this range that happens at {listing(joins)}. "
        + ("The slope jumps there." if corners else "Both cases have the same slope there, so there is no corner."),
        -b / a if a else None,
    )


def middle_square(setting: Setting) -> Shape:
    y, trial = setting.y, Fraction(setting.trial)
    risk, rival = summarised(median, square, y), summarised(mean, square, y)
    (a, b), corners = slope_after(risk, trial), corners_near(risk, trial)
    require(corners and slope_after(risk, trial + HALF) == (a, b))
    return Shape(
        risk,
        [_averaged(rival(trial)), ("loss-at-mean", square(mean(y) - trial), LOSS_AT_MEAN)],
        linear(a, b),
        [_averaged(linear(*slope_after(rival, trial))), common("sign", linear(-a, -b), hint=SIGN)],
        corners,
        [at_readings(setting), CORNERS_MISSED],
        paragraphs(
            losses_table(setting, square),
            f"The median of the last column is $R({trial}) {equals(risk(trial))}$.",
            f"**The slope.** From {trial} to {trial + 1} the middle loss is $({tex(-b / a)} - h)^2$, so "
            f"$R'(h) = {linear(a, b)}$.",
        ),
        "The slope jumps where the middle loss passes to another reading, halfway between the two. In this range "
        f"that happens at {listing(corners)}.",
        -b / a,
    )


def exponential_shape(setting: Setting) -> Shape:
    y, k, trial, n = setting.y, setting.k, setting.trial, len(setting.y)

    def risk_of(readings: Sequence[Number], h: Number, divisor: int) -> Irrational:
        scaled = [Fraction(value - h, k) for value in readings]
        formula = f"({terms(*((1, f'exp({u})') for u in scaled), (-sum(scaled), ''))})/{divisor}"
        return Irrational(formula, sum(exp(u) - u for u in scaled) / divisor)

    average = mean_exponential(setting)
    slope = f"(1 - exp(-h/{k}) {average})/{k}"
    return Shape(
        lambda h: risk_of(y, h, n),
        [
            ("loss-at-mean", risk_of([mean(y)], trial, 1), LOSS_AT_MEAN),
            common("sum-for-mean", risk_of(y, trial, 1)),
            common("n-minus-one", risk_of(y, trial, n - 1)),
        ],
        slope,
        [
            common("sign", f"-{slope}", hint=SIGN),
            common("chain-factor-lost", f"{k} {slope}", f"from the division by {k}"),
            common("sum-for-mean", f"{n} {slope}", "the slope of the total loss"),
        ],
        [],
        [at_readings(setting)],
        paragraphs(
            f"**The value.** The residuals are {listing(value - trial for value in y)}. Their losses add up to "
            f"${n}R({trial}) {equals(risk_of(y, trial, 1))}$, so $R({trial}) {equals(risk_of(y, trial, n))}$.",
            f"**The slope.** Write $A$ for the average of $e^{{y_i/{k}}}$, so that $A "
            f"{equals(average)}$. For every $h$,",
            rf"$$R'(h) = \frac{{1 - A e^{{-h/{k}}}}}{{{k}}}.$$",
        ),
        "This slope never jumps, so there are none.",
    )


def mean_exponential(setting: Setting) -> Irrational:
    y, k = setting.y, setting.k
    total = " + ".join(f"exp({value}/{k})" for value in y)
    return Irrational(f"({total})/{len(y)}", sum(exp(value / k) for value in y) / len(y))


def losses_table(setting: Setting, loss: OfResidual) -> str:
    residuals = [Fraction(reading - setting.trial) for reading in setting.y]
    columns = table({"y_i": setting.y, "u_i": residuals, r"\text{loss}": [loss(u) for u in residuals]})
    return paragraphs(f"**The value.** At $h = {setting.trial}$:", columns)


def square(u: Fraction) -> Fraction:
    return u * u


def summarised(summary: Callable[[list[Number]], Fraction], loss: OfResidual, y: list[int]) -> Risk:
    return cache(lambda h: summary([loss(value - h) for value in y]))


def places_near(trial: Fraction) -> list[Fraction]:
    """With whole readings, the pieces of these risks can only join at multiples of a half."""
    return [trial + step * HALF for step in range(1 - 2 * REACH, 2 * REACH)]


def slope_after(risk: Risk, h: Fraction) -> tuple[Fraction, Fraction]:
    """The a and b of the slope a h + b on the half unit after `h`, from three heights."""
    left, middle, right = risk(h), risk(h + HALF / 2), risk(h + HALF)
    a = 16 * (left - 2 * middle + right)
    return a, 2 * (right - left) - a * (h + HALF / 2)


def corners_near(risk: Risk, trial: Fraction) -> list[Number]:
    def jump(h: Fraction) -> Fraction:
        before, after = (a * h + b for a, b in (slope_after(risk, h - HALF), slope_after(risk, h)))
        return after - before

    return [h for h in places_near(trial) if jump(h)]


def linear(a: Number, b: Number) -> str:
    return terms((a, "h"), (b, ""))


def at_readings(setting: Setting) -> TextMistake:
    near = members(value for value in setting.y if abs(value - setting.trial) < REACH)
    return "corners-at-readings", near, "Absolute loss has its corners at the readings. This loss is smooth at $u = 0$."


def _averaged(answer: Answer) -> tuple[str, Answer, str]:
    return common("mean-for-median", answer, "comes from the mean of the losses", hint="This $R$ takes their median.")
