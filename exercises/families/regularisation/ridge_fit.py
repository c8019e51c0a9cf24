from fractions import Fraction

from exercises.families.regularisation._penalties import (
    MEAN_LOSS,
    NO_PENALTY,
    STRENGTH,
    TYPING,
    UNSCALED,
    best_slope,
    products_table,
)
from exercises.families.regularisation._ridge_backwards import backwards
from exercises.families.regularisation._several_features import two_weights
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.lines import MODEL, lines_figure, near_a_line
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import expression, number, solution_of
from exercises.families.shared.stories import AMOUNTS
from exercises.families.shared.writing import bracketed, equals, terms, tex, typed
from exercises.solver import LinearProblem, covariance, dot, fit, mean, variance

TITLE = "Ridge regression"
SUMMARY = "Minimise squared loss plus a penalty on the weights' squares, and see how the fit shrinks."
LEVELS = (
    "A line through the origin: the derivative, and the best slope for any penalty.",
    "A line whose intercept is not penalised, its limit, and two features from their matrices.",
    "From two ridge fits back to least squares, a change of units, and a penalty in matrix form.",
)

STRENGTHS = [Fraction(k, 2) for k in (1, 3, 4, 5, 6, 8, 10)]
TRENDS = NEVER_RISES, NEVER_FALLS, EITHER = "It cannot rise", "It cannot fall", "It can rise or fall"
EFFECTS = {
    r"the length $\|w^*\|$ of the best weights": (NEVER_RISES, "A dearer penalty never buys longer weights."),
    "the sum of the squares of the best weights": (NEVER_RISES, "A dearer penalty never buys longer weights."),
    "the average squared loss on the training readings": (NEVER_FALLS, "Shorter weights are paid for in fit."),
    "the least value of the loss and penalty together": (NEVER_FALLS, "No choice of weights gets cheaper."),
    "the average squared loss on new readings": (EITHER, "Some shrinking may remove noise, and more removes signal."),
    "the size of one particular weight": (EITHER, "It may take over from a related feature, whose weight shrinks."),
}


def make(draw: Draw) -> Content:
    return draw.by_level(through_the_origin, with_intercept, backwards)(draw)


def through_the_origin(draw: Draw) -> Content:
    story, n, strength = draw.settle("story", AMOUNTS), draw.settle("n", [3, 4]), draw.pick(STRENGTHS)
    x, y = near_a_line(draw, story, n, draw.pick([1.5, 2, 2.5, 3]))
    xx, xy, w = dot(x, x), dot(x, y), best_slope(x, y, "ridge", strength)

    def slope(divisor: int = n, penalty: Fraction | int = 2) -> str:
        return terms((2 * xx / divisor, "w"), (-2 * xy / divisor, ""), (penalty, r"\lambda w"))

    effect, why = trend(draw)
    parts = [
        expression(
            "slope",
            rf"Find the derivative of $R$ for these readings, in terms of $w$ and $\lambda$. {TYPING}",
            "R'(w)",
            slope(),
            [
                ("penalty-left-out", slope(penalty=0), "The penalty depends on $w$, so it has a derivative too."),
                common("two-lost", slope(penalty=1)),
                ("penalty-averaged", slope(penalty=Fraction(2, n)), "The penalty stands outside the average."),
                common("sum-for-mean", slope(divisor=1), "what the total of the losses gives"),
            ],
            {"w": "real", **STRENGTH},
        ),
        shrunk_slope("w^*", xy, xx, n, [solution_of("slope", "w")]),
        number(
            "value",
            rf"What is the best slope when $\lambda = {tex(strength)}$?",
            "w^*",
            w,
            [("lambda-unscaled", xy / (xx + strength), UNSCALED), ("penalty-left-out", xy / xx, NO_PENALTY)],
            follows=[f"<best at lambda={typed(strength)}>"],
        ),
        effect,
    ]
    return content(
        text=[
            rf"{story.setting} {MODEL} Ridge regression adds a penalty with a strength $\lambda > 0$, and minimises",
            rf"$$R(w) = {MEAN_LOSS} + \lambda w^2.$$",
        ],
        data={"x": (story.x, x), "y": (story.y, y)},
        given={"strength": strength},
        parts=parts,
        hints=[
            r"Differentiate the average and the penalty separately. You will need $\sum x_i^2$ and $\sum x_i y_i$.",
            "Set the derivative to 0, and gather the terms that have a $w$.",
        ],
        solution=[
            products_table(x, y),
            r"**The derivative** is $\frac{2}{n}\left(w \sum x_i^2 - \sum x_i y_i\right) + 2\lambda w$, so",
            f"$$R'(w) = {slope()}.$$",
            "**The best slope.** $R$ is a parabola that opens upwards, so it is lowest where that is 0:",
            f"$$w^* = {shrunk(xy, xx, n)}.$$",
            rf"At $\lambda = {tex(strength)}$ this gives $w^* {equals(w)}$, against $w {equals(xy / xx)}$ for least "
            "squares.",
            why,
        ],
        solution_figures=[lines_figure(story, x, y, w, xy / xx)],
    )


def with_intercept(draw: Draw) -> Content:
    story, n, strength = draw.settle("story", AMOUNTS), 4, draw.pick(STRENGTHS)
    x, y = near_a_line(draw, story, n, draw.pick([1.5, 2, 2.5, 3]))
    lift = draw.pick(range(7))
    y, rows = [each + lift for each in y], [[each] for each in x]
    xx, xy, x_bar, y_bar = n * variance(x), n * covariance(x, y), mean(x), mean(y)
    require(xy > xx)
    (w0, w1), (both_shrunk, _) = (
        fit(LinearProblem(rows, y, intercept=intercept, penalty="ridge", strength=strength)).best[0]
        for intercept in ("free", "penalised")
    )

    def partial(scale: Fraction = Fraction(2, n), penalty: int = 2) -> str:
        pairs = (scale * sum(x), "w_0"), (scale * dot(x, x), "w_1"), (-scale * dot(x, y), "")
        return terms(*pairs, (penalty, r"\lambda w_1"))

    weights, why, stated = two_weights(draw)
    free = "The intercept is not in the penalty, so nothing pulls it towards 0."
    parts = [
        expression(
            "partial",
            "Find the partial derivative in $w_1$ for these readings, in terms of $w_0$, $w_1$ and "
            rf"$\lambda$. {TYPING}",
            r"\frac{\partial R}{\partial w_1}",
            partial(),
            [
                ("penalty-left-out", partial(penalty=0), "The penalty depends on $w_1$, so it has a derivative too."),
                common("two-lost", partial(penalty=1)),
                common("sum-for-mean", partial(Fraction(2)), "what the total of the losses gives"),
            ],
            {"w0": "real", "w1": "real", **STRENGTH},
        ),
        shrunk_slope("w_1^*", xy, xx, n, [on_the_means(x_bar, y_bar)], shrunk(dot(x, y), dot(x, x), n)),
        number(
            "intercept",
            rf"What is the best intercept when $\lambda = {tex(strength)}$?",
            "w_0^*",
            w0,
            [
                ("intercept-shrunk", both_shrunk, free),
                ("penalty-left-out", y_bar - xy / xx * x_bar, NO_PENALTY),
                ("lambda-unscaled", y_bar - xy / (xx + strength) * x_bar, UNSCALED),
                common("intercept-sign", y_bar + w1 * x_bar),
            ],
            follows=[f"{y_bar} - {x_bar} * <best at lambda={typed(strength)}>"],
        ),
        number(
            "limit",
            rf"As $\lambda$ grows without limit, what does the prediction at $x = {max(x) + 1}$ approach?",
            r"\hat y",
            y_bar,
            [
                ("intercept-shrunk", 0, free),
                common(
                    "old-intercept", y_bar - xy / xx * x_bar, "least-squares", hint="It moves as the slope shrinks."
                ),
            ],
        ),
        weights,
    ]
    return content(
        text=[
            rf"{story.setting} The model is a line, $\hat y = w_0 + w_1 x$. Ridge regression penalises its slope, with "
            r"a strength $\lambda > 0$, and minimises",
            r"$$R(w_0, w_1) = \frac{1}{n}\sum_{i=1}^{n} (y_i - w_0 - w_1 x_i)^2 + \lambda w_1^2.$$",
        ],
        data={"x": (story.x, x), "y": (story.y, y)},
        given={"strength": strength, **stated},
        parts=parts,
        hints=[
            "The penalty has no $w_0$ in it, so the condition on $w_0$ is that of least squares.",
            r"That condition is $w_0 = \bar y - w_1 \bar x$. Put it into the other partial derivative, and solve.",
            r"With two features, the gradient of the average squared loss is $\frac{2}{n} X^T (Xw - y)$.",
        ],
        solution=[
            products_table(x, y),
            r"**The partial derivative** is $\frac{2}{n}\sum x_i (w_0 + w_1 x_i - y_i) + 2\lambda w_1$, which is",
            f"$${partial()}.$$",
            "**The best slope.** The other one is 0 where "
            rf"$w_0 = \bar y - w_1 \bar x = {terms((y_bar, ''), (-x_bar, 'w_1'))}$. $R$ is convex, so put that in and "
            "solve:",
            rf"$$w_1^* = {shrunk(xy, xx, n)}.$$",
            rf"**The intercept.** At $\lambda = {tex(strength)}$ the slope is ${tex(w1)}$, so $w_0^* = {tex(y_bar)} - "
            rf"{tex(x_bar)} \cdot {bracketed(w1)} {equals(w0)}$.",
            "**The limit.** The slope tends to 0, but the line still passes through the means. Every prediction "
            rf"approaches $\bar y = {tex(y_bar)}$.",
            why,
        ],
    )


def shrunk(top: Fraction, bottom: Fraction, n: int) -> str:
    denominator = terms((bottom, ""), (n, r"\lambda"))
    return rf"\frac{{{tex(top)}}}{{{denominator}}}"


def shrunk_slope(label: str, top: Fraction, bottom: Fraction, n: int, follows: list[str], uncentred: str = "") -> Part:
    known = [
        ("lambda-unscaled", shrunk(top, bottom, 1), UNSCALED),
        ("penalty-left-out", shrunk(top, bottom, 0), NO_PENALTY),
        common("sign", shrunk(top, bottom, -n), hint="A penalty should make the slope smaller."),
        *([common("slope-without-intercept", uncentred)] if uncentred else []),
    ]
    prompt = r"Find the best slope, as a formula in $\lambda$."
    return expression("best", prompt, label, shrunk(top, bottom, n), known, STRENGTH, follows=follows)


def on_the_means(x_bar: Fraction, y_bar: Fraction) -> str:
    """A rule: the slope at which the student's partial derivative is 0, among lines through the means."""
    level, tilted = f"<partial at w0={y_bar}; w1=0>", f"<partial at w0={y_bar - x_bar}; w1=1>"
    return f"{level}/({level} - {tilted})"


def trend(draw: Draw) -> tuple[Part, str]:
    quantity = draw.settle("quantity", list(EFFECTS))
    key, reason = EFFECTS[quantity]
    think = r"Ask what a larger $\lambda$ makes dearer, and whether that settles this quantity."
    known = [("trend-assumed" if key == EITHER else "trend-missed", each, think) for each in TRENDS if each != key]
    prompt = (
        "Another ridge model has several features, with every weight penalised. It is refitted with a larger "
        rf"$\lambda$. What happens to {quantity}?"
    )
    return choice("trend", prompt, TRENDS, key, known), rf"**A larger $\lambda$.** {key}. {reason}"
