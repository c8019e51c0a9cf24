from fractions import Fraction

from exercises.families.derivations_and_proofs._proving import ONE_LIST, PAIRS, XY, Solved, Y, derived, question
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import number
from exercises.families.shared.polynomials import nonzero
from exercises.families.shared.proofs import working
from exercises.families.shared.writing import bracketed, quotient, terms, tex
from exercises.solver import dot, mean

TITLE = "Two formulas, one value"
SUMMARY = "Show line by line that two formulas with sums are equal, and then use the handier one."
LEVELS = (
    "A centred sum in terms of raw sums.",
    "Two formulas for a slope.",
    "The variance of a combination, and the correlation that it gives away.",
)

PLAN = r"Multiply out inside the sum, split it, and use that a sum is $n$ times a mean."
MEANS = r"A sum is $n$ times its mean."


def make(draw: Draw) -> Content:
    return question(
        [draw.by_level(ONE_LIST, PAIRS, PAIRS)],
        draw.by_level(centred_sum, slope, combination)(draw),
        [
            draw.by_level(*["Multiply out the brackets inside the sum."] * 2, r"Write out $z_i - \bar z$ first."),
            "Give each term a sum of its own. A mean has no $i$ in it, so it comes out like any other constant.",
            draw.by_level(
                *[r"$\sum y_i = n \bar y$, and a constant is added $n$ times."] * 2,
                "The covariance is the correlation times both standard deviations.",
            ),
        ],
    )


def centred_sum(draw: Draw) -> list[Solved]:
    p, q = draw.pick(range(2, 10)), draw.pick(nonzero(9))
    goal = f"{p} sum(y_i^2) - {p} n ybar^2"

    def split(total: str, last: str = " n ybar") -> str:
        return "= " + terms((p, " sum(y_i^2)"), (q, f" {total}"), (-p, f" ybar {total}"), (-q, last))

    inside = f"= sum({terms((p, 'y_i^2'), (q, 'y_i'), (-p, ' ybar y_i'), (-q, ' ybar'))})"
    lines = [inside, split("sum(y_i)"), split("(n ybar)"), f"= {goal}"]
    mistakes = [
        common("constant-summed-once", [inside, split("sum(y_i)", " ybar")]),
        common("n-lost", [*lines[:2], split("(ybar)")], hint=MEANS),
        common("product-of-sums", [f"= sum(y_i - ybar) sum({terms((p, 'y_i'), (q, ''))})"]),
    ]
    start = f"sum((y_i - ybar) ({terms((p, 'y_i'), (q, ''))}))"
    identity = working("identity", "", start, lines, Y, goal=goal, mistakes=mistakes)

    y = draw.several(range(1, 13), draw.pick([4, 5, 8, 10]))
    n, total, squares, centre = len(y), dot(y), dot(y, y), mean(y)
    value = p * (squares - n * centre**2)
    require(value)
    prompt = rf"Find that sum, $S$, if $n = {n}$, $\sum y_i = {total}$ and $\sum y_i^2 = {squares}$."
    slips = [
        common("n-lost", p * (squares - centre**2), hint="The square of the mean is taken away once for each reading."),
        ("total-as-mean", p * (squares - n * total**2), r"You put in the total where $\bar y$ belongs."),
    ]
    solution = (
        rf"$\bar y = {quotient(total, n)}$, so $S = {p} \times {squares} - {p} \times {n} \times {tex(centre)}^2 = "
        f"{tex(value)}$."
    )
    given = {"count": n, "total": total, "squares": squares, "scale": p, "shift": q}
    return [derived(identity, PLAN), Solved(number("value", prompt, "S", value, slips), solution, given)]


def slope(draw: Draw) -> list[Solved]:
    p, q = draw.pick(range(2, 10)), draw.pick(nonzero(9))
    target, raw_top, raw_bottom = terms((p, "y_i"), (q, "")), "sum(x_i y_i) - n xbar ybar", "sum(x_i^2) - n xbar^2"
    goal = f"{p} ({raw_top})/({raw_bottom})"

    def split(xs: str, ys: str, products: str = "sum(x_i y_i)", n: str = "n") -> str:
        top = terms((p, f" {products}"), (q, f" {xs}"), (-p, f" xbar {ys}"), (-q, f" {n} xbar"))
        return f"= ({top})/(sum(x_i^2) - 2 xbar {xs} + {n} xbar^2)"

    inside = terms((p, "x_i y_i"), (q, "x_i"), (-p, " xbar y_i"), (-q, " xbar"))
    lines = [
        f"= sum({inside})/sum(x_i^2 - 2 xbar x_i + xbar^2)",
        split("sum(x_i)", "sum(y_i)"),
        split("(n xbar)", "(n ybar)"),
        f"= ({p} sum(x_i y_i) - {p} n xbar ybar)/({raw_bottom})",
        f"= {goal}",
    ]
    mistakes = [
        common("product-of-sums", [lines[0], split("sum(x_i)", "sum(y_i)", "sum(x_i) sum(y_i)")]),
        common("constant-summed-once", [lines[0], split("sum(x_i)", "sum(y_i)", n="")]),
        common("n-lost", [*lines[:2], split("(xbar)", "(ybar)")], hint=MEANS),
    ]
    prompt = f"This is the slope of the best line for predicting ${target}$ from $x_i$."
    start = f"sum((x_i - xbar) ({target}))/sum((x_i - xbar)^2)"
    identity = working("identity", prompt, start, lines, XY, goal=goal, mistakes=mistakes)

    n = draw.pick([4, 5, 8, 10])
    x, y = draw.several(range(1, 8), n), draw.several(range(1, 10), n)
    products, squares, x_bar, y_bar = dot(x, y), dot(x, x), mean(x), mean(y)
    top, bottom = products - n * x_bar * y_bar, squares - n * x_bar**2
    require(top and bottom)
    prompt = (
        rf"Find that slope, if $n = {n}$, $\bar x = {tex(x_bar)}$, $\bar y = {tex(y_bar)}$, "
        rf"$\sum x_i y_i = {products}$ and $\sum x_i^2 = {squares}$."
    )
    slips = [
        common("n-lost", p * (products - x_bar * y_bar) / (squares - x_bar**2), hint=MEANS),
        common("slope-without-intercept", p * Fraction(products, squares)),
    ]
    solution = (
        rf"The top bracket is ${products} - {n} \times {tex(x_bar)} \times {tex(y_bar)} = {tex(top)}$, and the bottom "
        rf"is ${squares} - {n} \times {tex(x_bar)}^2 = {tex(bottom)}$. With the factor {p}, the slope is "
        f"${quotient(p * top, bottom)}$."
    )
    given = {"count": n, "x": x_bar, "y": y_bar, "products": products, "squares": squares, "scale": p, "shift": q}
    return [derived(identity, PLAN), Solved(number("value", prompt, "w_1", p * top / bottom, slips), solution, given)]


def combination(draw: Draw) -> list[Solved]:
    a, b, q = draw.pick(range(2, 7)), draw.pick([-5, -4, -3, -2, 2, 3, 4, 5]), draw.pick(nonzero(9))
    z, z_bar = (terms((a, x), (b, y), (q, "")) for x, y in [("x_i", "y_i"), (" xbar", " ybar")])
    dx, dy = "(x_i - xbar)", "(y_i - ybar)"
    goal = terms((a * a, " var(x)"), (2 * a * b, " cov(x, y)"), (b * b, " var(y)"))

    def squared(first: int, cross: int, last: int) -> str:
        return f"= 1/n sum({terms((first, f'{dx}^2'), (cross, f'{dx} {dy}'), (last, f'{dy}^2'))})"

    lines = [
        "= 1/n sum((z_i - zbar)^2)",
        f"= 1/n sum(({z} - ({z_bar}))^2)  # the mean is combined as the readings are",
        f"= 1/n sum(({terms((a, dx), (b, dy))})^2)  # the constant cancels",
        squared(a * a, 2 * a * b, b * b),
        "= " + terms((a * a, f"/n sum({dx}^2)"), (2 * a * b, f"/n sum({dx} {dy})"), (b * b, f"/n sum({dy}^2)")),
        f"= {goal}",
    ]
    mistakes = [
        common("squared-term-by-term", [*lines[:3], squared(a * a, 0, b * b)]),
        common("scale-unsquared", [*lines[:3], squared(a, 2 * a * b, b)], hint="Each factor is squared too."),
    ]
    identity = working("identity", "", "var(z)", lines, XY, goal=goal, let={"z_i": z}, mistakes=mistakes)

    (sd_x, sd_y), r = draw.distinct(range(2, 7), 2), Fraction(draw.pick(nonzero(9)), 10)
    apart, covariance = (a * sd_x) ** 2 + (b * sd_y) ** 2, r * sd_x * sd_y
    spread = apart + 2 * a * b * covariance
    prompt = (
        f"The standard deviations of $x$ and $y$ are {sd_x} and {sd_y}, and the variance of $z$ is ${tex(spread)}$. "
        "Find the correlation of $x$ and $y$."
    )
    slips = [
        ("covariance-as-correlation", covariance, "That is the covariance. Divide it by both standard deviations."),
        ("cross-term-halved", 2 * r, "The square has its cross term twice."),
        common("r-sign", -r, hint="Keep the sign of the cross term's coefficient."),
    ]
    solution = (
        rf"The two variances make ${a * a} \times {sd_x**2} + {b * b} \times {sd_y**2} = {apart}$. So the covariance "
        rf"is $({tex(spread)} - {apart}) / {bracketed(2 * a * b)} = {tex(covariance)}$, and "
        f"$r = {quotient(covariance, sd_x * sd_y)}$."
    )
    given = {"sd-x": sd_x, "sd-y": sd_y, "spread": spread, "a": a, "b": b}
    plan = "Start from the definition, and group the deviations of $x$ and of $y$ before you square."
    return [derived(identity, plan), Solved(number("value", prompt, "r", r, slips), solution, given)]
