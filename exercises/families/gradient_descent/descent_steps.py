from fractions import Fraction
from typing import NamedTuple

from exercises.families.gradient_descent._descent import (
    ITERATES,
    ORDINALS,
    SETTINGS,
    UPDATE,
    iterate,
    path,
    path_figure,
    readings,
    steps_of,
    steps_working,
    wrong_steps,
)
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import TextMistake, expression, number
from exercises.families.shared.polynomials import Polynomial, less, nonzero
from exercises.families.shared.writing import Number, bracketed, ends_within, equals, paragraphs, terms, tex
from exercises.solver import Problem, dot, parabola

TITLE = "Steps of gradient descent"
SUMMARY = "Turn a derivative into an update rule, and follow it."
LEVELS = (
    "Two steps on a parabola.",
    "Two steps on a quartic, or on the average squared loss of four readings.",
    "From readings to a formula for every step, and back from where a run ended to where it began.",
)
OPTIONS = {"risk": Option("Average loss, at the standard level", ["quartic", "data"])}

W = {"w": "real"}


class Run(NamedTuple):
    text: str
    risk: Polynomial
    start: Number
    size: Fraction
    slips: list[TextMistake]  # in the derivative
    working: str = ""
    data: dict[str, tuple[str, list[int]]] = {}


def make(draw: Draw) -> Content:
    shape = draw.by_level("parabola", draw.option("risk"), "data")
    run = {"parabola": on_parabola, "quartic": on_quartic, "data": on_data}[shape](draw)
    slope = run.risk.derivative
    places = path(slope, run.start, run.size, 2)
    require(ends_within(places[1], 1 if shape == "quartic" else 2) and all(-15 < place < 15 for place in places))
    require(run.risk(places[2]) < run.risk(places[1]) < run.risk(run.start))
    rule = update(slope, run.size)
    wrong_rules = [
        common("uphill", update(slope, -run.size).written()),
        common("step-size-lost", update(slope, 1).written()),
        common("move-for-place", (slope * -run.size).written()),
    ]
    prompt = "One step takes $w$ to a new value. Write that value as a formula in $w$ alone."
    parts = [
        expression("slope", "Differentiate the average loss.", "R'(w)", slope.written(), run.slips, W),
        expression(
            "rule", prompt, r"w_\text{new}", rule.written(), wrong_rules, W, follows=[f"w - {run.size} <slope at w=w>"]
        ),
    ]
    given = {"start": run.start, "size": run.size}
    if draw.level == 3:
        later, working, more = in_the_long_run(draw, rule, run.start)
    else:
        later, more = [step(slope, places[: t + 1], run.size) for t in (1, 2)], {}
        working = paragraphs("**The steps.** Each takes the slope afresh.", steps_working(slope, places, run.size))
    return content(
        text=[
            run.text,
            rf"{ITERATES} Here ${iterate(0)} = {tex(run.start)}$, and the step size is $\alpha = {tex(run.size)}$.",
        ],
        data=run.data,
        given=given | more,
        parts=parts + later,
        hints=[
            "The slope says which way is uphill. A step goes the other way.",
            f"The update is ${UPDATE}$.",
            "Find the $w$ that the rule leaves alone. What does a step do to the distance from it?"
            if draw.level == 3
            else f"The second step needs the slope at ${iterate(1)}$, not the slope at the start.",
        ],
        solution=[
            f"**The rule.** {run.working}$R'(w) = {slope.written()}$, so a step takes $w$ to",
            f"$$w - {tex(run.size)}({slope.written()}) = {rule.written()}.$$",
            working,
        ],
        solution_figures=[path_figure(run.risk, places)],
    )


def update(slope: Polynomial, size: Number) -> Polynomial:
    *higher, linear, constant = (slope * -size).coefficients
    return Polynomial.of(*higher, linear + 1, constant)


def on_parabola(draw: Draw) -> Run:
    a, b = draw.pick(range(1, 5)), draw.pick(nonzero(20))
    risk = Polynomial.of(a, b, b * b // (4 * a) + draw.pick(range(1, 6)))
    slips = [common("two-lost", Polynomial.of(a, b).written()), constant_kept(risk)]
    return Run(stated(draw, risk), risk, draw.pick(nonzero(6)), draw.pick(steps_of(20, 1, 8)), slips)


def on_quartic(draw: Draw) -> Run:
    b, k = draw.pick(nonzero(6)), draw.pick(nonzero(12))
    risk = Polynomial.of(1, 0, b, k, 2 * abs(k) + 3 * abs(b))  # which is never negative
    slips = [("power-lost", Polynomial.of(1, 0, b, k).written(), POWER_LOST), constant_kept(risk)]
    size = draw.pick([Fraction(1, 20), Fraction(1, 10)])
    return Run(stated(draw, risk), risk, draw.pick(nonzero(2)), size, slips)


POWER_LOST = "Differentiating a power brings it down as a factor, as well as lowering it by 1."


def stated(draw: Draw, risk: Polynomial) -> str:
    return f"{draw.settle('story', SETTINGS)} Its average loss is $R(w) = {risk.written()}$."


def constant_kept(risk: Polynomial) -> TextMistake:
    answer = f"{risk.derivative.written()} + {risk(0)}"
    return "constant-differentiated", answer, "A constant term raises the whole graph, and adds nothing to its slope."


def on_data(draw: Draw) -> Run:
    story, x, y = readings(draw, range(1, 5))
    risk = Polynomial(parabola(Problem("origin", "squared", y, x)))
    slope = risk.derivative
    slips = [
        common("derivative-sign", (slope * -1).written(), "$wx_i$"),
        common("two-lost", (slope * Fraction(1, 2)).written()),
        common("sum-for-mean", (slope * len(x)).written(), "the derivative of the total loss"),
        common("chain-factor-lost", Polynomial.of(Fraction(sum(x), 2), Fraction(-sum(y), 2)).written()),
    ]
    text = f"{story.setting} The model predicts $wx$, and $R(w)$ is its average squared loss on these readings."
    working = (
        rf"Here $\sum x_i^2 = {dot(x, x)}$ and $\sum x_i y_i = {dot(x, y)}$. The slope of the average squared loss is "
        r"$\frac{2}{n} \left( w \sum x_i^2 - \sum x_i y_i \right)$. That gives "
    )
    start, size = draw.pick(range(9)), draw.pick(steps_of(50, 1, 5))
    return Run(text, risk, start, size, slips, working, {"x": (story.x, x), "y": (story.y, y)})


def step(slope: Polynomial, places: list[Number], size: Fraction) -> Part:
    t = len(places) - 1
    here = "<first>" if t > 1 else places[0]
    rules = [f"<rule at w={here}>", f"{here} - {size} <slope at w={here}>"]
    prompt = f"Where does it stand after the {ORDINALS[t - 1]} step?"
    return number(ORDINALS[t - 1], prompt, iterate(t), places[t], wrong_steps(slope, places, size), follows=rules)


def in_the_long_run(draw: Draw, rule: Polynomial, start: Number) -> tuple[list[Part], str, dict[str, Number]]:
    """A linear rule multiplies the distance from its fixed point by a factor, which gives every step at once."""
    factor, shift = rule.coefficients
    require(Fraction(1, 5) <= factor <= Fraction(9, 10))
    best, origin = Fraction(shift, 1 - factor), draw.pick(steps_of(2, -12, 30))
    gap, end = start - best, rule(rule(origin))
    require(abs(gap) > 1 and ends_within(end, 4) and origin != start)
    wrong_formulas = [
        ("limit-left-out", f"({gap}) ({factor})^t", "That is how far it is from where it ends up. Add that place."),
        ("start-shrunk", f"{best} + {start} ({factor})^t", "What shrinks is the distance to the limit, not the start."),
        ("step-miscounted", f"{best} + ({gap}) ({factor})^(t - 1)", "Your count is one off. Try $t = 0$."),
    ]
    wrong_origins = [
        ("one-step-undone", rule(origin), "That undoes one step. There were two."),
        common("forwards-for-backwards", rule(rule(end))),
    ]
    own_factor = "(<rule at w=1> - <rule at w=0>)"
    own_best = f"(<rule at w=0>/(1 - {own_factor}))"
    parts = [
        expression(
            "every-step",
            f"Write ${iterate('t')}$ as a formula in $t$ alone. Keep its numbers exact.",
            iterate("t"),
            f"{best} + ({gap}) ({factor})^t",
            wrong_formulas,
            {"t": "integer"},
            follows=[f"{own_best} + ({start} - {own_best}) {own_factor}^t"],
        ),
        number(
            "origin",
            f"Another run, with the same step size, stands at ${tex(end)}$ after two steps. Where did it start?",
            iterate(0),
            origin,
            wrong_origins,
            follows=[f"{own_best} + ({end} - {own_best})/{own_factor}^2"],
        ),
    ]
    working = paragraphs(
        f"**Every step.** The rule leaves $w$ alone where $w = {rule.written()}$, which is at $w^* = {tex(best)}$. "
        f"Subtracting shows that each step multiplies ${less('w', best)}$ by ${tex(factor)}$. That distance starts "
        f"as ${tex(gap)}$, so",
        rf"$${iterate('t')} = {terms((best, ''), (gap, f'({tex(factor)})^t'))}.$$",
        rf"**Backwards.** Solve the rule for $w$: the place before $v$ is $({less('v', shift)})/{bracketed(factor)}$. "
        f"That takes ${tex(end)}$ back to ${tex(rule(origin))}$, and then to ${iterate(0)} {equals(origin)}$.",
    )
    return parts, working, {"end": end}
