from fractions import Fraction

from exercises.families import mistakes
from exercises.families.draw import Draw, require
from exercises.families.lines import MODEL, SQUARED_RISK, lines_figure, near_a_line, readings_figure
from exercises.families.parts import APART, NumberMistake, number
from exercises.families.stories import AMOUNTS, CHANGES
from exercises.families.writing import equals, paragraphs, quotient, rounded, series, table
from exercises.questions.model import Content
from exercises.risk import Problem, dot, mean, minimise

TITLE = "Best slope"
SUMMARY = "Fit a line through the origin under squared loss: two sums, the best slope and the loss that is left."


def make(draw: Draw) -> Content:
    story = draw.settle("story", AMOUNTS + CHANGES)
    x, y = near_a_line(draw, story, n=5, slope=draw.pick([1.2, 1.5, 1.8, 2.2, 2.5]))
    n, xy, xx, yy = len(x), dot(x, y), dot(x, x), dot(y, y)
    problem = Problem("origin", "squared", y, x)
    lowest = minimise(problem)
    (w,), risk = lowest.best[0], lowest.risk
    require(sum(x))
    # A student who carries the rounded slope on must still get the last part right.
    carried = problem.risk(rounded(w))
    require(max(carried - risk, abs(rounded(carried) - risk)) < APART / 2.01)

    wrong_slopes: list[NumberMistake] = [
        (
            "ratio-of-sums",
            Fraction(sum(y), sum(x)),
            r"You divided $\sum y_i$ by $\sum x_i$. That makes the residuals add up to 0, but turning the line moves "
            r"it most where $x$ is large, so each reading must be weighted by its $x_i$.",
        ),
        ("divided-by-y-squares", xy / yy, r"You divided by $\sum y_i^2$. The squares below the line are those of $x$."),
        ("square-of-sum", xy / sum(x) ** 2, r"You divided by $(\sum x_i)^2$. Square each $x_i$ first, and then add."),
        ("upside-down", xx / xy, "Your fraction is upside down: a slope is in units of $y$ for each unit of $x$."),
        (
            "slope-with-intercept",
            minimise(Problem("line", "squared", y, x)).best[0][1],
            "That is the slope of the best line with an intercept. This line must pass through the origin, so the "
            "means are not subtracted.",
        ),
        mistakes.minimum_for_minimiser(risk, "slope"),
    ]
    if all(x):
        ratios = mean([Fraction(b, a) for a, b in zip(x, y, strict=True)])
        feedback = "You averaged the ratios $y_i/x_i$. Under squared loss, readings far from the origin count for more."
        wrong_slopes.append(("mean-of-ratios", ratios, feedback))

    parts = [
        number(
            "sum-xy",
            "Multiply each $x_i$ by its $y_i$, and add up the products.",
            r"\sum x_i y_i",
            xy,
            [("product-of-sums", sum(x) * sum(y), "You added first and then multiplied. Multiply pair by pair first.")],
        ),
        number(
            "sum-xx",
            "Add up the squares of the $x_i$.",
            r"\sum x_i^2",
            xx,
            [
                ("square-of-sum", sum(x) ** 2, "You added first and then squared. Square each $x_i$ first."),
                ("y-for-x", yy, "Those are the squares of the $y_i$. This part asks for those of the $x_i$."),
            ],
        ),
        number("slope", "Which slope makes the average squared loss smallest?", "w^*", w, wrong_slopes),
        number(
            "risk",
            "What is the average squared loss at that slope?",
            "R(w^*)",
            risk,
            [
                *mistakes.averaging(risk, n),
                mistakes.minimiser_for_minimum(w, "slope"),
                mistakes.root_taken(risk),
                mistakes.other_loss(Problem("origin", "absolute", y, x).risk(w), "absolute", "squared"),
            ],
        ),
    ]
    products = {
        "x_i y_i": [a * b for a, b in zip(x, y, strict=True)],
        "x_i^2": [a * a for a in x],
        "y_i^2": [b * b for b in y],
    }
    return {
        "text": paragraphs(f"{story.setting} {MODEL} Its average squared loss is", f"$${SQUARED_RISK}.$$"),
        "data": series(x=x, y=y),
        "headings": story.headings,
        "given": {},
        "figure": readings_figure(story, x, y),
        "parts": parts,
        "solution": paragraphs(
            "**The sums.** Work across each reading, then add down.",
            table({"x_i": x, "y_i": y, **products}, totals=products),
            r"**The best slope.** $R$ is a parabola in $w$ that opens upwards, so it is lowest where it is flat: where "
            r"$\sum x_i (y_i - w x_i) = 0$. Solving for $w$ gives",
            rf"$$w^* = \frac{{\sum x_i y_i}}{{\sum x_i^2}} = {quotient(xy, xx)}.$$",
            "**The loss that is left.** Putting $w^*$ into the expanded square leaves",
            r"$$R(w^*) = \frac{1}{n}\left(\sum y_i^2 - \frac{(\sum x_i y_i)^2}{\sum x_i^2}\right),$$",
            "and with these sums",
            rf"$$R(w^*) = \frac{{1}}{{{n}}}\left({yy} - \frac{{{abs(xy)}^2}}{{{xx}}}\right) {equals(risk)}.$$",
        ),
        "solution_figure": lines_figure(story, x, y, w),
    }
