from fractions import Fraction
from typing import NamedTuple

from exercises.families.shared.draw import OWN_WORKING, Draw, Option
from exercises.families.shared.flat_points import flat_point
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice, order
from exercises.families.shared.parts import TextMistake, equation, expression, solution_of
from exercises.families.shared.proofs import shown
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import paragraphs, quotient, series, terms, tex, typed
from exercises.questions.model import Content, Part
from exercises.solver import mean

TITLE = "Deriving the best constant"
SUMMARY = "Minimise the average squared loss by calculus: plan the steps, take them, and check the result."
LEVELS = (
    "On four readings.",
    "For any readings, in symbols.",
    "In symbols, for a multiple of the squared loss, and its least value too.",
    "The student derives the best constant in their own lines, and checks it.",
)
CONSTANTS = {"h": "h", "a": "a", "b": "b", "theta": r"\theta"}
OPTIONS = {"constant": Option("Letter for the constant", list(CONSTANTS))}

# Each step works on what the one before it leaves, so only one order makes sense.
STEPS = SPREAD, CHAIN, FLAT, SPLIT, SOLVE, CHECK = (
    "Write the derivative of the average as an average of derivatives, one for each reading.",
    "Work out each derivative in that average by the chain rule.",
    "Use the derivative that you have worked out to write an equation.",
    "Split the sum in that equation into two sums.",
    "Simplify those two sums, and solve for the constant.",
    "Check what kind of point the solution is.",
)
WRONG_ORDERS = [
    ("equation-first", [FLAT, SPREAD, CHAIN, SPLIT, SOLVE, CHECK], "The equation needs a derivative first."),
    ("solved-inside-sum", [SPREAD, CHAIN, FLAT, SOLVE, SPLIT, CHECK], "You solve with the constant still in the sum."),
    ("checked-too-soon", [SPREAD, CHAIN, FLAT, SPLIT, CHECK, SOLVE], "You check a solution before you have one."),
]
VERDICTS = LOWEST, LOCAL, HIGHEST, UNDECIDED = (
    "It is a minimum, and no other constant does as well.",
    "It is a minimum, but a distant constant might do better.",
    "It is a maximum.",
    "The second derivative cannot tell.",
)
WRONG_VERDICTS = [
    ("local-only", LOCAL, "To reach a second dip the curve would have to change the way it bends. Does it?"),
    ("curvature-sign", HIGHEST, "At a maximum the slope is falling. Is that what your second derivative says?"),
    ("test-undecided", UNDECIDED, "The test is silent where the second derivative is 0, not where the first is."),
]
SIGN = "By the chain rule, the derivative of the inside of the bracket is a factor."


class Readings(NamedTuple):
    """In the checker's notation: numbers where the readings are known, and formulas where they are not."""

    n: str
    total: str
    mean: str
    symbols: dict[str, str]


def make(draw: Draw) -> Content:
    story, name, y = draw.pick(READINGS), draw.option("constant"), draw.pick("yxzt")
    values = draw.unsorted(draw.distinct(range(1, 13), 4)) if draw.level == 1 else []
    readings = Readings("n", f"sum({y}_i)", f"mean({y})", {y: "data"})
    if values:
        readings = Readings(str(len(values)), str(sum(values)), typed(mean(values)), {})
    scale = Fraction(draw.pick(["1/2", "3/2", "3", "5"]) if draw.level >= 3 else 1)
    h = CONSTANTS[name]
    miss, inside = (f"({h} - {y}_i)", 1) if draw.level == 3 else (f"({y}_i - {h})", -1)
    loss, slope = terms((scale, f"{miss}^2")), terms((2 * scale, f"({h} - {y}_i)"))
    derivation = derived(name, y, scale, miss.replace("\\", ""), inside)
    parts = [
        order(draw, "steps", "Put the steps of the derivation in order.", STEPS, WRONG_ORDERS),
        *calculus(draw, name, readings, scale),
        *([least_loss(h, y, scale)] if draw.level == 3 else []),
    ]
    if draw.level == OWN_WORKING:
        *_, second, verdict = parts
        second["prompt"], second["follows"] = "Work out the second derivative.", []
        parts = [derivation, second, verdict]
    return {
        "text": paragraphs(
            f"{story.setting} The model predicts one constant ${h}$ for all $n$ readings ${y}_i$. Its average loss is",
            rf"$$R({h}) = \frac{{1}}{{n}}\sum_{{i=1}}^{{n}} {loss}.$$",
            "Find the best constant by calculus. "
            + ("Use numbers for $n$ and the readings." if values else f"Type a sum as in `sum({y}_i^2)`."),
        ),
        "data": series(**{y: values}) if values else {},
        "headings": {y: story.y} if values else {},
        "given": {"constant": f"${h}$", "readings": y, "scale": str(scale)},
        "figures": [],
        "parts": parts,
        "hints": [
            f"The readings are fixed numbers, and only ${h}$ varies. Differentiate the loss of one reading first.",
            "A smooth curve is flat at its lowest point. What does that say about its derivative there?",
            f"To get ${h}$ out of a sum, ask how many times the sum adds it.",
        ],
        "solution": paragraphs(
            "**The plan.**",
            "\n".join(f"{place}. {step}" for place, step in enumerate(STEPS, start=1)),
            f"**Differentiate.** The inside of ${miss}$ has the derivative ${inside}$, so one loss has the derivative "
            f"${slope}$. Their average is",
            rf"$$R'({h}) = \frac{{1}}{{n}}\sum_{{i=1}}^{{n}} {slope}.$$",
            "**Solve.** The curve is flat where that is 0. In full:",
            shown(derivation),
            "So the solution is the mean,",
            rf"$${h}^* = \frac{{1}}{{n}}\sum_{{i=1}}^{{n}} {y}_i = "
            + (quotient(sum(values), len(values)) if values else rf"\bar {y}")
            + ".$$",
            rf"**Check.** Since $R'({h}) = {terms((2 * scale, f'({h} - {h}^*)'))}$, the second derivative is "
            f"$R''({h}) = {tex(2 * scale)}$. That is positive everywhere, so the curve bends upwards throughout, and "
            "its one flat point is its lowest.",
            f"**The least loss.** The average of $({h}^* - {y}_i)^2$ is the variance of the readings, so $R({h}^*)$ is "
            f"${tex(scale)}$ times the variance."
            if draw.level == 3
            else "",
        ),
        "solution_figures": [],
    }


def derived(h: str, y: str, scale: Fraction, miss: str, inside: int) -> Part:
    """`inside` is the derivative of `miss`."""
    total, times = f"sum({y}_i)", "" if scale == 1 else f"({scale}) " if scale.denominator > 1 else f"{scale} "
    lines = [
        f"1/n sum({terms((2 * scale * inside, miss))}) = 0  # the chain rule",
        f"sum({h} - {y}_i) = 0  # divide by the constant factor",
        f"n {h} - {total} = 0  # the constant is added once for each reading",
        f"{h} = {total}/n",
    ]
    slips = [
        common("constant-summed-once", f"{h} - {total} = 0"),
        common("sign", f"n {h} + {total} = 0", hint="Each miss is a difference, not a sum."),
    ]
    return flat_point(h, f"{times}{miss}^2", lines, {h: "real", y: "data"}, slips)


def calculus(draw: Draw, h: str, readings: Readings, scale: Fraction) -> list[Part]:
    n, total, centre, data = readings
    letter, symbols, factor, gap = CONSTANTS[h], {h: "real", **data}, 2 * scale, f"({h} - {centre})"
    wrong_factors: list[TextMistake] = [
        common("sign", typed(-factor), hint=SIGN),
        common("two-lost", typed(scale)),
        common("sum-for-mean", f"({factor} * {n})", "the factor in the slope of the total loss"),
        common("n-minus-one", f"({factor} * {n}/({n} - 1))"),
    ]
    if scale != 1:
        wrong_factors.append(("factor-lost", "2", "The number in front of the square stays when you differentiate."))

    known = [(id, f"{wrong}{gap}", feedback) for id, wrong, feedback in wrong_factors]
    known.append(common("constant-summed-once", f"{factor}({h} - {total})/{n}"))
    prompt = f"Differentiate $R$ with respect to ${letter}$."
    derivative = expression("derivative", prompt, f"R'({letter})", terms((factor, gap)), known, symbols)

    known = [
        common("constant-summed-once", f"{h} - {total} = 0"),
        common("sign", f"{n} {h} + {total} = 0", hint="Each miss is a difference, not a sum."),
    ]
    prompt = f"Write out the equation in ${letter}$ that the best constant must satisfy. You need not simplify it."
    flat = equation("equation", prompt, f"{n} {h} - {total} = 0", known, symbols, follows=["<derivative> = 0"])

    known = [
        common("constant-summed-once", total),
        common("sign", f"-{centre}", hint="A term changes sign when it changes sides."),
        ("two-kept", f"2 * {centre}", "A factor of the whole derivative cancels, as the other side is 0."),
        common("n-minus-one", f"{total}/({n} - 1)", "A mean"),
    ]
    rules = [solution_of("equation", h), solution_of("derivative", h)]
    best = expression("best", "Solve it for the best constant.", f"{letter}^*", centre, known, data, follows=rules)

    known = [*wrong_factors, common("constant-summed-once", f"{factor}/{n}")]
    prompt, rules = f"Differentiate $R'({letter})$.", [f"<derivative at {h}=1> - <derivative at {h}=0>"]
    second = expression("second", prompt, f"R''({letter})", str(factor), known, symbols, follows=rules)

    # A wrong second derivative may hold n, and any size of data then shows its sign.
    bend = "<second at n=3>" if data else "<second>"
    signs = {LOWEST: f"{bend} > 0", HIGHEST: f"{bend} < 0", UNDECIDED: f"{bend} = 0"}
    prompt = f"What is the most that this second derivative shows about ${letter}^*$?"
    verdict = choice("verdict", prompt, draw.shuffled(VERDICTS), LOWEST, WRONG_VERDICTS, follows=signs)
    return [derivative, flat, best, second, verdict]


def least_loss(letter: str, y: str, scale: Fraction) -> Part:
    least = f"{typed(scale)} var({y})"
    known = [
        common("minimiser-for-minimum", f"mean({y})", hint="Put it into $R$."),
        common("slope-for-value", "0"),
        ("factor-lost", f"var({y})", "The number in front of the square multiplies the average too."),
        common("sum-for-mean", f"n * {least}"),
        common("n-minus-one", f"n * {least}/(n - 1)"),
    ]
    prompt = "What is the average loss at the best constant? Give a formula in the readings alone."
    rule = f"({scale}) (var({y}) + (<best> - mean({y}))^2)"
    return expression("least", prompt, f"R({letter}^*)", least, known, {y: "data"}, follows=[rule])
