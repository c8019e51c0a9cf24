from fractions import Fraction

from exercises.families.regression import _fitting as fitting
from exercises.families.regression._lines import (
    EASY_DIVISORS,
    Line,
    best_line,
    centred,
    deviations_table,
    draw_readings,
    draw_story,
    draw_summary,
    introduced,
    lines_figure,
    through,
)
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, expression, number
from exercises.families.shared.writing import (
    Number,
    bracketed,
    ends_within,
    equals,
    quotient,
    root,
    tex,
)
from exercises.solver import dot, mean, variance

TITLE = "Swap the axes"
SUMMARY = "Fit the line that predicts x from y, see that it is not the old line turned round, and link both to r."
LEVELS = (
    "Both slopes and the means are given.",
    "Both slopes come from five readings.",
    "From the first line, the correlation and one mean.",
)

TWO_LINES = (
    r"Two lines are fitted under squared loss: $\hat y = w_0 + w_1 x$ predicts $y$ from $x$, and "
    r"$\hat x = v_0 + v_1 y$ predicts $x$ from $y$."
)
PRODUCT = r"The slopes are $r \sigma_y / \sigma_x$ and $r \sigma_x / \sigma_y$, so their product is $r^2$."
INVERTED = "You solved the first line for $x$. That line keeps the misses in $y$ small, not the misses in $x$."


def make(draw: Draw) -> Content:
    story = draw_story(draw)
    x, y = draw_readings(draw, story, 5, y_squares=(*EASY_DIVISORS, 80, 100)) if draw.level == 2 else ([], [])
    if x:
        mean_x, line, back = mean(x), best_line(x, y), best_line(y, x)
    else:
        summary = draw_summary(draw, story.direction)
        mean_x, line = Fraction(summary.mean_x), summary.line
        back = through(summary.mean_y, mean_x, summary.r**2 / line.w1)
    w1, v1, mean_y = line.w1, back.w1, line.at(mean_x)
    require(ends_within(v1, 2) and w1 != v1 and abs(w1) != 1 and mean_x != mean_y)  # the formula must be exact
    inverted: NumberMistake = ("line-inverted", 1 / w1, INVERTED)

    if draw.level == 1:
        given = {"w1": w1, "v1": v1, "mean_x": mean_x, "mean_y": mean_y}
        stated = rf"Their slopes are $w_1 = {tex(w1)}$ and $v_1 = {tex(v1)}$. The means are $\bar x = {mean_x}$ and "
        stated += rf"$\bar y = {mean_y}$."
        parts, steps = [line_part(line, back, mean_x, own_slope=False), r_part(w1, v1, own_slopes=False)], []
    elif draw.level == 2:
        given, stated, up = {}, "", centred(y)
        slope = number("slope", "What is the slope of the first line?", "w_1", w1, fitting.wrong_slopes(x, y))
        same = ("same-slope", w1, "Swapping the roles changes what you divide by.")
        swapped = swapped_part(v1, [inverted, same], f"<slope> ({variance(x) / variance(y)})")
        parts = [slope, swapped, line_part(line, back, mean_x, own_slope=True), r_part(w1, v1, own_slopes=True)]
        steps = [
            rf"**The slopes.** The means are $\bar x = {mean_x}$ and $\bar y = {mean_y}$. {deviations_table(x, y)}",
            rf"Both slopes have $\sum p_i q_i$ on top. Dividing by $\sum p_i^2$ gives $w_1 {equals(w1)}$, and dividing "
            rf"by $\sum q_i^2$ gives $v_1 = {quotient(dot(up, x), dot(up, up))}$.",
        ]
    else:
        r = summary.r
        given = {**line._asdict(), "r": r, "mean_x": mean_x}
        stated = rf"The first is $\hat y = {line.written()}$. The correlation coefficient is $r = {tex(r)}$, and the "
        stated += rf"mean of $x$ is $\bar x = {mean_x}$."
        swapped = swapped_part(
            v1, [inverted, common("r-unsquared", r / w1, hint="Each of the two slopes holds a factor $r$.")]
        )
        parts = [swapped, line_part(line, back, mean_x, own_slope=True)]
        steps = [
            f"**The slope.** {PRODUCT} So $v_1 = {quotient(r * r, w1)}$.",
            rf"**The other mean.** The first line passes through the means, so it gives $\bar y = {mean_y}$.",
        ]
    redrawn = {"$y$ from $x$": line, "$x$ from $y$": through(mean_x, mean_y, 1 / v1)}
    return content(
        text=[f"{introduced(story)} {TWO_LINES}", stated],
        data=story.columns(x, y) if x else {},
        given=given,
        parts=parts,
        hints=[
            "The second line is a new fit, with the roles of $x$ and $y$ exchanged in every formula.",
            r"Both lines pass through the point of means, $(\bar x, \bar y)$.",
            "Write each slope in terms of $r$ and the two standard deviations, and multiply them.",
        ],
        solution=[
            *steps,
            rf"**The second line** passes through the means, so $v_0 = {mean_x} - {bracketed(v1)} \cdot {mean_y} "
            rf"{equals(back.w0)}$ and $\hat x = {back.written('y')}$.",
            rf"**The correlation.** {PRODUCT} Here that is ${tex(w1 * v1)}$, and $r$ has the sign of the slopes: "
            f"$r {equals(root(w1 * v1, story.direction))}$."
            if draw.level < 3
            else "",
        ],
        solution_figures=[lines_figure(story, x, y, redrawn)] if x else [],
    )


def swapped_part(v1: Fraction, known: list[NumberMistake], *rules: str) -> Part:
    return number("swapped-slope", "What is the slope of the second line?", "v_1", v1, known, follows=rules)


def line_part(line: Line, back: Line, mean_x: Number, own_slope: bool) -> Part:
    mean_y = line.at(mean_x)
    through_means = r"This line must give $\bar x$ when $y = \bar y$."
    wrong = [
        ("line-inverted", through(mean_y, mean_x, 1 / line.w1), INVERTED),
        common("means-swapped", through(mean_x, mean_y, back.w1), hint=through_means),
        common("old-intercept", Line(line.w0, back.w1), "first line's", hint="This line has its own."),
    ]
    return expression(
        "line",
        "Write the second line's prediction as an exact formula in $y$.",
        r"\hat x",
        back.written("y"),
        [(name, answer.written("y"), feedback) for name, answer, feedback in wrong],
        {"y": "real"},
        follows=[f"{mean_x} + <swapped-slope> (y - {mean_y})"] if own_slope else [],
    )


def r_part(w1: Fraction, v1: Fraction, own_slopes: bool) -> Part:
    sign = 1 if w1 > 0 else -1
    return number(
        "r",
        "Use the two slopes to find the correlation coefficient.",
        "r",
        root(w1 * v1, sign),
        [
            common("r-sign", root(w1 * v1, -sign), hint="It has the same sign as the slopes."),
            ("r-squared-for-r", w1 * v1, "That is the product of the slopes, which holds the factor $r$ twice."),
        ],
        follows=["sign(<slope>) sqrt(<slope> <swapped-slope>)"] if own_slopes else [],
    )
