import json
from dataclasses import dataclass
from typing import cast

from exercises.families.regression import _fitting as fitting
from exercises.families.regression._derivation import derivation
from exercises.families.regression._flat_point import NO_LOWER, no_saddle, proof
from exercises.families.regression._lines import best_line, draw_readings, draw_story, introduced
from exercises.families.shared.draw import OWN_WORKING, Draw, Option, require
from exercises.families.shared.mistakes import common, suspected
from exercises.families.shared.parts import TextMistake, equation, expression, number, solution_of
from exercises.families.shared.proofs import shown
from exercises.families.shared.writing import ends_within, equals, paragraphs, series, terms
from exercises.questions.model import Content, Part
from exercises.solver import dot, mean

TITLE = "The normal equations"
SUMMARY = "Derive the best intercept and slope from the two partial derivatives, and show that they give a minimum."
LEVELS = (
    "With three readings.",
    "For any data, in symbols, and at times with half the squared loss.",
    "In symbols, with a penalty that pulls the slope towards a number.",
    "The student derives both in their own lines, at times with half the loss or a penalty.",
)
OPTIONS = {
    "letters": Option("Intercept and slope", ["w_0, w_1", "a, b", "b, a", "b, w", "a_0, a_1", "b_0, b_1", "p, q"])
}

MISS = "(y_i - w_0 - w_1 x_i)"
PENALTY_LOST = "You have left out the penalty, which depends on $w_1$."


@dataclass(frozen=True)
class Setting:
    """Writes formulas for the readings `x` and `y`, or for any data if there are none."""

    x: list[int]
    y: list[int]
    halved: bool
    penalised: bool
    target: int  # of the penalty

    @property
    def excess(self) -> str:
        return f"({terms((1, 'w_1'), (-self.target, ''))})" if self.target else "w_1"

    @property
    def n(self) -> str:
        return str(len(self.x) or "n")

    def total(self, term: str) -> str:
        if not self.x:
            return f"sum({term})"
        if "w" not in term:
            sums = {"x_i": [self.x], "y_i": [self.y], "x_i^2": [self.x, self.x], "x_i y_i": [self.x, self.y]}
            return str(dot(*sums[term]))
        template = term.replace("w_1 x_i", "{0} w_1").replace("x_i", "{0}").replace("y_i", "{1}")
        each = map(template.format, self.x, self.y)
        return f"({' + '.join(each)})"

    def penalty(self, term: str) -> str:
        return f" + {term}" if self.penalised else ""

    def pull(self, term: str) -> str:
        """What the penalty's target adds to the right-hand side."""
        return f" {'+' if self.target > 0 else '-'} {terms((abs(self.target), term))}" if self.target else ""

    def symbols(self, *parameters: str) -> dict[str, str]:
        data = {} if self.x else {"x": "data", "y": "data"}
        return dict.fromkeys(parameters, "real") | data | ({"lambda": "positive"} if self.penalised else {})


def make(draw: Draw) -> Content:
    story = draw_story(draw)
    x, y = draw_readings(draw, story, 3, (2, 6, 8, 14), range(8, 40)) if draw.level == 1 else ([], [])
    halved = draw.level in (2, OWN_WORKING) and draw.pick([False, True])
    penalised = draw.pick([False, True]) if draw.level == OWN_WORKING else draw.level == 3
    at = Setting(x, y, halved, penalised, story.direction * draw.pick(range(4)) if penalised else 0)
    parts = [risk(at), partial(at, 0), partial(at, 1), second_equation(at), intercept(at), slope(at), no_saddle(draw)]
    parts += [proof(draw)] if draw.level == 2 else []
    letters = draw.option("letters", ["w_0, w_1"] if x else ()).split(", ")
    workings = derivation(*letters, halved=halved, target=at.target if penalised else None)
    content: Content = {
        "text": paragraphs(
            rf"{introduced(story)} The model is $\hat y = w_0 + w_1 x$, and $R(w_0, w_1)$ is "
            f"{'**half** ' * halved}its average squared loss"
            + (
                rf", plus a penalty $\lambda {at.excess}^2$ outside the average, with $\lambda > 0$."
                if at.penalised
                else "."
            ),
            "Put in the readings, and keep every formula exact."
            if x
            else r"There are $n$ readings $(x_i, y_i)$, with means $\bar x$ and $\bar y$. The $x_i$ are not all equal.",
        ),
        "data": series(x=x, y=y) if x else {},
        "headings": story.headings if x else {},
        "given": {"intercept": "w_0", "slope": "w_1", "share": "1/2" if halved else "1"}
        | ({"target": str(at.target)} if at.penalised else {}),
        "figures": [],
        "parts": [*workings, parts[-1]] if draw.level == OWN_WORKING else parts,
        "hints": [
            "For a partial derivative, hold the other parameter fixed and use the chain rule on each square.",
            "Split each sum term by term. A constant that is added up $n$ times gives $n$ times itself.",
            "Put your formula for $w_0$ into the equation for $w_1$, and collect the terms in $w_1$ on one side.",
        ],
        "solution": solution(at, *map(shown, workings)),
        "solution_figures": [],
    }
    return renamed(content, *letters)


def renamed(content: Content, intercept: str, slope: str) -> Content:
    return cast(Content, json.loads(json.dumps(content).replace("w_0", intercept).replace("w_1", slope)))


def risk(at: Setting) -> Part:
    squares, penalty = at.total(f"{MISS}^2"), at.penalty(f"lambda {at.excess}^2")
    share = "(1/2) " * at.halved
    known: list[TextMistake] = [
        common("sum-for-mean", f"{share}{squares}{penalty}"),
        common("n-minus-one", f"{share}{squares}/({at.n} - 1){penalty}"),
        common(
            "bracket-lost",
            f"{share}{at.total('(y_i - w_0 + w_1 x_i)^2')}/{at.n}{penalty}",
            hint="The minus sign reaches $w_1 x_i$ too.",
        ),
    ]
    if at.halved:
        known.append(("half-lost", f"{squares}/{at.n}", "That is the whole average. Here $R$ is half of it."))
    if penalty:
        known.append(("penalty-lost", f"{squares}/{at.n}", PENALTY_LOST))
    key, symbols = f"{share}{squares}/{at.n}{penalty}", at.symbols("w_0", "w_1")
    return expression("risk", "Write $R$ as a formula in $w_0$ and $w_1$.", "R(w_0, w_1)", key, known, symbols)


def partial(at: Setting, index: int) -> Part:
    w, n, misses = f"w_{index}", at.n, at.total(f"x_i {MISS}" if index else MISS)
    factor, penalty = 1 if at.halved else 2, at.penalty(f"2 lambda {at.excess}") if index else ""
    of_loss = f"-({factor}/{n}) {misses}"
    known: list[TextMistake] = [
        common("derivative-sign", f"-({of_loss}){penalty}", f"${w}$"),
        common("two-lost", f"{of_loss}/2{penalty}"),
        common("sum-for-mean", f"-{factor} {misses}{penalty}", "the slope of the total loss"),
    ]
    if index:
        known.append(common("inner-factor-lost", f"-({factor}/{n}) {at.total(MISS)}{penalty}"))
    if at.halved:
        known.append(("half-lost", f"-(2/{n}) {misses}", "You have lost the half in front of the average."))
    if penalty:
        known.append(("penalty-lost", of_loss, PENALTY_LOST))
        known.append(common("two-lost", f"{of_loss} + lambda {at.excess}", hint="The penalty is a square too."))
    return expression(
        f"partial-{index}",
        f"Differentiate $R$ with respect to ${w}$.",
        rf"\partial R / \partial {w}",
        f"{of_loss}{penalty}",
        known,
        at.symbols("w_0", "w_1"),
        follows=[f"(<risk at {w}={w} + 1> - <risk at {w}={w} - 1>)/2"],  # exact for a quadratic
    )


def second_equation(at: Setting) -> Part:
    x, y, xx, xy = map(at.total, ["x_i", "y_i", "x_i^2", "x_i y_i"])
    penalty, pull = at.penalty("n lambda w_1"), at.pull(" n lambda")
    return equation(
        "equation",
        r"Set $\partial R / \partial w_1$ to 0, and expand it into separate terms. Keep both parameters.",
        f"{x} w_0 + {xx} w_1{penalty} = {xy}{pull}",
        [
            common("inner-factor-lost", f"{at.n} w_0 + {x} w_1{penalty} = {y}{pull}"),
            suspected("bracket-lost", f"{x} w_0 - {xx} w_1{penalty} = {xy}{pull}", "Check the sign of $x_i^2$."),
            *([("penalty-lost", f"{x} w_0 + {xx} w_1 = {xy}", PENALTY_LOST)] if penalty else []),
        ],
        at.symbols("w_0", "w_1"),
        follows=["<partial-1> = 0"],
        form="expanded",
    )


def intercept(at: Setting) -> Part:
    x, y = (mean(at.x), mean(at.y)) if at.x else ("xbar", "ybar")
    return expression(
        "intercept",
        r"Set $\partial R / \partial w_0$ to 0, and solve for $w_0$ in terms of $w_1$.",
        "w_0",
        f"{y} - {x} w_1",
        [
            common("intercept-sign", f"{y} + {x} w_1"),
            common("constant-summed-once", f"{at.n} ({y} - {x} w_1)", "$w_0$", hint="That gives $n w_0$."),
        ],
        at.symbols("w_1"),
        follows=[solution_of("partial-0", "w_0")],
    )


def slope(at: Setting) -> Part:
    prompt = "Solve the two equations together for the best slope."
    rules = [crossing("equation"), crossing("partial-1")]
    if at.x:
        key = best_line(at.x, at.y).w1
        require(ends_within(key, 2))
        return number("slope", prompt, "w_1^*", key, fitting.wrong_slopes(at.x, at.y), follows=rules)
    products, squares = "sum((x_i - xbar) (y_i - ybar))", "sum((x_i - xbar)^2)"

    def ratio(top: str, bottom: str, weight: str = " n lambda") -> str:
        return f"({top}{at.pull(weight)})/({bottom}{at.penalty(weight)})"

    known: list[TextMistake] = [
        common("slope-without-intercept", ratio("sum(x_i y_i)", "sum(x_i^2)")),
        common("x-on-y", ratio(products, "sum((y_i - ybar)^2)")),
    ]
    if at.penalised:
        known += [
            ("penalty-lost", f"{products}/{squares}", PENALTY_LOST),
            common("n-lost", ratio(products, squares, " lambda"), hint="Clearing $1/n$ scales the penalty too."),
        ]
    return expression("slope", prompt, "w_1^*", ratio(products, squares), known, at.symbols(), follows=rules)


def crossing(second: str) -> str:
    """Each of the student's two equations gives w_0 as a line in w_1. This is the w_1 at which those lines meet."""
    gap_0, gap_1 = (f"({solution_of(second, 'w_0', f'w_1={w}')} - <intercept at w_1={w}>)" for w in (0, 1))
    return f"1/(1 - {gap_1}/{gap_0})"


def solution(at: Setting, intercept: str, partial: str, slope: str) -> str:
    share, penalty = "2n" if at.halved else "n", at.penalty(rf"\lambda {at.excess}^2")
    return paragraphs(
        "**The loss.** Square each residual, and average:",
        rf"$R(w_0, w_1)$ $= \frac{{1}}{{{share}}}\sum {MISS}^2{penalty}$.",
        "**The intercept.** Hold $w_1$ fixed, and set the partial derivative to 0.",
        intercept,
        "**The other partial derivative.** Raising $w_1$ by 1 lowers residual $i$ by $x_i$.",
        partial,
        "**The slope.** Set that to 0 as well.",
        slope,
        in_numbers(at.x, at.y) if at.x else "",
        "**No saddle.** $R$ adds up squares of linear functions, so it is convex, and every flat point is a minimum.",
        "" if at.x or at.penalised else f"**Directly.** {' '.join(NO_LOWER)}",
    )


def in_numbers(x: list[int], y: list[int]) -> str:
    line, first, second = best_line(x, y), [(len(x), "w_0"), (sum(x), "w_1")], [(dot(x), "w_0"), (dot(x, x), "w_1")]
    return (
        f"**With these readings** the equations are ${terms(*first)} = {sum(y)}$ and ${terms(*second)} = {dot(x, y)}$. "
        f"So $w_0 = {terms((mean(y), ''), (-mean(x), 'w_1'))}$, and then $w_1^* {equals(line.w1)}$ and "
        f"$w_0^* {equals(line.w0)}$."
    )
