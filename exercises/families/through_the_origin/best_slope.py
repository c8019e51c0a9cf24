from collections.abc import Sequence
from fractions import Fraction

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.lines import MODEL, SQUARED_RISK, lines_figure, near_a_line, readings_figure, sums_table
from exercises.families.shared.mistakes import averaging, common, other_loss, root_taken
from exercises.families.shared.parts import NumberMistake, number
from exercises.families.shared.stories import AMOUNTS, CHANGES, LineStory
from exercises.families.shared.writing import Number, bracketed, equals, quotient, tex
from exercises.solver import Problem, dot, mean, minimise

TITLE = "Best slope"
SUMMARY = "Fit a line through the origin under squared loss: two sums, the best slope and the loss that is left."
LEVELS = (
    "Four positive readings, and a slope that comes out evenly.",
    "Five readings, which may be negative.",
    "Six readings of both signs, and the sums are not asked for first.",
)
OPTIONS = {"readings": readings_option(4, 6)}


def make(draw: Draw) -> Content:
    story = draw.settle("story", draw.by_level(AMOUNTS, AMOUNTS + CHANGES, CHANGES))
    n = draw.readings(draw.by_level(4, 5, 6))
    x, y = near_a_line(draw, story, n, draw.pick([1.2, 1.5, 1.8, 2.2, 2.5]), draw.by_level(1, None, None))
    return ask(draw, story, x, y)


def ask(draw: Draw, story: LineStory, x: Sequence[Number], y: Sequence[Number]) -> Content:
    n, xy, xx, yy = len(x), dot(x, y), dot(x, x), dot(y, y)
    require(sum(x) and xy)
    lowest = minimise(Problem("origin", "squared", y, x))
    (w,), risk = lowest.best[0], lowest.risk

    first = sums(x, y) if draw.level < 3 else []
    parts = [
        *first,
        number(
            "slope",
            "Which slope makes the average squared loss smallest?",
            "w^*",
            w,
            [*wrong_slopes(x, y), common("minimum-for-minimiser", risk)],
            follows=["<sum-xy>/<sum-xx>"] if first else [],
        ),
        number(
            "risk",
            "What is the average squared loss at that slope?",
            "R(w^*)",
            risk,
            [
                *averaging(risk, n),
                common("minimiser-for-minimum", w, "slope"),
                root_taken(risk),
                other_loss(Problem("origin", "absolute", y, x).risk(w), "absolute", "squared"),
            ],
            follows=[
                f"({yy} - ({2 * xy}) <slope> + {xx} <slope>^2)/{n}",
                f"({yy} - <slope> {'<sum-xy>' if first else f'({xy})'})/{n}",
                *([f"({yy} - <sum-xy>^2/<sum-xx>)/{n}"] if first else []),
            ],
        ),
    ]
    return content(
        text=[f"{story.setting} {MODEL} Its average squared loss is", f"$${SQUARED_RISK}.$$"],
        data=story.columns(x, y),
        figures=[readings_figure(story, x, y)],
        parts=parts,
        hints=[
            "$R(w)$ is a parabola, so it is lowest where it is flat. Differentiate it with respect to $w$.",
            r"The derivative is 0 where $\sum x_i (y_i - w x_i) = 0$. Split that into two sums, and solve for $w$.",
            "For the loss, find each residual $y_i - w^* x_i$, square it, and average the squares.",
        ],
        solution=[
            "**The sums.** Work across each reading, then add down.",
            sums_table(x, y),
            r"**The best slope.** $R$ is a parabola in $w$ that opens upwards, so it is lowest where it is flat: where "
            r"$\sum x_i (y_i - w x_i) = 0$. Solving for $w$ gives",
            rf"$$w^* = \frac{{\sum x_i y_i}}{{\sum x_i^2}} = {quotient(xy, xx)}.$$",
            "**The loss that is left.** Putting $w^*$ into the expanded square leaves",
            r"$$R(w^*) = \frac{1}{n}\left(\sum y_i^2 - \frac{(\sum x_i y_i)^2}{\sum x_i^2}\right),$$",
            "and with these sums",
            rf"$$R(w^*) = \frac{{1}}{{{n}}}\left({tex(yy)} - \frac{{{bracketed(xy)}^2}}{{{tex(xx)}}}\right) "
            f"{equals(risk)}.$$",
        ],
        solution_figures=[lines_figure(story, x, y, w)],
    )


def sums(x: Sequence[Number], y: Sequence[Number]) -> list[Part]:
    return [
        number(
            "sum-xy",
            "Multiply each $x_i$ by its $y_i$, and add up the products.",
            r"\sum x_i y_i",
            dot(x, y),
            [common("product-of-sums", sum(x) * sum(y))],
        ),
        number(
            "sum-xx",
            "Add up the squares of the $x_i$.",
            r"\sum x_i^2",
            dot(x, x),
            [common("square-of-sum", sum(x) ** 2), common("y-for-x", dot(y, y))],
        ),
    ]


def wrong_slopes(x: Sequence[Number], y: Sequence[Number]) -> list[NumberMistake]:
    xy = dot(x, y)
    known: list[NumberMistake] = [
        common("ratio-of-sums", Fraction(sum(y), sum(x))),
        ("divided-by-y-squares", xy / dot(y, y), r"You divided by $\sum y_i^2$. The squares to divide by are of $x$."),
        common("square-of-sum", xy / sum(x) ** 2),
        common("upside-down", dot(x, x) / xy, hint="A slope is in units of $y$ per unit of $x$."),
        common("slope-with-intercept", minimise(Problem("line", "squared", y, x)).best[0][1]),
    ]
    if all(x):
        known.append(common("mean-of-ratios", mean(map(Fraction, y, x))))
    return known
