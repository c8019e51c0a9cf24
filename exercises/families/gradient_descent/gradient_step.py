from collections.abc import Callable
from fractions import Fraction

from exercises.families.gradient_descent._descent import iterate, steps_of
from exercises.families.gradient_descent._examples import Examples, smudged
from exercises.families.gradient_descent._vectors import (
    VECTOR_UPDATE,
    Vector,
    move_working,
    stepped,
    stored,
    times,
    wrong_moves,
)
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import ListMistake, number
from exercises.families.shared.polynomials import nonzero
from exercises.families.shared.writing import Number, equals, terms, tex, vector

TITLE = "A step with two parameters"
SUMMARY = "Work out a gradient and step against it, using all the examples or only one."
LEVELS = (
    "One step in a bowl or a trough that is given by its formula.",
    "A line's average squared loss: a full step, and a step on one example.",
    "Recover a reading from what a step did, compare the examples' own steps, and fit one of them in one step.",
)
OPTIONS = {"surface": Option("Average loss, at the introductory level", ["bowl", "trough"])}

FIND_GRADIENT = "What is the gradient of $R$ at the start?"
AT_START = rf"\nabla R({iterate(0)})"
BOTH_AT_ONCE = (
    f"The update is ${VECTOR_UPDATE}$. Work out both entries of the gradient before you change either parameter."
)


def make(draw: Draw) -> Content:
    return draw.by_level(on_a_surface, on_a_line, smudged)(draw)


def full_step(gradient: Callable[[Vector], Vector], w: Vector, size: Number) -> Part:
    after = stepped(w, size, gradient(w))
    in_turn = [after[0], w[1] - size * gradient([after[0], w[1]])[1]]
    mistakes = [*wrong_moves(w, size, gradient(w)), common("entries-in-turn", in_turn)]
    rule = f"[{w[0]} - {size} <gradient[1]>, {w[1]} - {size} <gradient[2]>]"
    return matrix("step", "Where does one step of gradient descent end?", iterate(1), after, mistakes, follows=[rule])


def on_a_surface(draw: Draw) -> Content:
    a, b, d, k = draw.pick(range(1, 5)), draw.pick(nonzero(4)), draw.pick(range(1, 5)), draw.pick(range(1, 10))
    w, size = draw.distinct(nonzero(5), 2), draw.pick(steps_of(20, 1, 4))
    wrong: list[ListMistake]
    if draw.option("surface") == "bowl":
        require(b * b < 4 * a * d)
        formula = terms((a, "w_1^2"), (b, "w_1 w_2"), (d, "w_2^2"), (k, ""))
        partials = terms((2 * a, "w_1"), (b, "w_2")), terms((b, "w_1"), (2 * d, "w_2"))
        quadratic, linear, constant = (a, b, d), (0, 0), k
        mixed = "The term with $w_1 w_2$ has a part in both partial derivatives."
        wrong = [
            ("mixed-term-lost", [2 * a * w[0], 2 * d * w[1]], mixed),
            common("two-lost", [a * w[0] + b * w[1], b * w[0] + d * w[1]]),
        ]
    else:
        inside, miss = terms((a, "w_1"), (b, "w_2"), (-k, "")), a * w[0] + b * w[1] - k
        formula, partials = f"({inside})^2", (terms((2 * a, f"({inside})")), terms((2 * b, f"({inside})")))
        quadratic, linear, constant = (a * a, 2 * a * b, b * b), (-2 * a * k, -2 * b * k), k * k
        wrong = [
            common("chain-factor-lost", [2 * miss] * 2, "from inside the bracket"),
            common("two-lost", [a * miss, b * miss]),
        ]
    p, q, r = quadratic

    def risk(at: Vector) -> Number:
        return (p * at[0] + q * at[1] + linear[0]) * at[0] + (r * at[1] + linear[1]) * at[1] + constant

    def gradient(at: Vector) -> Vector:
        return [2 * p * at[0] + q * at[1] + linear[0], q * at[0] + 2 * r * at[1] + linear[1]]

    after = stepped(w, size, gradient(w))
    require(all(gradient(w)) and risk(after) < risk(w) and all(-6 < size * slope < 6 for slope in gradient(w)))
    own = formula.replace("w_1", " (<step[1]>)").replace("w_2", " (<step[2]>)")
    wrong_risks = [
        ("loss-before-step", risk(w), "That is the average loss at the start."),
        ("drop-for-loss", risk(w) - risk(after), "That is how far the average loss fell."),
    ]
    return content(
        text=[
            f"A model has the parameters $w = (w_1, w_2)$, and the average loss $$R(w) = {formula}.$$",
            rf"Gradient descent starts at ${iterate(0)} = {vector(w)}$, with the step size $\alpha = {tex(size)}$.",
        ],
        given={"start": stored(w), "size": size},
        parts=[
            matrix("gradient", FIND_GRADIENT, AT_START, gradient(w), wrong),
            full_step(gradient, w, size),
            number(
                "risk", "What is the average loss there?", f"R({iterate(1)})", risk(after), wrong_risks, follows=[own]
            ),
        ],
        hints=[
            "The gradient lists the partial derivatives. For each, treat the other parameter as a constant.",
            BOTH_AT_ONCE,
        ],
        solution=[
            rf"**The gradient.** The partial derivatives are $\partial R / \partial w_1 = {partials[0]}$ and "
            rf"$\partial R / \partial w_2 = {partials[1]}$. At the start they give ${vector(gradient(w))}$.",
            f"**The step.** Both parameters move at once: $${iterate(1)} = {move_working(w, size, gradient(w))}.$$",
            f"**The loss.** Putting that in gives $R({iterate(1)}) {equals(risk(after))}$, down from {risk(w)}.",
        ],
    )


def on_a_line(draw: Draw) -> Content:
    examples = Examples.drawn(draw)
    w, size, i = examples.start, examples.size, draw.pick(range(len(examples.x)))
    gradient, own = examples.gradient(w), examples.own_gradients(w)[i]
    require(all(gradient) and all(own))
    wrong: list[ListMistake] = [
        common("derivative-sign", times(-1, gradient), "the prediction"),
        common("two-lost", times(Fraction(1, 2), gradient)),
        common("sum-for-mean", times(len(examples.x), gradient), "the gradient of the total loss"),
        common("chain-factor-lost", [gradient[0]] * 2),
    ]
    divided = "The loss of one example is not an average, so there is no $n$ to divide by."
    wrong_singles: list[ListMistake] = [
        *wrong_moves(w, size, own),
        ("one-example-averaged", stepped(w, size / len(examples.x), own), divided),
        (
            "run-continued",
            stepped(after := stepped(w, size, gradient), size, examples.own_gradients(after)[i]),
            "That goes on from the full step. Begin at the start again.",
        ),
    ]
    single = (
        "Go back to the start, and instead take a step on the squared loss of one example alone: the one with "
        f"$x = {examples.x[i]}$. Where does it end?"
    )
    return content(
        text=examples.text,
        data={"x": (examples.story.x, examples.x), "y": (examples.story.y, examples.y)},
        given={"start": stored(w), "size": size, "example": examples.x[i]},
        parts=[
            matrix("gradient", FIND_GRADIENT, AT_START, gradient, wrong),
            full_step(examples.gradient, w, size),
            matrix("single", single, iterate(1), stepped(w, size, own), wrong_singles),
        ],
        hints=[
            "Work out each residual $e_i$ at the start. One example's squared loss has the gradient $-2e_i (1, x_i)$.",
            "The gradient of an average is the average of the gradients.",
            BOTH_AT_ONCE,
        ],
        solution=[
            examples.working,
            f"**The full step.** $${iterate(1)} = {move_working(w, size, gradient)}.$$",
            f"**One example.** Its own gradient is in row {i + 1}, and is not divided by $n$: "
            f"$${iterate(1)} = {move_working(w, size, own)}.$$",
        ],
    )
