from dataclasses import dataclass
from fractions import Fraction

from exercises.families.shared import mistakes
from exercises.families.shared.draw import Draw, Option
from exercises.families.shared.options import choice, order
from exercises.families.shared.parts import TextMistake, equation, expression
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import paragraphs, quotient, series, terms, tex, typed
from exercises.questions.model import Content, Part
from exercises.risk import mean

TITLE = "Deriving the best constant"
SUMMARY = "Minimise the average squared loss by calculus: plan the steps, take them, and check the result."
LEVELS = (
    "On four readings.",
    "For any readings, in symbols.",
    "In symbols, for a multiple of the squared loss, and its least value too.",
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
    (
        "equation-first",
        [FLAT, SPREAD, CHAIN, SPLIT, SOLVE, CHECK],
        "There is no derivative yet to make an equation of.",
    ),
    (
        "solved-inside-sum",
        [SPREAD, CHAIN, FLAT, SOLVE, SPLIT, CHECK],
        "You solve while the constant is still in the sum.",
    ),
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
    ("curvature-sign", HIGHEST, "At a maximum the slope is falling, so the second derivative cannot be positive."),
    ("test-undecided", UNDECIDED, "The test is silent where the second derivative is 0, not where the first is."),
]
SIGN = "The sign is reversed. By the chain rule, the derivative of the inside of the bracket is a factor."
TWO_LOST = "A factor of 2 is missing: the derivative of $u^2$ is $2u$ times that of $u$."
SUMMED_ONCE = "A term that is the same for every reading is added $n$ times by the sum. You counted it once."


@dataclass(frozen=True)
class Derivation:
    """Its formulas, in the checker's notation. Its statistics are numbers where the readings are known."""

    h: str
    y: str
    total: str
    n: str
    mean: str
    scale: Fraction
    series: dict[str, str]

    @property
    def symbols(self) -> dict[str, str]:
        return {self.h: "real", **self.series}


def make(draw: Draw) -> Content:
    story, name, y = draw.pick(READINGS), draw.option("constant"), draw.pick("yxzt")
    readings = draw.unsorted(draw.distinct(range(1, 13), 4)) if draw.level == 1 else []
    scale = Fraction(draw.pick(["1/2", "3/2", "3", "5"]) if draw.level == 3 else 1)
    if readings:
        work = Derivation(name, y, str(sum(readings)), str(len(readings)), typed(mean(readings)), scale, {})
    else:
        work = Derivation(name, y, f"sum({y}_i)", "n", f"mean({y})", scale, {y: "data"})
    h = CONSTANTS[name]
    miss = f"({h} - {y}_i)" if draw.level == 3 else f"({y}_i - {h})"
    loss, slope = terms((scale, f"{miss}^2")), terms((2 * scale, f"({h} - {y}_i)"))
    inside = "1" if draw.level == 3 else "-1"
    return {
        "text": paragraphs(
            f"{story.setting} The model predicts one constant ${h}$ for all $n$ readings ${y}_i$. Its average loss is",
            rf"$$R({h}) = \frac{{1}}{{n}}\sum_{{i=1}}^{{n}} {loss}.$$",
            "Find the best constant by calculus. "
            + ("Put the readings into your formulas." if readings else f"Type a sum as in `sum({y}_i^2)`."),
        ),
        "data": series(**{y: readings}) if readings else {},
        "headings": {y: story.y} if readings else {},
        "given": {"constant": f"${h}$", "readings": y, "scale": str(scale)},
        "figures": [],
        "parts": [
            order(draw, "steps", "Put the steps of the derivation in order.", STEPS, WRONG_ORDERS),
            *solving(work, h),
            *checking(draw, work, h),
            *([least_loss(work, h)] if draw.level == 3 else []),
        ],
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
            rf"**Solve.** The curve is flat where $R'({h}) = 0$, that is where $\sum ({h} - {y}_i) = 0$. The sum adds "
            rf"${h}$ once for each reading, so $n {h} - \sum {y}_i = 0$. The solution is the mean,",
            rf"$${h}^* = \frac{{1}}{{n}}\sum_{{i=1}}^{{n}} {y}_i = "
            + (quotient(sum(readings), len(readings)) if readings else rf"\bar {y}")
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


def scaled_wrongly(work: Derivation, unscaled: str) -> list[TextMistake]:
    """The slips in the factor in front of a derivative, which should be twice the scale."""
    factor, n = 2 * work.scale, work.n
    slips = [
        ("sign", typed(-factor), SIGN),
        ("two-lost", typed(work.scale), TWO_LOST),
        ("sum-for-mean", f"({factor} * {n})", "The factor $1/n$ is missing. It stays when you differentiate."),
        ("n-minus-one", f"({factor} * {n}/({n} - 1))", mistakes.N_MINUS_ONE),
    ]
    if work.scale != 1:
        slips.append(("factor-lost", "2", "The number in front of the square stays when you differentiate."))
    return [(id, f"{wrong}{unscaled}", feedback) for id, wrong, feedback in slips]


def solving(work: Derivation, letter: str) -> list[Part]:
    h, total, n, factor = work.h, work.total, work.n, 2 * work.scale
    gap = f"({h} - {work.mean})"
    at_0, at_1 = (f"<derivative at {h}={value}>" for value in (0, 1))
    return [
        expression(
            "derivative",
            f"Differentiate $R$ with respect to ${letter}$.",
            f"R'({letter})",
            terms((factor, gap)),
            [*scaled_wrongly(work, gap), ("constant-summed-once", f"{factor}({h} - {total})/{n}", SUMMED_ONCE)],
            work.symbols,
        ),
        equation(
            "equation",
            f"Write out the equation in ${letter}$ that the best constant must satisfy. You need not simplify it.",
            f"{n} {h} - {total} = 0",
            [
                ("constant-summed-once", f"{h} - {total} = 0", SUMMED_ONCE),
                ("sign", f"{n} {h} + {total} = 0", "A sign has slipped: each miss is a difference, not a sum."),
            ],
            work.symbols,
            follows=["<derivative> = 0"],
        ),
        expression(
            "best",
            "Solve it for the best constant.",
            f"{letter}^*",
            work.mean,
            [
                ("constant-summed-once", total, SUMMED_ONCE),
                ("sign", f"-{work.mean}", "The sign is reversed. A term changes sign when it changes sides."),
                ("two-kept", f"2 * {work.mean}", "A factor of the whole derivative cancels, as the other side is 0."),
                ("n-minus-one", f"{total}/({n} - 1)", "You divided by $n - 1$, but the sum has $n$ terms."),
            ],
            work.series,
            follows=[f"{at_0}/({at_0} - {at_1})"],
        ),
    ]


def checking(draw: Draw, work: Derivation, letter: str) -> list[Part]:
    factor = 2 * work.scale
    # A wrong second derivative may hold n, and any size of data then shows its sign.
    bend = "<second at n=3>" if work.series else "<second>"
    return [
        expression(
            "second",
            "Differentiate once more.",
            f"R''({letter})",
            str(factor),
            [*scaled_wrongly(work, ""), ("constant-summed-once", f"{factor}/{work.n}", SUMMED_ONCE)],
            work.symbols,
            follows=[f"<derivative at {work.h}=1> - <derivative at {work.h}=0>"],
        ),
        choice(
            "verdict",
            f"What is the most that this second derivative shows about ${letter}^*$?",
            draw.shuffled(VERDICTS),
            LOWEST,
            WRONG_VERDICTS,
            follows={LOWEST: f"{bend} > 0", HIGHEST: f"{bend} < 0", UNDECIDED: f"{bend} = 0"},
        ),
    ]


def least_loss(work: Derivation, letter: str) -> Part:
    y, least = work.y, f"{typed(work.scale)} var({work.y})"
    return expression(
        "least",
        "What is the average loss at the best constant? Give a formula in the readings alone.",
        f"R({letter}^*)",
        least,
        [
            ("minimiser-for-minimum", f"mean({y})", "That is the best constant itself. Put it into $R$."),
            ("slope-for-value", "0", "It is the slope that is 0 there. The loss is 0 only if all readings are equal."),
            ("factor-lost", f"var({y})", "The number in front of the square multiplies the average too."),
            ("sum-for-mean", f"n * {least}", mistakes.SUM_FOR_MEAN),
            ("n-minus-one", f"n * {least}/(n - 1)", mistakes.N_MINUS_ONE),
        ],
        work.series,
        follows=[f"({work.scale}) (var({y}) + (<best> - mean({y}))^2)"],
    )
