"""A line's gradient, example by example, and the third level of `gradient-step`."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from exercises.families.gradient_descent._descent import ALPHA, iterate, steps_of
from exercises.families.gradient_descent._vectors import Vector, move_working, stepped, stored, wrong_moves
from exercises.families.shared.content import Content, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import multi
from exercises.families.shared.parts import ListMistake, NumberMistake, number
from exercises.families.shared.stories import AMOUNTS, LineStory
from exercises.families.shared.writing import bracketed, grid, listing, paragraphs, table, terms, tex, vector
from exercises.solver import Problem, dot, mean


@dataclass(frozen=True)
class Examples:
    story: LineStory
    x: list[int]
    y: list[int]
    start: list[int]
    size: Fraction

    @classmethod
    def drawn(cls, draw: Draw, count: int = 4) -> Self:
        x, start = draw.unsorted(draw.distinct(range(1, 7), count)), [draw.pick(range(8)), draw.pick(range(1, 7))]
        y = [start[0] + start[1] * each + draw.pick(range(-6, 7)) for each in x]
        require(min(y) > 0)
        return cls(draw.settle("story", AMOUNTS), x, y, start, draw.pick(steps_of(50, 1, 3)))

    def residuals(self, w: Vector) -> list[Fraction]:
        return Problem("line", "squared", self.y, self.x).residuals(*w)

    def own_gradients(self, w: Vector) -> list[Vector]:
        return [[-2 * e, -2 * e * x] for e, x in zip(self.residuals(w), self.x, strict=True)]

    def gradient(self, w: Vector) -> Vector:
        return [mean(column) for column in zip(*self.own_gradients(w), strict=True)]

    @property
    def text(self) -> str:
        return paragraphs(
            f"{self.story.setting} The model predicts $w_0 + w_1 x$, and $R(w)$ is its average squared loss.",
            f"Gradient descent starts at ${iterate(0)} = (w_0, w_1) = {vector(self.start)}$, with the step size "
            rf"$\alpha = {tex(self.size)}$. Give vectors in that order, with the intercept first.",
        )

    @property
    def working(self) -> str:
        own = dict(zip(("-2e_i", "-2e_i x_i"), zip(*self.own_gradients(self.start), strict=True), strict=True))
        return paragraphs(
            "**The gradient.** With the residual $e_i = y_i - w_0 - w_1 x_i$, one example's squared loss has the "
            "gradient $(-2e_i, -2e_i x_i)$.",
            table({"x_i": self.x, "y_i": self.y, "e_i": self.residuals(self.start), **own}, totals=own),
            rf"Dividing the sums by {len(self.x)} gives $\nabla R = {vector(self.gradient(self.start))}$.",
        )


def smudged(draw: Draw) -> Content:
    examples = Examples.drawn(draw, 5)
    x, y, w, size = examples.x, examples.y, examples.start, examples.size
    e, gradient = examples.residuals(w), examples.gradient(w)
    after, i = stepped(w, size, gradient), draw.pick([k for k in range(4) if x[k] <= 3])
    against = [k for k in range(5) if e[k] * gradient[1] > 0]
    require(all(e) and all(gradient) and abs(dot(e, x)) > 2)
    predicted, others, fitting = y[-1] - e[-1], sum(e[:-1]), Fraction(1, 2 * (1 + x[i] ** 2))
    wrong_readings: list[NumberMistake] = [
        common("uphill", predicted - sum(e) - others),
        common("two-lost", predicted + 2 * sum(e) - others),
        ("residual-for-reading", e[-1], "That is its residual. Add the prediction."),
    ]
    own, options = examples.own_gradients(w)[i], [f"The one with $x = {each}$" for each in x]
    misjudged = "An example's own step raises the slope exactly when its residual is positive, since its $x$ is."
    wrong_fits: list[ListMistake] = [
        ("intercept-only", [w[0] + e[i], w[1]], "That line fits the example, but a step moves both parameters."),
        ("slope-only", [w[0], w[1] + e[i] / x[i]], "That line fits the example, but a step moves both parameters."),
        *wrong_moves(w, fitting, own)[:1],
    ]
    own_e = f"(<reading> - {predicted})"
    return content(
        text=[
            examples.text,
            grid([f"$x$, {examples.story.x}", f"$y$, {examples.story.y}"], zip(x, [*y[:-1], "?"], strict=True)),
            "The last reading is smudged. A log shows that one step, on all five examples, took the "
            f"intercept to ${tex(after[0])}$.",
        ],
        given={
            **{"start": stored(w), "size": size, "example": x[i]},
            **{"x": stored(x), "y": stored(y[:-1]), "intercept": after[0]},
        },
        parts=[
            number("reading", "What is the smudged reading?", "y_5", y[-1], wrong_readings),
            number(
                "slope",
                "What did that step take the slope to?",
                "w_1^{(1)}",
                after[1],
                [common("uphill", 2 * w[1] - after[1]), common("chain-factor-lost", w[1] - size * gradient[0])],
                follows=[f"{w[1]} + {2 * size / 5} ({dot(e[:-1], x[:-1])} + {x[-1]} {own_e})"],
            ),
            multi(
                "against",
                "A step from the start could use the squared loss of one example alone. Which examples would move "
                "the slope in the opposite direction to the full step?",
                options,
                [options[k] for k in against],
                [("own-step-misjudged", option, misjudged) for option in options],
            ),
            matrix(
                "fitted",
                f"Take one step from the start on the example with $x = {x[i]}$ alone. Choose its step size so that "
                "the new line passes through that example. Where does the step end?",
                iterate(1),
                stepped(w, fitting, own),
                wrong_fits,
            ),
        ],
        hints=[
            r"The intercept's partial derivative is $-\frac{2}{n} \sum e_i$. What must the residuals add up to?",
            "One example's squared loss has the gradient $-2e_i (1, x_i)$.",
            r"Write the last step with $\alpha$ left unknown, and ask for the new prediction to equal the reading.",
        ],
        solution=[
            rf"**The reading.** A step adds $\frac{{2\alpha}}{{n}} \sum e_i$ to the intercept, and it added "
            rf"${tex(after[0] - w[0])}$. So $\sum e_i = {sum(e)}$. "
            rf"The first four residuals are {listing(e[:-1])}, which "
            f"leaves ${e[-1]}$ for the last. Its prediction is {predicted}, so it is {y[-1]}.",
            examples.working,
            rf"**The slope.** It goes to ${w[1]} - {tex(size)} \cdot {bracketed(gradient[1])} = {tex(after[1])}$.",
            "**The examples' own steps.** They go the opposite way where the last column has the opposite sign to its "
            f"sum: at $x$ = {listing(x[k] for k in against)}.",
            rf"**Fitting one example.** Its step adds $2\alpha e_i (1 + x_i^2)$ to its prediction. That is $e_i$ when "
            rf"${terms((1 / fitting, ALPHA))} = 1$, which gives $${move_working(w, fitting, own)}.$$",
        ],
    )
