from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from exercises.families.regularisation._lasso import RISK, zeroing
from exercises.families.regularisation._lasso_backwards import backwards
from exercises.families.regularisation._penalties import TYPING, best_slope, products_table
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.lines import MODEL, near_a_line
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import expression, number, solution_of
from exercises.families.shared.sketches import sketch
from exercises.families.shared.stories import CHANGES
from exercises.families.shared.writing import equals, listing, terms, tex
from exercises.solver import LinearProblem, dot, fit, matrices

TITLE = "The lasso's threshold"
SUMMARY = "Minimise squared loss plus a penalty on a weight's size, and find when the weight is exactly 0."
LEVELS = (
    "The slope of the risk on one side of 0, the best weight, and every penalty that makes it 0.",
    "The same with no slope asked for, and a sketch of the weight against the penalty.",
    "From two fits to the threshold, readings that give a stated fit, and which of three features survive.",
)

UNRELATED = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]  # orthogonal columns, each with a mean square of 1
WRONG_WAY = r"You moved the weight away from 0. The slope of $|w|$ is the sign of $w$."


def make(draw: Draw) -> Content:
    if draw.level == 3:
        return backwards(draw)
    story, n = replace(draw.settle("story", CHANGES), inputs=range(-2, 4)), draw.settle("n", [4, 5])
    x, y = near_a_line(draw, story, n, draw.pick([1.5, 2, 2.5, 3]))
    xx, xy, sign = dot(x, x) / n, dot(x, y) / n, story.direction
    threshold = 2 * abs(xy)
    require(6 < threshold < 18 and 1 < sign * xy / xx < 3.5)
    strength = draw.pick(range(2, int(threshold) - 1))
    w, side = best_slope(x, y, "lasso", strength), "w > 0" if sign > 0 else "w < 0"

    def slope(penalty: Fraction | int = sign, factor: str = r"\lambda") -> str:
        return terms((2 * xx, "w"), (-2 * xy, ""), (penalty, factor))

    one_side = expression(
        "slope",
        rf"Find the derivative of $R$ for these readings where ${side}$, in terms of $w$ and $\lambda$. {TYPING}",
        "R'(w)",
        slope(),
        [
            ("pushed-outwards", slope(-sign), rf"Check the slope of $|w|$ where ${side}$."),
            ("ridge-for-lasso", slope(2, r"\lambda w"), "That is the slope of a penalty on $w^2$, not on $|w|$."),
            ("size-kept", slope(sign, r"\lambda w"), "The graph of $|w|$ is straight there, so its slope has no $w$."),
        ],
        {"w": "real", "lambda": "positive"},
    )
    best = number(
        "best",
        rf"What is the best slope when $\lambda = {strength}$?",
        "w^*",
        w,
        [
            ("pushed-outwards", (xy + sign * Fraction(strength, 2)) / xx, WRONG_WAY),
            common("two-lost", (xy - sign * strength) / xx),
            ("ridge-for-lasso", best_slope(x, y, "ridge", strength), "That is for a penalty on $w^2$, not on $|w|$."),
            ("threshold-unscaled", (xy - sign * Fraction(strength, 2 * n)) / xx, "Only the loss is divided by $n$."),
        ],
        follows=[solution_of("slope", "w", f"lambda={strength}")] if draw.level == 1 else [],
    )
    matching, why = match_fits(draw)
    if draw.level == 1:
        parts = [one_side, best, zeroing(threshold, n, [solution_of("slope", "lambda", "w=0")]), matching]
    else:
        parts = [best, zeroing(threshold, n, []), path(xx, xy), matching]
    return content(
        text=[rf"{story.setting} {MODEL} For a strength $\lambda > 0$, the lasso minimises", RISK],
        data={"x": (story.x, x), "y": (story.y, y)},
        given={"strength": strength},
        parts=parts,
        hints=[
            "$R$ has a corner at 0. On each side of it $|w|$ is $w$ or $-w$, and $R$ is a parabola.",
            "The best weight is never on the other side of 0 from the least-squares slope. Set the derivative on that "
            "side to 0.",
            "If the solution is not on the side that you assumed, the lowest point is the corner.",
        ],
        solution=[
            products_table(x, y),
            rf"**The derivative.** Least squares gives $w {equals(xy / xx)}$, so the best weight is 0 or has ${side}$. "
            rf"There $|w| = {terms((sign, 'w'))}$, and",
            f"$$R'(w) = {slope()}.$$",
            rf"**The best slope.** With $\lambda = {strength}$ that is 0 at $w^* {equals(w)}$, which is on the side "
            "that we assumed. $R$ is convex, so it is the lowest point.",
            rf"**Exactly 0.** That solution moves towards 0 at a steady rate, and reaches it at $\lambda = "
            rf"{tex(threshold)}$. From then on $R$ rises on both sides of its corner, so $w^* = 0$ for all "
            rf"$\lambda \ge {tex(threshold)}$.",
            why,
        ],
    )


def path(xx: Fraction, xy: Fraction) -> Part:
    sign = 1 if xy > 0 else -1
    line = f"({abs(xy)} - lambda/2)"
    return sketch(
        "path",
        r"Sketch the best slope against $\lambda$, from least squares at $\lambda = 0$.",
        f"max({line}, 0)/({sign * xx})",
        [("shrunk-past-zero", f"{line}/({sign * xx})", "A penalty can pull the weight to 0, but never through it.")],
        ["direction", "corners", "straight"],
        across=(0, 20),
        up=(-4, 4),
        x_label="$λ$",
        y_label="best slope",
        symbol="lambda",
        at=[0, 20],
    )


def match_fits(draw: Draw) -> tuple[Part, str]:
    """Three real fits to one set of readings."""
    sizes = draw.shuffled([draw.pick([2, 4]), draw.pick([10, 12, 14]), draw.pick([16, 20, 24])])
    y = matrices.apply(UNRELATED, [Fraction(size * draw.pick([1, -1]), 10) for size in sizes])
    penalties = draw.shuffled([None, "ridge", "lasso"])
    fits = [fit(LinearProblem(UNRELATED, y, penalty=each, strength=int(bool(each)))).best[0] for each in penalties]
    plain, ridge, lasso = ("ABC"[penalties.index(each)] for each in (None, "ridge", "lasso"))
    options = {pair: "{} is ridge and {} is the lasso".format(*pair) for pair in permutations("ABC", 2)}
    listed = "; ".join(f"{letter} has ({listing(w)})" for letter, w in zip("ABC", fits, strict=True))
    part = choice(
        "match",
        "A model with three unrelated features is fitted by least squares, by ridge (a penalty on the weights' "
        f"squares) and by the lasso. In some order, these are the weights: {listed}. Which is which?",
        list(options.values()),
        options[ridge, lasso],
        [
            ("ridge-as-sparse", options[lasso, ridge], "A square has no corner, so nothing holds a weight at 0."),
            ("penalty-enlarges", options[plain, lasso], "A penalty makes the weights shorter than least squares does."),
        ],
    )
    return part, (
        f"**The three fits.** {plain} has the largest weights, so it has no penalty. {ridge} shrinks them all by one "
        f"factor, as ridge does. {lasso} takes one amount off each size and stops at 0, as the lasso does."
    )
