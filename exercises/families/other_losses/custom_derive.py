from dataclasses import dataclass
from fractions import Fraction
from math import gcd

from exercises.families.other_losses._constants import RISK
from exercises.families.other_losses._scales import PLAIN, SCALES, Scale
from exercises.families.shared.constants import MODEL
from exercises.families.shared.draw import OWN_WORKING, Draw, Option, require
from exercises.families.shared.flat_points import flat_point
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import (
    NumberMistake,
    Rule,
    TextMistake,
    equation,
    expression,
    for_other_forms,
    number,
)
from exercises.families.shared.proofs import shown
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import equals, paragraphs, series, terms
from exercises.questions.model import Content, Part
from exercises.solver import mean

TITLE = "Minimise a new loss"
SUMMARY = "Differentiate a loss that is new to you, set the slope of its average to zero and solve for the constant."
LEVELS = (
    "Squared loss with a penalty whose size is a number.",
    "A loss on logarithms, reciprocals or squares, or a penalty whose size is a letter.",
    "A change of scale and a penalty together.",
    "Any of these, and the student derives the best constant in their own lines.",
)
OPTIONS = {
    "scale": Option("What the loss compares", ["readings", *SCALES]),
    "losses": Option("Number of different losses", ["many", "few"]),  # the few are those of 0.1.0
}
MULTIPLES = [(p, q) for p in range(1, 8) for q in range(1, 8) if gcd(p, q) == 1]

SUM, MEAN = r"\sum_{i=1}^{n}", r"\frac{1}{n}\sum_{i=1}^{n}"
ONCE = "is in every one of the $n$ losses, so the sum holds it $n$ times."
DROPPED = "You left out the last term of the loss. It depends on $h$, so it counts."
INNER_SIGN = "The term in $h$ is subtracted inside the first square, so the chain rule brings a minus sign there."


@dataclass(frozen=True)
class Loss:
    """(p g(y) - q g(h))² + λ g(h)², for a scale g. `penalty` is λ as it is written, or empty."""

    scale: Scale
    penalty: str
    p: int
    q: int

    def times(self, multiple: int, argument: str) -> str:
        value = self.scale.of(argument)
        return value.replace("{1}", f"{{{multiple}}}") if "{1}" in value else terms((multiple, value))

    def miss(self, y: str) -> str:
        return f"{self.times(self.p, y)} - {self.times(self.q, 'h')}"

    def written(self, y: str) -> str:
        return rf"\left({self.miss(y)}\right)^2" + (f" + {self.penalty} {self.scale.square}" if self.penalty else "")

    def target(self, y: str) -> str:
        """The term in a reading once like terms are collected."""
        return self.times(self.p * self.q, y)

    @property
    def factor(self) -> str:
        """What multiplies g(h) once like terms are collected."""
        if self.penalty == r"\lambda":
            return f"({self.q**2} + {self.penalty})"
        return "" if (size := self.q**2 + int(self.penalty or 0)) == 1 else str(size)

    @property
    def pull(self) -> str:
        return f"{self.factor} {self.scale.of('h')}".strip()

    @property
    def penalised_once(self) -> str:
        """What multiplies g(h) in the sum, if the penalty is added only once."""
        return f"({terms((self.q**2, 'n'))} + {self.penalty})"

    @property
    def share(self) -> str:
        """What multiplies the sum of the g(y_i) to give g(h)."""
        top, bottom = self.p * self.q, self.factor
        if self.penalty != r"\lambda":
            top, size = Fraction(top, int(bottom or 1)).as_integer_ratio()
            bottom = "" if size == 1 else str(size)
        return rf"\frac{{{top}}}{{{bottom} n}}"

    @property
    def chain(self) -> str:
        return "" if self.scale is PLAIN else rf"\left({self.scale.derivative}\right)"

    @property
    def best(self) -> str:
        return self.scale.back(f"{self.share}{SUM} {self.scale.of('y_i')}")

    def symbols(self, **others: str) -> dict[str, str]:
        return others | ({"lambda": "positive"} if self.penalty == r"\lambda" else {})


def make(draw: Draw) -> Content:
    story = draw.settle("story", READINGS)
    every = OPTIONS["scale"].values
    name = draw.option("scale", draw.by_level(["readings"], every, list(SCALES), every))
    is_varied = draw.option("losses", ["many"]) == "many"
    scale, size = SCALES.get(name, PLAIN), draw.pick(range(2, 10 if is_varied else 5))
    p, q = draw.pick(MULTIPLES) if is_varied else (1, 1)
    is_penalised = scale is PLAIN or (draw.pick([False, True]) if draw.level == OWN_WORKING else draw.level == 3)
    loss = Loss(scale, draw.by_level(str(size), r"\lambda") if is_penalised else "", p, q)
    y = draw.unsorted(draw.distinct([1, 2, 4, 5, 8, 10], 4))
    n, size = len(y), size if is_penalised else 0
    share = Fraction(p * q, n * (q**2 + size))
    best = scale.undone(y, share)
    require(not is_varied or 0.2 < float(best) < 100)
    setting = rf", with $\lambda = {size}$" if loss.symbols() else ""
    fixed = r", and so is the fixed number $\lambda$" if setting else ""

    known: list[NumberMistake] = [
        common("plain-mean", mean(y)),
        common("sum-for-mean", scale.undone(y, share * n), "what a total gives"),
    ]
    if scale is not PLAIN:
        known.append(common("not-undone", scale.total(y, share), f"${scale.of('h')}$"))
    if is_penalised:
        known.append(("penalty-once", scale.undone(y, Fraction(p * q, n * q**2 + size)), f"The last term {ONCE}"))
    rule = (
        f"<{'working' if draw.level == OWN_WORKING else 'formula'} at y={y}{f'; lambda=[{size}]' if setting else ''}>"
    )
    prompt = f"Work out $h^*$ for the readings in the table{setting}."
    value = number("value", prompt, "h^*", best, known, follows=[rule])
    derivation = derived(loss)
    steps = [derivation] if draw.level == OWN_WORKING else [derivative(loss), level_slope(loss), solved(loss)]
    return {
        "text": paragraphs(
            f"{story.setting} {MODEL} Its loss on one reading $y$ is",
            f"$$L(y, h) = {loss.written('y')}.$$",
            f"The readings and $h$ are positive{fixed}. "
            f"The average loss is ${RISK}$. Use the table only in the last part: until then, work with any readings "
            r"$y_1, \dots, y_n$.",
        ),
        "data": series(y=y),
        "headings": {"y": story.y},
        "given": {"lambda": str(size)} if setting else {},
        "figures": [],
        "parts": [*steps, value],
        "hints": [
            "Treat $y$ as fixed. By the chain rule, the derivative of $u^2$ is $2u$ times the derivative of $u$.",
            "$R'(h)$ is the average of the derivatives of the losses. A factor that is never 0 can be divided out.",
            "Split the sum. A term with no $i$ in it is added $n$ times. Then get the term in $h$ alone on one side.",
        ],
        "solution": paragraphs(
            "**Differentiate** by the chain rule, and collect like terms:",
            rf"$$\frac{{dL}}{{dh}} = 2\left({loss.pull} - {loss.target('y')}\right){loss.chain}.$$",
            "**Set the average to 0**, and solve. In full:",
            shown(derivation),
            "So",
            f"$$h^* = {loss.best}.$$",
            "The slope is negative before this point and positive after it, so it is the minimum."
            + ("" if is_penalised or p != q else f" It is called the {scale.name}."),
            rf"**On the data{setting}.** Here ${MEAN} {scale.of('y_i')} {equals(scale.total(y, Fraction(1, n)), 4)}$. "
            f"So $h^* {equals(best)}$.",
        ),
        "solution_figures": [],
    }


def derived(loss: Loss) -> Part:
    scale, g = loss.scale, loss.scale.of("h")
    of_penalty = f" + {2 * int(loss.penalty)} {g}" if loss.penalty.isdigit() else loss.penalty and rf" + 2 \lambda {g}"
    total = f"sum({scale.of('y_i')})"
    lines = [
        f"1/n sum((-{2 * loss.q} ({loss.miss('y_i')}){of_penalty}) {loss.chain}) = 0  # the chain rule",
        f"sum({loss.pull} - {loss.target('y_i')}) = 0  # collect, and divide by what is never 0",
        f"n ({loss.pull}) = {terms((loss.p * loss.q, total))}  # the first term is added once for each reading",
        f"{g} = {loss.share} {total}",
        *([] if scale is PLAIN else [f"h = {scale.back(f'{loss.share} {total}')}  # undo the change of scale"]),
    ]
    symbols = loss.symbols(y="positive-data", h="positive")
    return flat_point("h", loss.written("y_i"), lines, symbols, wrong_equations(loss))


def derivative(loss: Loss) -> Part:
    scale = loss.scale
    bracket, chain = f"({loss.pull} - {loss.target('y')})", loss.chain
    known: list[TextMistake] = [
        common("sign", f"-2 {bracket} {chain}", hint="The term in $h$ is subtracted inside the square."),
        common("two-lost", f"{bracket} {chain}"),
    ]
    if scale is not PLAIN:
        known += [
            common("chain-factor-lost", f"{two} {bracket}", f"from the derivative of ${scale.of('h')}$")
            for two in (2, -2)
        ]
    if loss.penalty:
        miss, penalty = f"{loss.q} ({loss.miss('y')})", f"{loss.penalty} ({scale.of('h')})"
        known.append(("penalty-dropped", f"-2 ({miss}) {chain}", DROPPED))
        known.append(("inner-sign-lost", f"2 ({miss} + {penalty}) {chain}", INNER_SIGN))
    prompt, symbols = "Differentiate $L(y, h)$ with respect to $h$.", loss.symbols(y="positive", h="positive")
    return expression("derivative", prompt, r"\frac{dL}{dh}", f"2 {bracket} {chain}", known, symbols)


def wrong_equations(loss: Loss) -> list[TextMistake]:
    g, total = loss.scale.of("h"), f"sum({loss.target('y_i')})"
    known: list[TextMistake] = [
        common("constant-once", f"{loss.pull} = {total}", "The term in $h$"),
        common("plain-mean", "n h = sum(y_i)", "leads to"),
    ]
    if loss.penalty:
        known.append(("penalty-once", f"{loss.penalised_once} ({g}) = {total}", f"The last term {ONCE}"))
    return known


def level_slope(loss: Loss) -> Part:
    known = wrong_equations(loss)
    prompt = "Write out the equation $R'(h) = 0$, with a sum over the readings $y_i$. You need not simplify it."
    key, symbols = f"sum({loss.pull} - {loss.target('y_i')}) = 0", loss.symbols(y="positive-data", h="positive")
    return equation("equation", prompt, key, known, symbols, follows=["sum(<derivative at y=y_i>) = 0"])


def solved(loss: Loss) -> Part:
    scale, factor = loss.scale, loss.factor or "1"
    total = f"sum({loss.target('y_i')})"
    known: list[TextMistake] = [
        common("plain-mean", "mean(y)"),
        common("constant-once", scale.back(f"{total}/{factor}"), "The term in $h$"),
    ]
    if scale is not PLAIN:
        known.append(common("not-undone", f"{total}/({factor} n)", f"${scale.of('h')}$"))
    if loss.penalty:
        known.append(("penalty-once", scale.back(f"{total}/{loss.penalised_once}"), f"The last term {ONCE}"))
    prompt = "Solve that equation for the best constant, as a formula for any readings."
    factored = [for_other_forms(scale.solving("equation", power)) for power in scale.powers]
    rules: list[Rule] = [scale.solving("equation", 0), *factored]
    return expression("formula", prompt, "h^*", loss.best, known, loss.symbols(y="positive-data"), follows=rules)
