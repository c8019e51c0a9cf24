from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10

from exercises.families.shared.content import Content, content
from exercises.families.shared.draw import Draw, prefer, require
from exercises.families.shared.lines import MODEL, SQUARED_RISK, near_a_line, readings_figure, sums_table
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.parts import expression, number
from exercises.families.shared.stories import AMOUNTS, CHANGES, LineStory
from exercises.families.shared.writing import (
    Number,
    caption,
    ends_within,
    equals,
    paragraphs,
    quotient,
    terms,
    tex,
)
from exercises.figures import Figure, curve
from exercises.solver import Problem, dot, minimise, parabola

TITLE = "The loss as a parabola"
SUMMARY = "Write the average squared loss as a formula in the slope, complete the square and read off the vertex."
LEVELS = (
    "The three sums are given, and the vertex is a whole number.",
    "From four readings.",
    "From five readings of both signs.",
)


def make(draw: Draw) -> Content:
    story = draw.settle("story", draw.by_level(AMOUNTS, AMOUNTS + CHANGES, CHANGES))
    slope = draw.pick(draw.by_level([2.0, 3.0, 4.0], [1, 1.5, 2], [1.5, 2.5]))
    # Formulas must be exact, so every number in them is kept to a short decimal.
    x, y = near_a_line(draw, story, draw.by_level(4, 4, 5), slope, places=draw.by_level(0, 1, 1))
    return ask(draw, story, x, y, completes_square=True)


def ask(
    draw: Draw, story: LineStory, x: Sequence[Number], y: Sequence[Number], *, completes_square: bool = False
) -> Content:
    """The square is completed only on readings that were made for it, since a formula cannot be rounded."""
    n, xy, xx, yy = len(x), dot(x, y), dot(x, x), dot(y, y)
    require(xy)
    problem = Problem("origin", "squared", y, x)
    a, b, c = parabola(problem)
    lowest = minimise(problem)
    (w,), risk = lowest.best[0], lowest.risk
    prefer(risk and ends_within(risk, 2))
    fewer, formulas = Fraction(n, n - 1), ["formula", "square"] if completes_square else ["formula"]

    parts = [
        expression(
            "formula",
            "Put in the data, and write $R(w)$ as a formula in $w$. Multiplying it out will help with the next part.",
            "R(w)",
            expanded(a, b, c),
            [
                (
                    "cross-term-two-lost",
                    expanded(a, b / 2, c),
                    "Your term in $w$ has lost its 2: $(y - wx)^2 = y^2 - 2wxy + w^2x^2$.",
                ),
                (
                    "cross-term-sign",
                    expanded(a, -b, c),
                    "Your term in $w$ has the wrong sign: squaring $y - wx$ gives $-2wxy$ in the middle.",
                ),
                (
                    "cross-term-dropped",
                    expanded(a, 0, c),
                    "You squared $y$ and $wx$ separately. The square of a difference has a third term, $-2wxy$.",
                ),
                common("sum-for-mean", expanded(a * n, b * n, c * n)),
                common("n-minus-one", expanded(a * fewer, b * fewer, c * fewer)),
            ],
            symbols={"w": "real"},
        ),
        expression(
            "square",
            "Complete the square: write $R(w)$ in the form $a(w - b)^2 + d$.",
            "R(w)",
            completed(a, w, risk),
            [
                common("shift-sign", completed(a, -w, risk), hint="Multiply out your bracket to check it."),
                (
                    "constant-kept",
                    completed(a, w, c),
                    "Your bracket brings a constant $ab^2$ of its own. Subtract it from the one that you started with.",
                ),
                (
                    "factor-not-carried",
                    completed(a, w, c - w**2),
                    "You subtracted $b^2$ from the constant. The bracket is multiplied by $a$, so subtract $ab^2$.",
                ),
                common("sum-for-mean", completed(a * n, w, risk * n)),
            ],
            symbols={"w": "real"},
            follows=["<formula>"],
            form="completed-square",
        ),
        number(
            "vertex",
            "At which slope is the parabola lowest?",
            "w^*",
            w,
            [
                ("vertex-sign", -w, "The sign is reversed. The lowest point is at the $w$ that makes the bracket 0."),
                ("vertex-two-lost", 2 * w, "A 2 is missing: $aw^2 + kw + d$ is lowest at $w = -k/(2a)$."),
                common("minimum-for-minimiser", risk),
            ],
            follows=[vertex_of(id) for id in formulas],
        ),
        number(
            "risk",
            "How high is that lowest point?",
            "R(w^*)",
            risk,
            [
                common("value-at-zero", c, "the height of the parabola", hint="Its lowest point is at $w^*$."),
                *averaging(risk, n),
                common("minimiser-for-minimum", w, "slope"),
            ],
            follows=[f"<{id} at w=[<vertex>]>" for id in formulas],
        ),
    ]
    return content(
        text=[
            f"{story.setting} {MODEL} Each slope has an average squared loss,",
            f"$${SQUARED_RISK}.$$",
            rf"Here $\sum x_i^2 = {xx}$, $\sum x_i y_i = {xy}$ and $\sum y_i^2 = {yy}$." if draw.level == 1 else "",
        ],
        data=story.columns(x, y),
        figures=[readings_figure(story, x, y)],
        parts=[part for part in parts if completes_square or part["id"] != "square"],
        hints=[
            "Multiply out one loss: $(y_i - w x_i)^2$ has a term in $w^2$, a term in $w$ and a constant.",
            "Collect like terms over all the readings, and remember to divide by $n$.",
            "To complete the square, take the coefficient of $w^2$ out of the first two terms, and halve what is then "
            "in front of $w$."
            if completes_square
            else "The parabola $aw^2 + kw + d$ is lowest where its slope, $2aw + k$, is 0.",
        ],
        solution=[
            "**Multiply out.** Each loss is $x_i^2 w^2 - 2 x_i y_i w + y_i^2$, so three sums are all that we need.",
            sums_table(x, y),
            rf"$$R(w) = \frac{{{expanded(xx, -2 * xy, yy)}}}{{{n}}},$$",
            f"which is ${expanded(a, b, c)}$.",
            by_completing(a, w, risk)
            if completes_square
            else f"**The vertex.** The slope, ${terms((2 * a, 'w'), (b, ''))}$, is 0 at $w^* = {quotient(-b, 2 * a)}$. "
            f"Putting that into the formula gives $R(w^*) {equals(risk)}$.",
        ],
        solution_figures=[risk_figure(problem, w, risk, 1 if completes_square else abs(float(w)))],
    )


def by_completing(a: Fraction, w: Fraction, risk: Fraction) -> str:
    return paragraphs(
        f"**Complete the square.** Taking ${tex(a)}$ out of the first two terms leaves ${expanded(1, -2 * w, 0)}$, "
        f"which is ${completed(1, w, -(w**2))}$. The constant becomes "
        rf"${tex(risk + a * w**2)} - {tex(a)} \cdot {tex(w**2)} = {tex(risk)}$:",
        f"$$R(w) = {completed(a, w, risk)}.$$",
        f"**The vertex.** The square is never negative, and is 0 only at $w^* = {tex(w)}$. What is left there is "
        f"$R(w^*) = {tex(risk)}$.",
    )


def expanded(a: Number, b: Number, c: Number) -> str:
    return terms((a, "w^2"), (b, "w"), (c, ""))


def completed(a: Number, vertex: Number, height: Number) -> str:
    return terms((a, f"({terms((1, 'w'), (-vertex, ''))})^2"), (height, ""))


def vertex_of(part: str) -> str:
    """Where an earlier answer's parabola is flat, from its values at three slopes."""
    left, middle, right = (f"<{part} at w=[{w}]>" for w in (-1, 0, 1))
    return f"({left} - {right})/(2 ({left} + {right} - 2 {middle}))"


def risk_figure(problem: Problem, w: Fraction, risk: Fraction, reach: float) -> Figure:
    a, b, c = map(float, parabola(problem))
    slopes, places = [float(w) + reach * step / 16 for step in range(-16, 17)], 4 - floor(log10(reach))
    return {
        "description": f"A parabola that is lowest at {caption('$w$', w)}, where {caption('$R$', risk)}.",
        "x_label": "slope $w$",
        "y_label": "average squared loss",
        "points": [[float(w), float(risk)]],
        "curves": [curve("$R(w)$", [(round(t, places), round(a * t * t + b * t + c, 3)) for t in slopes])],
        "marks": [{"label": caption("$w*$", w), "x": float(w)}],
    }
