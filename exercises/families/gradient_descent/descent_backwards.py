from fractions import Fraction

from exercises.families.gradient_descent._descent import ITERATES, UPDATE, iterate, path, steps_of
from exercises.families.gradient_descent._vectors import stepped, stored, times
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import ListMistake, NumberMistake, number
from exercises.families.shared.polynomials import Polynomial, less, nonzero
from exercises.families.shared.tasks import Task, lettered, of_tasks
from exercises.families.shared.writing import Number, bracketed, ends_within, paragraphs, quotient, terms, tex, vector

TITLE = "Gradient descent, backwards"
SUMMARY = "Recover a step size, a start, a gradient or the loss itself from the log of a run."
LEVELS = (
    "A slope, a step size and a start, each from one step.",
    "A gradient with two entries, an unknown coefficient of the loss, and a start.",
    "Two runs on an unknown parabola give its minimiser, the step size and its least value.",
)

ALONE = "Each part is from the log of a different run, on an average loss $R$ of its own."
AT_NEW_POINT = "You used the slope at the end of the step. A step uses the slope where it begins."


def make(draw: Draw) -> Content:
    if draw.level == 3:
        text, tasks = two_runs(draw)
        hints = [
            "On a parabola, every step multiplies the distance from the minimiser by one and the same factor.",
            "So it multiplies the distance between two runs by that factor too.",
            r"With $R(w) = a(w - w^*)^2 + k$, the factor is $1 - 2a\alpha$.",
        ]
    else:
        makers = draw.by_level((slope_from, size_from, start_from), (gradient_from, coefficient_from, start_from))
        text, tasks = ALONE, [each(draw) for each in makers]
        hints = [f"Write down ${UPDATE}$, and fill in all that you know.", "One unknown is left. Solve for it."]
    return of_tasks([ITERATES, text], lettered(tasks), hints)


def went(size: Number, start: str, end: str) -> str:
    return rf"With $\alpha = {tex(size)}$, a step went from ${start}$ to ${end}$."


def slope_from(draw: Draw) -> Task:
    start, slope, size = draw.pick(nonzero(9)), draw.pick(nonzero(40)), draw.pick(steps_of(20, 1, 8))
    end = start - size * slope
    mistakes: list[NumberMistake] = [common("uphill", -slope), common("step-size-lost", start - end)]
    part = number(
        "slope",
        f"{went(size, tex(start), tex(end))} What is the slope of $R$ at ${start}$?",
        f"R'({start})",
        slope,
        mistakes,
    )
    solution = (
        rf"The step subtracted $\alpha R'({start}) = {tex(start - end)}$, so "
        rf"$R'({start}) = {quotient(start - end, size)}$."
    )
    return part, solution, {"start": start, "end": end, "size": size}


def gradient_from(draw: Draw) -> Task:
    start, gradient, size = draw.distinct(nonzero(9), 2), draw.distinct(nonzero(15), 2), draw.pick(steps_of(20, 1, 8))
    end, move = stepped(start, size, gradient), times(size, gradient)
    mistakes: list[ListMistake] = [common("uphill", times(-1, gradient)), common("step-size-lost", move)]
    prompt = f"{went(size, vector(start), vector(end))} What is the gradient of $R$ where it began?"
    solution = (
        rf"The step subtracted $\alpha \nabla R = {vector(move)}$. Dividing by $\alpha$ gives ${vector(gradient)}$."
    )
    part = matrix("gradient", prompt, rf"\nabla R({iterate(0)})", gradient, mistakes)
    return part, solution, {"start": stored(start), "end": stored(end), "size": size}


def parabola(draw: Draw) -> Polynomial:
    a, b = draw.pick(range(1, 4)), draw.pick(nonzero(12))
    return Polynomial.of(a, b, b * b // (4 * a) + draw.pick(range(1, 6)))


def size_from(draw: Draw) -> Task:
    risk, start, size = parabola(draw), draw.pick(nonzero(6)), draw.pick(steps_of(100, 10, 60))
    slope = risk.derivative
    end = path(slope, start, size, 1)[1]
    require(slope(start) and slope(end))
    mistakes: list[NumberMistake] = [
        common("uphill", -size),
        ("slope-at-new-point", (start - end) / slope(end), AT_NEW_POINT),
    ]
    prompt = f"On $R(w) = {risk.written()}$, a step went from ${start}$ to ${tex(end)}$. What was the step size?"
    solution = (
        rf"$R'(w) = {slope.written()}$, which is ${slope(start)}$ at the start. "
        rf"The step subtracted ${tex(start - end)}$, "
        rf"so $\alpha = {quotient(start - end, slope(start))}$."
    )
    return number("size", prompt, r"\alpha", size, mistakes), solution, {"start": start, "end": end}


def coefficient_from(draw: Draw) -> Task:
    k, b, start = draw.pick(steps_of(4, 1, 40)), draw.pick(nonzero(12)), draw.pick([-3, -2, 2, 3])
    size = draw.pick([Fraction(1, 50), Fraction(1, 20), Fraction(1, 10)])
    slope = 2 * k * start + b
    end = start - size * slope
    require(end and slope)
    mistakes: list[NumberMistake] = [
        common("uphill", (-slope - b) / (2 * start)),
        common("two-lost", 2 * k),
        ("slope-at-new-point", (slope - b) / (2 * end), AT_NEW_POINT),
    ]
    formula = terms((1, "kw^2"), (b, "w"), (draw.pick(range(10, 40)), ""))
    prompt = f"$R(w) = {formula}$ for some number $k$. {went(size, tex(start), tex(end))} What is $k$?"
    solution = (
        f"The step shows that $R'({start}) = {quotient(start - end, size)}$. The formula gives "
        f"$R'({start}) = {terms((2 * start, 'k'), (b, ''))}$, so $k = {tex(k)}$."
    )
    return number("coefficient", prompt, "k", k, mistakes), solution, {"start": start, "end": end, "size": size}


def start_from(draw: Draw) -> Task:
    risk, start, size = parabola(draw), draw.pick(steps_of(2, -24, 24)), draw.pick(steps_of(20, 1, 8))
    slope, (a, b, _) = risk.derivative, risk.coefficients
    _, end, further = path(slope, start, size, 2)
    require(2 * a * size != 1 and ends_within(end, 2))
    mistakes: list[NumberMistake] = [
        ("slope-at-new-point", end + size * slope(end), AT_NEW_POINT),
        common("forwards-for-backwards", further),
    ]
    prompt = (
        rf"On $R(w) = {risk.written()}$, with $\alpha = {tex(size)}$, a step ended at ${tex(end)}$. Where did it begin?"
    )
    rule = Polynomial.of(1 - 2 * a * size, -b * size).written()
    solution = (
        f"A step takes $w$ to $w - {tex(size)}({slope.written()}) = {rule}$. "
        f"That is ${tex(end)}$ when $w = {tex(start)}$."
    )
    return number("start", prompt, iterate(0), start, mistakes), solution, {"end": end, "size": size}


def two_runs(draw: Draw) -> tuple[str, list[Task]]:
    a, best, least = draw.pick(range(1, 5)), draw.pick(steps_of(2, -24, 24)), draw.pick(steps_of(2, 1, 60))
    size, (one, other) = draw.pick(steps_of(100, 10, 70)), draw.distinct(range(int(best) - 6, int(best) + 7), 2)
    factor, gap = 1 - 2 * a * size, one - best
    require(0 < abs(factor) < 1 and abs(gap) > 1 and other != best)
    one_end, other_end = (best + factor * (start - best) for start in (one, other))
    slope, risk = 2 * a * gap, a * gap**2 + least
    text = paragraphs(
        "The average loss $R(w)$ is a parabola whose formula is lost. Two runs had the same step size:",
        f"- the first step of one went from ${one}$ to ${tex(one_end)}$;\n"
        f"- the first step of the other went from ${other}$ to ${tex(other_end)}$.",
    )
    wrong_bests: list[NumberMistake] = [
        (
            "runs-averaged",
            (one_end + other_end) / 2,
            "That is halfway between the two runs, which need not be the minimiser.",
        ),
        (
            "factor-for-minimiser",
            factor,
            "That is the factor by which a step multiplies the distance to the minimiser.",
        ),
    ]
    wrong_sizes: list[NumberMistake] = [common("uphill", -size), common("upside-down", 1 / size)]
    wrong_risks: list[NumberMistake] = [
        (
            "tangent-for-parabola",
            risk - slope * gap,
            "That follows the tangent. The parabola flattens on the way down.",
        ),
        ("drop-for-least", risk - least, "That is how far the average loss falls. Where does that leave it?"),
        common("minimiser-for-minimum", best, "parameter"),
    ]
    parts = [
        number("best", "Which $w$ minimises $R$?", "w^*", best, wrong_bests),
        number(
            "size",
            f"The log also says that $R'({one}) = {tex(slope)}$. What was the step size?",
            r"\alpha",
            size,
            wrong_sizes,
        ),
        number(
            "least",
            f"It says too that $R({one}) = {tex(risk)}$. What is the least average loss?",
            "R(w^*)",
            least,
            wrong_risks,
            follows=[f"{risk} - ({slope / 2}) ({one} - <best>)"],
        ),
    ]
    solutions = [
        "A step multiplies each run's distance from $w^*$ by the same factor, and so also the gap between the runs. "
        f"That factor is ${quotient(one_end - other_end, one - other)}$. Solving "
        f"${tex(one_end)} - w^* = {terms((factor, f'({one} - w^*)'))}$ gives $w^* = {tex(best)}$.",
        rf"The first run's step subtracted ${tex(one - one_end)}$, so $\alpha = {quotient(one - one_end, slope)}$.",
        rf"Write $R(w) = a({less('w', best)})^2 + k$. Then $R'({one}) = 2a \cdot {bracketed(gap)} = {tex(slope)}$, so "
        rf"$a = {a}$. The least value is $k = {tex(risk)} - {a} \cdot {bracketed(gap)}^2 = {tex(least)}$.",
    ]
    givens: list[dict[str, object]] = [
        {"runs": stored([one, one_end, other, other_end])},
        {"slope": slope},
        {"risk": risk},
    ]
    return text, list(zip(parts, solutions, givens, strict=True))
