from fractions import Fraction

from exercises.families.derivations_and_proofs._proving import CORRELATION, PAIRS, XY, Solved, argued, derived, question
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import number
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.proofs import Step, working
from exercises.families.shared.writing import bracketed, ends_within, terms, tex

TITLE = "Deriving the fit after a change"
SUMMARY = "Derive what becomes of the least-squares line when its data are changed."
LEVELS = (
    "The readings are rescaled and shifted.",
    "The two variables change roles.",
    "Points are added at the mean input, and the intercept's move gives away how many there were.",
)

SCALES = [scale for scale in nonzero(7) if abs(scale) > 1]
SLOPE = "cov(x, y)/var(x)"
STALE = "The mean changes with the readings. Measure the new ones from their own mean."


def make(draw: Draw) -> Content:
    return question(
        [PAIRS, "Their least-squares line is $w_0 + w_1 x$, and their correlation is $r$."],
        draw.by_level(rescaled, swapped, added)(draw),
        [
            "Find the new means first. Every least-squares line passes through the means of its own data.",
            draw.by_level(
                *[r"Write the covariance as a sum, and simplify $z_i - \bar z$."] * 2,
                "Which terms do the new points add to the two sums in the slope?",
            ),
            draw.by_level(
                "A standard deviation is never negative.",
                "Write $r^2$ in terms of the covariance and the two variances.",
                r"Write $\sum y_i$ as $n \bar y$, and split the fraction.",
            ),
        ],
    )


def covariance_lines(a: int, b: int, changed: str, kept: str) -> tuple[list[str], list[tuple[str, list[str], str]]]:
    """From the new slope, where `z` is `a` times the `changed` variable plus `b`, to the old covariance."""
    z, z_bar = (terms((a, each), (b, "")) for each in (f"{changed}_i", f" {changed}bar"))

    def with_deviation(deviation: str) -> str:
        return f"= (1/n sum(({kept}_i - {kept}bar) {deviation}))/var({kept})"

    lines = [
        with_deviation("(z_i - zbar)"),
        with_deviation(f"({z} - ({z_bar}))") + "  # the mean changes as the readings do",
        with_deviation(f"({a} ({changed}_i - {changed}bar))") + "  # the shift cancels",
        f"= {a} cov(x, y)/var({kept})",
    ]
    unscaled = with_deviation(f"({changed}_i - {changed}bar)")
    shifted = f"= ({terms((a, ' cov(x, y)'), (b, ''))})/var({kept})"
    return lines, [
        ("scale-dropped", [*lines[:2], unscaled], "The shift cancels, but the scale stays."),
        ("shift-kept", [lines[0], shifted], "A shift moves the readings and their mean alike, so it cancels."),
    ]


def rescaled(draw: Draw) -> list[Solved]:
    a, b = draw.pick(SCALES), draw.pick(nonzero(12))
    lines, mistakes = covariance_lines(a, b, "y", "x")
    goal, let = f"{a} w_1", {"z_i": terms((a, "y_i"), (b, "")), "w_1": SLOPE}
    prompt = "Each $y_i$ is replaced by $z_i$, and the line is fitted again. This is its slope."
    fit = working("fit", prompt, "cov(x, z)/var(x)", [*lines, f"= {goal}"], XY, goal=goal, let=let, mistakes=mistakes)

    x_bar, slope, intercept = draw.pick(range(2, 9)), draw.pick(nonzero(5)), draw.pick(nonzero(9))
    y_bar, new = intercept + slope * x_bar, a * intercept + b
    prompt = (
        rf"The old line is ${terms((intercept, ''), (slope, 'x'))}$, and $\bar x = {x_bar}$. Find the new intercept."
    )
    slips = [("mean-kept", y_bar - a * slope * x_bar, STALE), common("old-intercept", intercept)]
    solution = (
        rf"The old line passes through the means, so $\bar y = {y_bar}$ and $\bar z = {a * y_bar + b}$. "
        f"The new slope is ${a * slope}$, so the intercept is "
        rf"${a * y_bar + b} - {bracketed(a * slope)} \times {x_bar} = {new}$."
    )
    given = {"x": x_bar, "slope": slope, "intercept": intercept, "scale": a, "shift": b}
    value = Solved(number("value", prompt, r"\text{intercept}", new, slips), solution, given)
    return [derived(fit, "Write out the covariance."), value, new_correlation(draw, -abs(a), b)]


def new_correlation(draw: Draw, a: int, b: int) -> Solved:
    spread = "Taking the root, the standard deviation of $u$ is ${}$ times that of $y$."
    steps = [
        Step("each", rf"For each $i$, $u_i - \bar u = {a} (y_i - \bar y)$."),
        Step("top", f"So the covariance of $x$ and $u$ is ${a}$ times that of $x$ and $y$.", ["each"]),
        Step("square", f"So the variance of $u$ is ${a * a}$ times that of $y$.", ["each"]),
        Step("root", spread.format(-a), ["square"]),
        Step("end", f"Hence the correlation is multiplied by ${a}/{-a} = -1$.", ["top", "root"]),
    ]
    distractors = [
        (
            "negative-spread",
            spread.format(a),
            r"A standard deviation is never negative: $\sqrt{a^2} = \lvert a \rvert$.",
        ),
        ("mean-kept", r"The mean stays as it was: $\bar u = \bar y$.", STALE),
        common(
            "scale-unsquared",
            f"So the variance of $u$ is ${-a}$ times that of $y$.",
            hint="A variance averages squares.",
        ),
    ]
    claim = f"Let $u_i = {terms((a, 'y_i'), (b, ''))}$. Prove that the correlation of $x$ and $u$ is $-r$."
    return argued(draw, claim, steps, distractors)


def swapped(draw: Draw) -> list[Solved]:
    a, b = draw.pick(SCALES), draw.pick(nonzero(12))
    lines, mistakes = covariance_lines(a, b, "x", "y")
    goal = f"{a} r^2/w_1"
    lines += [
        f"= {a} (cov(x, y)^2/(var(x) var(y)))/({SLOPE})  # multiply above and below by the old slope",
        f"= {goal}",
    ]
    inverted = "The two lines make different misses small, so one slope is not the reciprocal of the other."
    mistakes.append(("slope-inverted", [*lines[:4], f"= {a}/w_1"], inverted))
    let = {"z_i": terms((a, "x_i"), (b, "")), "w_1": SLOPE, "r": CORRELATION}

    (x_bar, y_bar), sign = draw.distinct(range(2, 13), 2), draw.pick([1, -1])
    r, slope = sign * Fraction(draw.pick(range(3, 10)), 10), sign * Fraction(draw.pick([1, 4, 6, 8]), 2)
    z_bar, new = a * x_bar + b, a * r * r / slope
    require(ends_within(new, 3))
    prompt = (
        rf"Suppose that $\bar x = {x_bar}$, $\bar y = {y_bar}$, $w_1 = {tex(slope)}$ and $r = {tex(r)}$. "
        "Find the new line's intercept."
    )
    slips = [
        ("mean-kept", x_bar - new * y_bar, STALE),
        ("slope-inverted", z_bar - Fraction(a * y_bar) / slope, inverted),
    ]
    solution = (
        rf"The new slope is ${tex(new)}$, by part (a), and $\bar z = {z_bar}$. The line passes through "
        rf"$(\bar y, \bar z)$, so its intercept is "
        rf"${z_bar} - {bracketed(new)} \times {y_bar} = {tex(z_bar - new * y_bar)}$."
    )
    given = {"x": x_bar, "y": y_bar, "slope": slope, "r": r, "scale": a, "shift": b}
    value = Solved(number("value", prompt, r"\text{intercept}", z_bar - new * y_bar, slips), solution, given)
    prompt = "A new line is fitted to predict $z_i$ from $y_i$. This is its slope. The old slope is not 0."
    fit = working("fit", prompt, "cov(y, z)/var(y)", lines, XY, goal=goal, let=let, mistakes=mistakes)
    return [
        derived(fit, "Write out the covariance, and then bring in $r$ and $w_1$."),
        value,
        same_line(draw, inverted),
    ]


def same_line(draw: Draw, inverted: str) -> Solved:
    steps = [
        Step(
            "back",
            "By the same working as in part (a), the line for $x$ has $x$ change by $r^2/w_1$ for each unit of $y$.",
        ),
        Step("drawn", "Drawn with $y$ upwards, that line has the slope $w_1/r^2$.", ["back"]),
        Step("means", r"Both lines pass through $(\bar x, \bar y)$."),
        Step("same", "So they are one line exactly when $w_1 = w_1/r^2$.", ["drawn", "means"]),
        Step("end", "Since $w_1$ is not 0, that is so exactly when $r^2 = 1$.", ["same"]),
    ]
    distractors = [
        ("slope-inverted", "The best line for $x$ is always found by solving $y = w_0 + w_1 x$ for $x$.", inverted),
        common("r-unsquared", "Drawn with $y$ upwards, that line has the slope $w_1/r$."),
        common("converse-proved", "It is enough to show that $r^2 = 1$ makes the lines agree."),
    ]
    claim = (
        "Prove that the best line for $y$ from $x$ and the best line for $x$ from $y$ are the same line if and only if "
        "$r^2 = 1$."
    )
    return argued(draw, claim, steps, distractors)


def added(draw: Draw) -> list[Solved]:
    k, d = draw.pick(range(2, 7)), draw.pick(nonzero(12))
    height, size, lift = less("ybar", -d), f"(n + {k})", k * d

    def lifted(before: str, over: str = size) -> str:
        return terms((1, before), (lift, f"/{over}"))

    lines = [
        f"= (n ybar + {terms((k, ' ybar'), (lift, ''))})/{size} - w_1 xbar",
        f"= ({terms((1, f'{size} ybar'), (lift, ''))})/{size} - w_1 xbar",
        f"= {lifted('ybar')} - w_1 xbar",
        f"= {lifted('w_0')}",
    ]
    mistakes = [
        common("n-lost", [lines[0].replace("n ybar", "ybar")], hint="A sum is $n$ times its mean."),
        common("old-n", [*lines[:2], f"= {lifted('ybar', 'n')} - w_1 xbar"]),
        ("mean-kept", ["= ybar - w_1 xbar"], STALE),
    ]
    let = {"v": f"({k} ({height}) + sum(y_i))/{size}", "w_0": "ybar - w_1 xbar"}
    symbols = {"w1": "real", **XY}

    n = draw.pick(range(4, 48))
    move = Fraction(lift, n + k)
    require(ends_within(move, 3))
    prompt = f"The intercept {'rises' if d > 0 else 'falls'} by ${tex(abs(move))}$. How many pairs were there before?"
    slips = [common("old-n", n + k, hint="The new mean divides by the old and the new pairs together.")]
    solution = f"By part (b), ${lift}/{size} = {tex(move)}$. So $n + {k} = {n + k}$, and $n = {n}$."
    value = Solved(number("value", prompt, "n", n, slips), solution, {"copies": k, "above": d, "move": move})
    prompt = "The new mean of the readings is $v$, so this is the new intercept."
    fit = working("fit", prompt, "v - w_1 xbar", lines, symbols, goal=lifted("w_0"), let=let, mistakes=mistakes)
    return [same_slope(draw, k, d), derived(fit, r"Write the old total as $n \bar y$, and split the fraction."), value]


def same_slope(draw: Draw, k: int, d: int) -> Solved:
    steps = [
        Step("mean", r"The mean of the inputs is still $\bar x$."),
        Step("zero", "So each new point's input has the deviation 0, and each old one keeps its deviation.", ["mean"]),
        Step("bottom", r"So the slope's denominator is still $\sum (x_i - \bar x)^2$, over the old pairs.", ["zero"]),
        Step(
            "top",
            r"So its numerator is $\sum (x_i - \bar x)(y_i - v)$ over the old pairs, for the new mean reading $v$.",
            ["zero"],
        ),
        Step("swap", r"The $x_i - \bar x$ add up to 0, so putting $\bar y$ for $v$ does not change that sum.", ["top"]),
        Step("end", "Hence the slope is the same fraction as before.", ["bottom", "swap"]),
    ]
    distractors = [
        ("mean-kept", r"The mean of the readings is still $\bar y$.", STALE),
        common("old-n", "So the variance of the inputs is as it was."),
        common("goal-assumed", "The new line is parallel to the old one, so only the intercept can move."),
    ]
    point = r"(\bar x, {})".format(less(r"\bar y", -d))
    return argued(
        draw, f"Now {k} more pairs are added, all at ${point}$. Prove that the slope stays $w_1$.", steps, distractors
    )
