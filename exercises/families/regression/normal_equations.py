from dataclasses import dataclass

from exercises.families.regression import _fitting as fitting
from exercises.families.regression._lines import best_line, draw_readings, draw_story, introduced
from exercises.families.shared import mistakes
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.options import choice, order
from exercises.families.shared.parts import TextMistake, equation, expression, number
from exercises.families.shared.writing import ends_within, equals, paragraphs, series, terms
from exercises.questions.model import Content, Part
from exercises.risk import dot, mean

TITLE = "The normal equations"
SUMMARY = "Derive the best intercept and slope from the two partial derivatives, and show that they give a minimum."
LEVELS = ("With three readings.", "For any data, in symbols.", "In symbols, with a penalty on the slope.")

MISS = "(y_i - w_0 - w_1 x_i)"
INPUT_LOST = "A factor $x_i$ is missing. By the chain rule, it comes out of the bracket when $w_1$ changes."
PENALTY_LOST = "You have left out the penalty, which depends on $w_1$."
NO_LOWER = [
    "Start at the flat point, with residuals $e_i$, and change the line so that prediction $i$ moves by $d_i$.",
    "The loss of reading $i$ then becomes the square $(e_i - d_i)^2$.",
    "Multiplying out and averaging these gives the old $R$, a cross term and the mean of the $d_i^2$.",
    "That cross term is 0, because both partial derivatives vanish at the flat point.",
    "With that term gone, $R$ has changed by a mean of squares, so it has not fallen.",
]
NOT_ENOUGH = {
    "Both its partial derivatives are 0 there": ("flat-for-minimum", "That is also true at a maximum or a saddle."),
    "It curves upwards along $w_0$ and along $w_1$ there": (
        "axes-only",
        "A surface can curve upwards along both axes and still fall along a diagonal.",
    ),
    "It has no other flat point": ("unique-for-minimum", "A saddle can be the only flat point as well."),
}


@dataclass(frozen=True)
class Setting:
    """Writes formulas for the readings `x` and `y`, or for any data if there are none."""

    x: list[int]
    y: list[int]
    penalised: bool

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

    def symbols(self, *parameters: str) -> dict[str, str]:
        data = {} if self.x else {"x": "data", "y": "data"}
        return dict.fromkeys(parameters, "real") | data | ({"lambda": "positive"} if self.penalised else {})


def make(draw: Draw) -> Content:
    story = draw_story(draw)
    x, y = draw_readings(draw, story, 3, (2, 6, 8, 14), range(8, 40)) if draw.level == 1 else ([], [])
    at = Setting(x, y, penalised=draw.level == 3)
    parts = [risk(at), partial(at, 0), partial(at, 1), second_equation(at), intercept(at), slope(at), no_saddle(draw)]
    if draw.level == 2:
        prompt = "These steps show directly that no other line does better. Put them in order."
        parts.append(order(draw, "proof", prompt, NO_LOWER, []))
    return {
        "text": paragraphs(
            rf"{introduced(story)} The model is $\hat y = w_0 + w_1 x$, and $R(w_0, w_1)$ is its average squared loss"
            + (r", plus a penalty $\lambda w_1^2$ outside the average, where $\lambda > 0$." if at.penalised else "."),
            "Put in the readings, and keep every formula exact."
            if x
            else r"There are $n$ readings $(x_i, y_i)$, with means $\bar x$ and $\bar y$. The $x_i$ are not all equal.",
        ),
        "data": series(x=x, y=y) if x else {},
        "headings": story.headings if x else {},
        "given": {"penalised": "yes" if at.penalised else "no"},
        "figures": [],
        "parts": parts,
        "hints": [
            "For a partial derivative, hold the other parameter fixed and use the chain rule on each square.",
            "Split each sum term by term. A constant that is added up $n$ times gives $n$ times itself.",
            "Put your formula for $w_0$ into the equation for $w_1$, and collect the terms in $w_1$ on one side.",
        ],
        "solution": solution(at),
        "solution_figures": [],
    }


def risk(at: Setting) -> Part:
    squares, penalty = at.total(f"{MISS}^2"), at.penalty("lambda w_1^2")
    known: list[TextMistake] = [
        ("sum-for-mean", f"{squares}{penalty}", mistakes.SUM_FOR_MEAN),
        ("n-minus-one", f"{squares}/({at.n} - 1){penalty}", mistakes.N_MINUS_ONE),
        (
            "bracket-lost",
            f"{at.total('(y_i - w_0 + w_1 x_i)^2')}/{at.n}{penalty}",
            "Subtract the whole prediction from the reading: the minus sign reaches $w_1 x_i$ too.",
        ),
    ]
    key, symbols = f"{squares}/{at.n}{penalty}", at.symbols("w_0", "w_1")
    return expression("risk", "Write $R$ as a formula in $w_0$ and $w_1$.", "R(w_0, w_1)", key, known, symbols)


def partial(at: Setting, index: int) -> Part:
    w, n, misses = f"w_{index}", at.n, at.total(f"x_i {MISS}" if index else MISS)
    penalty = at.penalty("2 lambda w_1") if index else ""
    known: list[TextMistake] = [
        ("derivative-sign", f"(2/{n}) {misses}{penalty}", f"Inside the bracket ${w}$ has a minus sign. Bring it out."),
        ("two-lost", f"-(1/{n}) {misses}{penalty}", "Differentiating a square brings down a factor 2."),
        ("sum-for-mean", f"-2 {misses}{penalty}", "You have lost the factor $1/n$ of the average."),
    ]
    if index:
        known.append(("inner-factor-lost", f"-(2/{n}) {at.total(MISS)}{penalty}", INPUT_LOST))
    if penalty:
        known.append(("penalty-lost", f"-(2/{n}) {misses}", PENALTY_LOST))
    return expression(
        f"partial-{index}",
        f"Differentiate $R$ with respect to ${w}$.",
        rf"\partial R / \partial {w}",
        f"-(2/{n}) {misses}{penalty}",
        known,
        at.symbols("w_0", "w_1"),
        follows=[f"(<risk at {w}={w} + 1> - <risk at {w}={w} - 1>)/2"],  # exact for a quadratic
    )


def second_equation(at: Setting) -> Part:
    x, y, xx, xy = map(at.total, ["x_i", "y_i", "x_i^2", "x_i y_i"])
    penalty = at.penalty("n lambda w_1")
    return equation(
        "equation",
        r"Set $\partial R / \partial w_1$ to 0, and expand it into separate terms. Keep both parameters.",
        f"{x} w_0 + {xx} w_1{penalty} = {xy}",
        [
            ("inner-factor-lost", f"{at.n} w_0 + {x} w_1{penalty} = {y}", INPUT_LOST),
            ("bracket-lost", f"{x} w_0 - {xx} w_1{penalty} = {xy}", "The term in $x_i^2$ has the wrong sign."),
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
            ("intercept-sign", f"{y} + {x} w_1", fitting.INTERCEPT_SIGN),
            ("constant-summed-once", f"{at.n} ({y} - {x} w_1)", "Adding up $w_0$ over the readings gives $n w_0$."),
        ],
        at.symbols("w_1"),
        follows=["<partial-0 at w_0=0>/(<partial-0 at w_0=0> - <partial-0 at w_0=1>)"],
    )


def slope(at: Setting) -> Part:
    x, xx, xy = map(at.total, ["x_i", "x_i^2", "x_i y_i"])
    prompt, penalty = "Solve the two equations together for the best slope.", at.penalty("n lambda")
    start, step = "<intercept at w_1=0>", "(<intercept at w_1=1> - <intercept at w_1=0>)"
    rules = [f"({xy} - {start} {x})/({xx} + {step} {x}{penalty})"]
    if at.x:
        key = best_line(at.x, at.y).w1
        require(ends_within(key, 2))
        return number("slope", prompt, "w_1^*", key, fitting.wrong_slopes(at.x, at.y), follows=rules)
    products, squares = "sum((x_i - xbar) (y_i - ybar))", "sum((x_i - xbar)^2)"
    known: list[TextMistake] = [
        ("slope-without-intercept", f"{xy}/({xx}{penalty})", fitting.NOT_CENTRED),
        ("x-on-y", f"{products}/(sum((y_i - ybar)^2){penalty})", fitting.X_ON_Y),
    ]
    if at.penalised:
        known += [
            ("penalty-lost", f"{products}/{squares}", PENALTY_LOST),
            ("n-lost", f"{products}/({squares} + lambda)", "Clearing the $1/n$ multiplies the penalty by $n$ too."),
        ]
    return expression("slope", prompt, "w_1^*", f"{products}/({squares}{penalty})", known, at.symbols(), follows=rules)


def no_saddle(draw: Draw) -> Part:
    prompt = "A smooth function of $w_0$ and $w_1$ has a flat point. Which fact is enough to make that point a minimum?"
    known = [(name, option, feedback) for option, (name, feedback) in NOT_ENOUGH.items()]
    return choice("saddle", prompt, draw.shuffled(["It is convex", *NOT_ENOUGH]), "It is convex", known)


def solution(at: Setting) -> str:
    penalty = at.penalty
    squares, of_slope = penalty(r"\lambda w_1^2"), penalty(r"2 \lambda w_1")
    in_equation, below = penalty(r"n \lambda w_1"), penalty(r"n \lambda")
    return paragraphs(
        rf"**The loss.** With residuals $e_i = y_i - w_0 - w_1 x_i$, we have $R = \frac{{1}}{{n}}\sum e_i^2{squares}$.",
        "**The partial derivatives.** Raising $w_0$ by 1 lowers $e_i$ by 1, and raising $w_1$ by 1 lowers it by $x_i$:",
        r"$$\frac{\partial R}{\partial w_0} = -\frac{2}{n}\sum e_i,$$",
        rf"$$\frac{{\partial R}}{{\partial w_1}} = -\frac{{2}}{{n}}\sum x_i e_i{of_slope}.$$",
        "**The normal equations.** Set both to 0 and multiply out:",
        r"$$n w_0 + w_1 \sum x_i = \sum y_i,$$",
        rf"$$w_0 \sum x_i + w_1 \sum x_i^2{in_equation} = \sum x_i y_i.$$",
        r"**Solving them.** The first gives $w_0 = \bar y - w_1 \bar x$. Put that into the second and collect terms:",
        rf"$$w_1^* = \frac{{\sum x_i y_i - n \bar x \bar y}}{{\sum x_i^2 - n \bar x^2{below}}}.$$",
        in_numbers(at.x, at.y) if at.x else "",
        "**No saddle.** $R$ adds up squares of linear functions, so it is convex, and every flat point is a minimum.",
        "" if at.x or at.penalised else "\n".join(f"1. {step}" for step in NO_LOWER),
    )


def in_numbers(x: list[int], y: list[int]) -> str:
    line, first, second = best_line(x, y), [(len(x), "w_0"), (sum(x), "w_1")], [(dot(x), "w_0"), (dot(x, x), "w_1")]
    return (
        f"**With these readings** the equations are ${terms(*first)} = {sum(y)}$ and ${terms(*second)} = {dot(x, y)}$. "
        f"So $w_0 = {terms((mean(y), ''), (-mean(x), 'w_1'))}$, and then $w_1^* {equals(line.w1)}$ and "
        f"$w_0^* {equals(line.w0)}$."
    )
