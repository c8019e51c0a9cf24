from collections.abc import Sequence
from fractions import Fraction

from exercises.families.derivations_and_proofs._proving import ONE_LIST, XY, Solved, Y, derived, question
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import among_mistakes
from exercises.families.shared.parts import TextMistake, number
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.proofs import working
from exercises.families.shared.sketches import sketch
from exercises.families.shared.writing import Number, terms, tex

TITLE = "Least risk plus a square"
SUMMARY = "Show that a squared risk is its least value plus a square, and sketch it."
LEVELS = (
    "A constant.",
    "A line through the origin.",
    "One constant for two groups, and a group's mean from the least risk.",
)
OPTIONS = {"target": Option("What is predicted, at the first two levels", ["rescaled readings", "plain readings"])}

MARKED, TOP = (2, 8), 40
PLACES = [Fraction(halves, 2) for halves in range(6, 15)]
TWO_GROUPS = (
    r"One constant $h$ predicts two groups of $n$ readings each, the $x_i$ and the $y_i$, whose means are $\bar x$ and "
    r"$\bar y$. The risk gives the groups unequal shares. A variance divides by $n$."
)
THROUGH_THE_ORIGIN = "There are $n$ pairs $(x_i, y_i)$, and the $x_i$ are not all 0."


def make(draw: Draw) -> Content:
    return question(
        [draw.by_level(ONE_LIST, THROUGH_THE_ORIGIN, TWO_GROUPS)],
        draw.by_level(constant, slope, pooled)(draw),
        [
            draw.by_level(
                r"Write each miss in terms of $y_i - \bar y$. Or multiply everything out, and complete the square.",
                "Write each miss as a multiple of $e_i$, less a multiple of $x_i$.",
                "Split each group's risk first. Then complete the square in $h$.",
            ),
            draw.by_level(
                *["Square the two pieces, and give the cross term a sum of its own. What is that sum?"] * 2,
                "The two shares add up to 1.",
            ),
            "The graph is lowest where the square with the parameter in it is 0.",
        ],
    )


def rescaling(draw: Draw) -> tuple[int, int]:
    if draw.option("target", ["rescaled readings"]) == "plain readings":
        return 1, 0
    return draw.pick(range(2, 6)), draw.pick(nonzero(9))


def constant(draw: Draw) -> list[Solved]:
    p, q = rescaling(draw)
    dy, gap = "(y_i - ybar)", f"({terms((1, 'h'), (-p, ' ybar'), (-q, ''))})"
    floor, goal = f"{p * p}/n sum({dy}^2)", terms((p * p, "var(y)"), (1, f"{gap}^2"))
    lines = [
        f"= 1/n sum(({terms((p, dy), (-1, gap))})^2)  # take away the mean, and put it back",
        f"= 1/n sum({terms((p * p, f'{dy}^2'), (-2 * p, f'{gap} {dy}'), (1, f'{gap}^2'))})",
        f"= {floor} - {2 * p}/n {gap} sum{dy} + {gap}^2",
        f"= {floor} - {2 * p}/n {gap} (n ybar - n ybar) + {gap}^2",
        f"= {floor} + {gap}^2",
        f"= {goal}",
    ]
    target = terms((p, "y_i"), (q, ""))
    mistakes = [
        common("constant-summed-once", [*lines[:2], f"{lines[2]}/n"]),
        common("squared-term-by-term", [f"= 1/n sum(({target})^2 - h^2)"]),
    ]
    let = {"R(h)": f"1/n sum(({target} - h)^2)"}

    best, sd = draw.pick(PLACES), Fraction(draw.pick(range(20 // p + 1, 38 // p + 1)), 10)
    centre, least = (best - q) / p, (p * sd) ** 2
    require(100 % centre.denominator == 0)
    facts = rf"Suppose that $\bar y = {tex(centre)}$, and that the readings' standard deviation is ${tex(sd)}$."
    drawn = parabola(facts, "h", least, 1, best, [common("sd-for-variance", f"{p * sd} + (h - {best})^2")])
    given = {"mean": centre, "sd": sd, "scale": p, "shift": q}
    reason = r"The deviations $y_i - \bar y$ add up to 0."
    others = [
        ("each-term-zero", r"Each deviation $y_i - \bar y$ is 0.", "That is so only if all the readings are equal."),
        ("counts-as-sum", "As many readings lie above the mean as below it.", "That describes the median."),
    ]
    plan = "Measure each reading from the mean. The cross term then holds the sum of the deviations."
    prompt = f"One constant $h$ predicts every ${target}$."
    split = working("split", prompt, "R(h)", lines, {"h": "real", **Y}, goal=goal, let=let, mistakes=mistakes)
    return [derived(split, plan), cross_term(draw, r"y_i - \bar y", "h", reason, others), drawn._replace(given=given)]


def slope(draw: Draw) -> list[Solved]:
    p, q = rescaling(draw)
    gap, floor = f"({terms((1, 'w'), (-p, 'b'), (-q, ''))})", f"{p * p}/n sum(e_i^2)"
    square = f"1/n {gap}^2 sum(x_i^2)"
    lines = [
        f"= 1/n sum(({terms((p, 'e_i'), (-1, f'{gap} x_i'))})^2)  # each reading is its prediction plus its residual",
        f"= 1/n sum({terms((p * p, 'e_i^2'), (-2 * p, f'{gap} x_i e_i'), (1, f'{gap}^2 x_i^2'))})",
        f"= {floor} - {2 * p}/n {gap} sum(x_i e_i) + {square}",
        f"= {floor} - {2 * p}/n {gap} (sum(x_i y_i) - b sum(x_i^2)) + {square}",
        f"= {floor} + {square}  # the bracket is 0, by the formula for b",
    ]
    target = terms((p, "y_i"), (q, "x_i"))
    mistakes = [
        common("square-of-sum", [*lines[:2], lines[2].replace("sum(x_i^2)", "(sum(x_i))^2")]),
        common("product-of-sums", [*lines[:2], lines[2].replace("sum(x_i e_i)", "sum(x_i) sum(e_i)")]),
    ]
    let = {"b": "sum(x_i y_i)/sum(x_i^2)", "e_i": "y_i - b x_i", "R(w)": f"1/n sum(({target} - w x_i)^2)"}

    best, bend = draw.pick(PLACES), Fraction(draw.pick([2, 3, 6, 8]), 4)
    misses, b = Fraction(draw.pick(range(50 // p**2, 140 // p**2 + 1)), 10), (best - q) / p
    require(100 % b.denominator == 0)
    facts = (
        rf"Suppose that $b = {tex(b)}$, $\frac{{1}}{{n}} \sum e_i^2 = {tex(misses)}$ and "
        rf"$\frac{{1}}{{n}} \sum x_i^2 = {tex(bend)}$."
    )
    least = p * p * misses
    unscaled = ("bend-ignored", f"{least} + (w - {best})^2", "The square is multiplied by the mean of the $x_i^2$.")
    drawn = parabola(facts, "w", least, bend, best, [unscaled])
    given = {"b": b, "misses": misses, "squares": bend, "scale": p, "shift": q}
    reason = "The products $x_i e_i$ add up to 0."
    others = [
        ("each-term-zero", "Each product $x_i e_i$ is 0.", "The line need not pass through any of the points."),
        common("intercept-assumed", "The residuals $e_i$ add up to 0."),
    ]
    plan = "Put in $y_i = b x_i + e_i$. The cross term then holds a sum that the choice of $b$ makes 0."
    prompt, goal = f"The line $w x_i$ predicts ${target}$.", f"{floor} + {square}"
    split = working("split", prompt, "R(w)", lines, {"w": "real", **XY}, goal=goal, let=let, mistakes=mistakes)
    return [derived(split, plan), cross_term(draw, "e_i", "w", reason, others), drawn._replace(given=given)]


def cross_term(draw: Draw, piece: str, letter: str, reason: str, others: Sequence[TextMistake]) -> Solved:
    prompt = (
        f"Write each miss as a multiple of ${piece}$ plus the rest, and square it. Why does the cross term add nothing "
        "to the risk?"
    )
    mistakes = [
        *others,
        common("squared-term-by-term", "The square of a sum is the sum of the squares."),
        ("best-place-only", f"The risk is least at ${letter}$.", f"The split holds at every ${letter}$, best or not."),
    ]
    solution = f"{reason} The rest of the cross term has no $i$ in it, so the whole of it adds up to 0."
    return Solved(among_mistakes(draw, "why", prompt, reason, mistakes), solution)


def pooled(draw: Draw) -> list[Solved]:
    a = Fraction(draw.pick([twentieths for twentieths in range(2, 19) if twentieths != 10]), 20)
    b = 1 - a

    def mixed(first: str, second: str) -> str:
        return terms((a, f" {first}"), (b, f" {second}"))

    within, centre, squares = mixed("var(x)", "var(y)"), mixed("xbar", "ybar"), mixed("xbar^2", "ybar^2")
    goal = f"{within} + {tex(a * b)} (xbar - ybar)^2 + (h - v)^2"
    lines = [
        f"= {mixed('(var(x) + (h - xbar)^2)', '(var(y) + (h - ybar)^2)')}  # split each group's risk",
        f"= {within} + h^2 - 2 h ({centre}) + {squares}  # the shares add up to 1",
        f"= {within} + (h - v)^2 - ({centre})^2 + {squares}  # complete the square",
        f"= {within} + (h - v)^2 + {terms((a * b, ' xbar^2'), (-2 * a * b, ' xbar ybar'), (a * b, ' ybar^2'))}",
        f"= {goal}",
    ]
    between = "The groups' means differ, so even the best constant misses both. That adds a term of its own."
    termwise = terms((a * b, " xbar^2"), (a * b, " ybar^2"))
    mistakes = [
        ("gap-between-lost", [lines[0], f"= {within} + (h - v)^2"], between),
        common("squared-term-by-term", [*lines[:3], f"= {within} + (h - v)^2 + {termwise}"]),
    ]
    let = {"R(h)": mixed("(1/n sum((x_i - h)^2))", "(1/n sum((y_i - h)^2))"), "v": centre}

    x_bar, gap, (var_x, var_y) = draw.pick(range(5)), draw.pick(range(3, 11)), draw.distinct(range(1, 10), 2)
    y_bar, best, floor = x_bar + gap, x_bar + b * gap, a * var_x + b * var_y
    least = floor + a * b * gap**2
    require(PLACES[0] <= best <= PLACES[-1])
    prompt = (
        rf"The $x_i$ have the mean {x_bar} and the variance {var_x}. The $y_i$ have the variance {var_y}, and the "
        rf"larger mean. The least risk is ${tex(least)}$. Find $\bar y$."
    )
    slips = [
        ("gap-left-squared", x_bar + gap**2, "You have the square of the gap between the means. Take its root."),
        common("wrong-side", x_bar - gap, hint="The $y_i$ have the larger mean."),
    ]
    solution = (
        rf"The least risk is at $h = v$. The variances make ${tex(floor)}$ of it, which leaves "
        rf"${tex(a * b)} (\bar x - \bar y)^2 = {tex(least - floor)}$. So the means are {gap} apart, and "
        rf"$\bar y = {y_bar}$."
    )
    given = {"share": a, "mean": x_bar, "var-x": var_x, "var-y": var_y, "least": least}
    halfway = common("mean-of-means", f"{least} + (h - {Fraction(x_bar + y_bar, 2)})^2", "the groups", hint="Use $v$.")
    rule = f"{least} + (h - {a * x_bar} - ({b})*<other>)^2"
    drawn = parabola("Keep those numbers.", "h", least, 1, best, [halfway] * (abs(a - b) * gap > 2), [rule])
    other = Solved(number("other", prompt, r"\bar y", y_bar, slips), solution, given)
    prompt = r"You may use that one group's average squared loss is its variance plus $(h - \text{its mean})^2$."
    split = working("split", prompt, "R(h)", lines, {"h": "real", **XY}, goal=goal, let=let, mistakes=mistakes)
    return [derived(split, "Split each group's risk, and complete the square in $h$."), other, drawn]


def parabola(
    facts: str,
    letter: str,
    least: Number,
    bend: Number,
    best: Number,
    mistakes: Sequence[TextMistake],
    follows: Sequence[str] = (),
) -> Solved:
    heights = [least + bend * (place - best) ** 2 for place in MARKED]
    require(max(heights) < TOP - 1 and least > 4)
    square = f"({bend}) ({letter} - {best})^2"
    floor_lost = ("floor-lost", square, "The square is 0 at the best place, but the rest of the risk stays.")
    part = sketch(
        "graph",
        f"{facts} Sketch $R({letter})$.",
        f"{least} + {square}",
        [floor_lost, *mistakes],
        ["lowest", "least", "corners"],
        across=(0, 10),
        up=(0, TOP),
        x_label=f"${letter}$",
        y_label="$R$",
        symbol=letter,
        at=MARKED,
        follows=follows,
    )
    formula = terms((least, ""), (bend, f"({less(letter, best)})^2"))
    return Solved(
        part,
        f"$R({letter}) = {formula}$. That is a parabola with its lowest point at $({tex(best)}, {tex(least)})$. At the "
        f"dashed lines it has the heights ${tex(heights[0])}$ and ${tex(heights[1])}$.",
    )
