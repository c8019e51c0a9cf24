from fractions import Fraction

from exercises.families import mistakes
from exercises.families.draw import Draw, require
from exercises.families.lines import MODEL, SQUARED_RISK, near_a_line, readings_figure
from exercises.families.parts import expression, number
from exercises.families.stories import AMOUNTS, CHANGES
from exercises.families.writing import Number, caption, ends_within, paragraphs, series, table, terms, tex
from exercises.figures import Figure, curve
from exercises.questions.model import Content
from exercises.risk import Problem, dot, minimise, parabola

TITLE = "The loss as a parabola"
SUMMARY = "Write the average squared loss as a formula in the slope, complete the square and read off the vertex."


def make(draw: Draw) -> Content:
    story = draw.settle("story", AMOUNTS + CHANGES)
    x, y = near_a_line(draw, story, n=4, slope=draw.pick([1, 1.5, 2]))
    n, xy, xx, yy = len(x), dot(x, y), dot(x, x), dot(y, y)
    # Formulas must be exact, so every number in them is kept to a short decimal.
    require(10 * xy % xx == 0)
    problem = Problem("origin", "squared", y, x)
    a, b, c = parabola(problem)
    lowest = minimise(problem)
    (w,), risk = lowest.best[0], lowest.risk
    require(risk and ends_within(risk, 2))
    fewer = Fraction(n, n - 1)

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
                ("sum-for-mean", expanded(a * n, b * n, c * n), mistakes.SUM_FOR_MEAN),
                ("n-minus-one", expanded(a * fewer, b * fewer, c * fewer), mistakes.N_MINUS_ONE),
            ],
            symbols={"w": "real"},
        ),
        expression(
            "square",
            "Complete the square: write $R(w)$ in the form $a(w - b)^2 + c$.",
            "R(w)",
            completed(a, w, risk),
            [
                (
                    "shift-sign",
                    completed(a, -w, risk),
                    "The sign inside your bracket is reversed. Multiply it out and compare the terms in $w$.",
                ),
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
                ("sum-for-mean", completed(a * n, w, risk * n), mistakes.SUM_FOR_MEAN),
            ],
            symbols={"w": "real"},
            form="completed-square",
        ),
        number(
            "vertex",
            "At which slope is the parabola lowest?",
            "w^*",
            w,
            [
                ("vertex-sign", -w, "The sign is reversed. The lowest point is at the $w$ that makes the bracket 0."),
                ("vertex-two-lost", 2 * w, "A 2 is missing: $aw^2 + kw + c$ is lowest at $w = -k/(2a)$."),
                mistakes.minimum_for_minimiser(risk, "slope"),
            ],
        ),
        number(
            "risk",
            "How high is that lowest point?",
            "R(w^*)",
            risk,
            [
                (
                    "value-at-zero",
                    c,
                    "That is $R(0)$, where the parabola crosses the axis. Its lowest point is at $w^*$.",
                ),
                *mistakes.averaging(risk, n),
                mistakes.minimiser_for_minimum(w, "slope"),
            ],
        ),
    ]
    products = {
        "x_i^2": [u * u for u in x],
        "x_i y_i": [u * v for u, v in zip(x, y, strict=True)],
        "y_i^2": [v * v for v in y],
    }
    return {
        "text": paragraphs(f"{story.setting} {MODEL} Each slope has an average squared loss,", f"$${SQUARED_RISK}.$$"),
        "data": series(x=x, y=y),
        "headings": story.headings,
        "given": {},
        "figure": readings_figure(story, x, y),
        "parts": parts,
        "solution": paragraphs(
            "**Multiply out.** Each loss is $x_i^2 w^2 - 2 x_i y_i w + y_i^2$, so three sums are all that we need.",
            table({"x_i": x, "y_i": y, **products}, totals=products),
            rf"$$R(w) = \frac{{{expanded(xx, -2 * xy, yy)}}}{{{n}}},$$",
            f"which is ${expanded(a, b, c)}$.",
            f"**Complete the square.** Taking ${tex(a)}$ out of the first two terms leaves ${expanded(1, b / a, 0)}$, "
            f"which is ${completed(1, w, -(w**2))}$. The constant becomes "
            rf"${tex(c)} - {tex(a)} \cdot {tex(w**2)} = {tex(risk)}$:",
            f"$$R(w) = {completed(a, w, risk)}.$$",
            f"**The vertex.** The square is never negative, and is 0 only at $w^* = {tex(w)}$. What is left there is "
            f"$R(w^*) = {tex(risk)}$.",
        ),
        "solution_figure": risk_figure(problem, w, risk),
    }


def expanded(a: Number, b: Number, c: Number) -> str:
    return terms((a, "w^2"), (b, "w"), (c, ""))


def completed(a: Number, vertex: Number, height: Number) -> str:
    return terms((a, f"({terms((1, 'w'), (-vertex, ''))})^2"), (height, ""))


def risk_figure(problem: Problem, w: Fraction, risk: Fraction) -> Figure:
    a, b, c = map(float, parabola(problem))
    slopes = [float(w) + step / 16 for step in range(-16, 17)]
    return {
        "description": f"A parabola that opens upwards. It is lowest at {caption('w', w)}, where {caption('R', risk)}.",
        "x_label": "slope w",
        "y_label": "average squared loss",
        "points": [[float(w), float(risk)]],
        "curves": [curve("R(w)", [(round(t, 4), round(a * t * t + b * t + c, 3)) for t in slopes])],
        "marks": [{"label": caption("w*", w), "x": float(w)}],
    }
