from fractions import Fraction
from typing import NamedTuple

from exercises.families.derivations_and_proofs._proving import Solved, argued, derived, question
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import expression, number
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.proofs import Step, working
from exercises.families.shared.writing import terms, tex

TITLE = "Derive the minimiser"
SUMMARY = "Solve for the flat point of a risk in your own lines, and prove that it is the global minimum."
LEVELS = (
    "A constant, fitted to transformed readings.",
    "A slope on a feature, with weights.",
    "A slope with a penalty, and the penalty that leads to a given slope.",
)


class Feature(NamedTuple):
    """In LaTeX, which the checker reads as well."""

    itself: str
    squared: str


FEATURES = [
    Feature("x_i", "x_i^2"),
    Feature("x_i^2", "x_i^4"),
    Feature("x_i^3", "x_i^6"),
    Feature(r"\sqrt{x_i}", "x_i"),
]
SYMBOLS = {"w": "real", "x": "positive-data", "y": "data"}
PLAN = "Differentiate term by term, split the sum, and gather the terms that hold the unknown."
CANCELLED = "A factor that changes with $i$ cannot be cancelled between two sums. Leave both sums whole."


def make(draw: Draw) -> Content:
    letter = draw.by_level("h", "w", "w")
    setting, *solved = draw.by_level(constant, weighted, penalised)(draw)
    return question(
        [f"{setting} Find the ${letter}$ that makes the risk $R({letter})$ least, and show that it does."],
        [*solved, why_least(draw, letter)],
        [
            "The derivative of a sum is the sum of the derivatives. Each square needs the chain rule.",
            f"Split the sum into one sum for each term. A factor with no $i$ in it, such as ${letter}$, comes out.",
            "A slope of 0 alone does not make a minimum. What is true of $R$ everywhere?",
        ],
    )


def constant(draw: Draw) -> tuple[str, Solved, Solved]:
    (p, s), q = draw.distinct(range(2, 13), 2), draw.pick(nonzero(9))
    g = draw.pick(["y_i", "y_i^2", r"\ln(y_i)", r"\sqrt{y_i}"])
    miss, total = terms((p, g), (q, ""), (-s, "h")), terms((p, f" sum({g})"), (q, " n"))
    lines = [
        f"1/n sum(2 ({miss}) (-{s})) = 0  # the chain rule",
        f"sum({miss}) = 0  # divide by the constant factor",
        f"{total} - {s} n h = 0  # split the sum",
        f"{s} n h = {total}",
        f"h = ({total})/({s} n)",
    ]
    once = terms((p, f" sum({g})"), (q, ""))
    mistakes = [
        common("constant-summed-once", [*lines[:2], f"{wrong} = 0"])
        for wrong in (f"{total} - {s} h", f"{once} - {s} n h", f"{once} - {s} h")
    ]
    symbols, let = {"h": "real", "y": "positive-data"}, {"R(h)": f"1/n sum(({miss})^2)"}
    flat = working("flat", "", "R'(h) = 0", lines, symbols, unknowns=["h"], let=let, mistakes=mistakes)
    slips = [common("two-lost", s**2), common("chain-factor-lost", 2 * s, f"$-{s}$, each time that you use it")]
    bend = number("bend", "Find the second derivative.", "R''(h)", 2 * s**2, slips)
    solution = (
        rf"Each of the $n$ terms of $R'(h) = -\frac{{{2 * s}}}{{n}} \sum ({miss})$ has the slope $-{s}$. "
        rf"So $R''(h) = -\frac{{{2 * s}}}{{n}} \times (-{s} n) = {2 * s**2}$."
    )
    return r"The readings $y_1, \ldots, y_n$ are positive.", derived(flat, PLAN), Solved(bend, solution)


def weighted(draw: Draw) -> tuple[str, Solved, Solved]:
    p, q, (f, square) = draw.pick(range(2, 10)), draw.pick(nonzero(9)), draw.pick(FEATURES)
    target = less("y_i", q)
    miss, top, bottom = f"{target} - {p} w {f}", f"sum(k_i {f} ({target}))", f"sum(k_i {square})"
    lines = [
        f"1/n sum(2 k_i ({miss}) (-{p} {f})) = 0  # the chain rule",
        f"sum(k_i {f} ({miss})) = 0  # divide by the constant factor",
        f"{top} - {p} w {bottom} = 0  # split the sum",
        f"{p} w {bottom} = {top}",
        f"w = {top}/({p} {bottom})",
    ]
    mistakes = [
        common("chain-factor-lost", [f"1/n sum(2 k_i ({miss})) = 0"], f"$-{p} {f}$"),
        common("weights-ignored", [lines[0], f"sum({f} ({miss})) = 0"], hint="A weight cannot come out of the sum."),
        ("cancelled-sums", [*lines[:4], f"w = sum({target})/({p} sum({f}))"], CANCELLED),
    ]
    symbols, let = SYMBOLS | {"k": "positive-data"}, {"R(w)": f"1/n sum(k_i ({miss})^2)"}
    flat = working("flat", "", "R'(w) = 0", lines, symbols, unknowns=["w"], let=let, mistakes=mistakes)
    slips = [
        common("two-lost", f"{p**2}/n {bottom}"),
        common("chain-factor-lost", f"{2 * p}/n sum(k_i {f})", f"$-{p} {f}$, each time that you use it"),
        common("sum-for-mean", f"{2 * p**2} {bottom}", "the second derivative of the total"),
    ]
    bend = expression("bend", "Find the second derivative.", "R''(w)", f"{2 * p**2}/n {bottom}", slips, symbols)
    solution = (
        rf"In $R'(w) = -\frac{{{2 * p}}}{{n}} \sum k_i {f} ({miss})$, each bracket has the slope $-{p} {f}$. "
        rf"So $R''(w) = \frac{{{2 * p**2}}}{{n}} \sum k_i {square}$, which is positive."
    )
    setting = "Each of $n$ pairs $(x_i, y_i)$ has a weight $k_i$. The $x_i$ and the $k_i$ are positive."
    return setting, derived(flat, PLAN), Solved(bend, solution)


def penalised(draw: Draw) -> tuple[str, Solved, Solved]:
    p, q, (f, square) = draw.pick(range(2, 7)), draw.pick(nonzero(9)), draw.pick(FEATURES)
    miss, pull, products, squares = f"y_i - {p} w {f}", less("w", q), f"sum({f} y_i)", f"sum({square})"
    top, bottom = terms((p, f" {products}"), (q, " n lambda")), f"{p**2} {squares} + n lambda"
    lines = [
        f"1/n sum(2 ({miss}) (-{p} {f})) + 2 lambda ({pull}) = 0  # the chain rule",
        f"-{p} sum({f} ({miss})) + n lambda ({pull}) = 0  # multiply by n and halve",
        f"-{p} {products} + {p**2} w {squares} + {terms((1, 'n lambda w'), (-q, ' n lambda'))} = 0  # split the sum",
        f"w ({bottom}) = {top}",
        f"w = ({top})/({bottom})",
    ]
    unscaled = (
        r"When you multiply the equation by $n$, the penalty's term is multiplied too: $\lambda$ becomes $n \lambda$."
    )
    mistakes = [
        common("chain-factor-lost", [f"1/n sum(2 ({miss})) + 2 lambda ({pull}) = 0"], f"$-{p} {f}$"),
        common("derivative-sign", [lines[0].replace(f"(-{p} ", f"({p} ")], "$w$"),
        ("penalty-not-multiplied", [lines[0], lines[1].replace("n lambda", "lambda")], unscaled),
    ]
    symbols, let = SYMBOLS | {"lambda": "positive"}, {"R(w)": f"1/n sum(({miss})^2) + lambda ({pull})^2"}

    n, best, size = draw.pick([4, 5, 8, 10]), draw.pick(nonzero(5)), draw.pick(range(6, 21))
    strength = Fraction(draw.pick(range(1, 31)), 2)
    total = (p**2 * size * best + n * strength * (best - q)) / p
    require(best != q and total.denominator == 1)
    prompt = (
        rf"Suppose that $n = {n}$, $\sum {square} = {size}$ and $\sum {f} y_i = {total}$. "
        rf"Which $\lambda$ makes $w^* = {best}$?"
    )
    slips = [
        ("penalty-not-multiplied", n * strength, unscaled),
        ("pull-to-zero", strength * (best - q) / best, f"This penalty pulls $w$ towards ${q}$, and not towards 0."),
    ]
    solution = (
        rf"Put the numbers into the second line: ${terms((-p * total, ''), (p**2 * size * best, ''))} + "
        rf"{n} \lambda \times ({best - q}) = 0$. So $\lambda = {tex(strength)}$."
    )
    given = {"count": n, "squares": size, "products": total, "best": best, "scale": p, "towards": q}
    backwards = Solved(number("strength", prompt, r"\lambda", strength, slips), solution, given)
    flat = working("flat", "", "R'(w) = 0", lines, symbols, unknowns=["w"], let=let, mistakes=mistakes)
    return r"There are $n$ pairs $(x_i, y_i)$. The $x_i$ and $\lambda$ are positive.", derived(flat, PLAN), backwards


def why_least(draw: Draw, u: str) -> Solved:
    best = f"{u}^*"
    flat = Step("flat", f"$R'({best}) = 0$, by part (a).")
    by_slopes = [
        flat,
        Step("bend", f"$R''({u})$ is positive for every ${u}$."),
        Step("rising", "So $R'$ is strictly increasing.", ["bend"]),
        Step(
            "signs",
            f"So $R'({u})$ is negative for ${u} < {best}$, and positive for ${u} > {best}$.",
            ["flat", "rising"],
        ),
        Step("valley", f"So $R$ falls all the way to ${best}$, and rises ever after.", ["signs"]),
    ]
    by_a_square = [
        flat,
        Step("form", f"Multiplied out, $R({u}) = A {u}^2 + B {u} + C$ for some numbers $A > 0$, $B$ and $C$."),
        Step("vertex", f"So $B = -2A {best}$.", ["flat", "form"]),
        Step("square", f"Putting that in for $B$ gives $R({u}) - R({best}) = A ({u} - {best})^2$.", ["vertex"]),
        Step("valley", f"That difference is positive whenever ${u} \\ne {best}$.", ["square"]),
    ]
    end = Step("end", f"Hence every other ${u}$ has a larger risk than ${best}$.", ["valley"])
    distractors = [
        ("flat-as-least", "Wherever a derivative is 0, the function is least.", "A hilltop is flat too."),
        (
            "local-as-global",
            "Any function that is flat and bends upwards at a point has its global minimum there.",
            "That makes a local minimum. Another valley could be deeper.",
        ),
        common("slope-for-value", f"So $R({best}) = 0$, and no risk is below 0.", hint="The risk need not be."),
    ]
    claim = f"Call the solution of part (a) ${best}$. Prove that it is the only global minimiser."
    return argued(draw, claim, [*draw.pick([by_slopes, by_a_square]), end], distractors)
