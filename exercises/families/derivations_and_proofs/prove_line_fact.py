from fractions import Fraction

from exercises.families.derivations_and_proofs._proving import CORRELATION, PAIRS, XY, Solved, argued, derived, question
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import number
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.proofs import Step, in_order, working
from exercises.families.shared.writing import listing, quotient, terms, tex
from exercises.solver import dot

TITLE = "Proving facts about the best line"
SUMMARY = "Prove what the residuals of a least-squares line must do, and what its risk must be."
LEVELS = (
    "With an intercept: the residuals add up to 0, and the line passes through the means.",
    "With no free intercept: what the residuals do instead.",
    "A line's risk from the correlation, and the bounds on the correlation.",
)


def make(draw: Draw) -> Content:
    return question(
        [PAIRS, "“Best” means the least average squared loss."],
        draw.by_level(with_intercept, without_intercept, from_correlation)(draw),
        [
            draw.by_level(
                *["Write out $e_i$, and give each term a sum of its own."] * 2,
                "Put in $w_0$, so that each miss is made of deviations from the means.",
            ),
            draw.by_level(
                r"$\sum y_i = n \bar y$. Put in the formula for $w_0$ last.",
                "Put in the formula for $w$ last.",
                "The covariance is $r$ times both standard deviations.",
            ),
            "A proof may use only what is given or already shown. It may not start from its own claim.",
        ],
    )


def with_intercept(draw: Draw) -> list[Solved]:
    p, q = draw.pick(range(2, 10)), draw.pick(nonzero(9))
    feature, centre = terms((p, "x_i"), (q, "")), terms((p, " xbar"), (q, ""))
    sums, means = (terms((p, f" {total}"), (q, " n")) for total in ("sum(x_i)", "n xbar"))
    lines = [
        f"= sum(y_i - w_0 - w_1 ({feature}))",
        f"= sum(y_i) - n w_0 - w_1 ({sums})",
        f"= n ybar - n w_0 - w_1 ({means})",
        f"= n ybar - n (ybar - w_1 ({centre})) - w_1 ({means})",
        f"= n ybar - n ybar + w_1 ({means}) - w_1 ({means})",
        "= 0",
    ]
    mistakes = [
        common("constant-summed-once", [lines[0], lines[1].replace("n w_0", "w_0")], "the intercept"),
        common("n-lost", [*lines[:2], lines[2].replace("n ybar", "ybar")], hint="A sum is $n$ times its mean."),
    ]
    let = {"w_0": f"ybar - w_1 ({centre})", "e_i": f"y_i - w_0 - w_1 ({feature})"}
    prompt = f"The model $w_0 + w_1 ({terms((p, 'x'), (q, ''))})$ has any $w_1$, and the best $w_0$ for it."
    fact = working("fact", prompt, "sum(e_i)", lines, {"w1": "real", **XY}, goal="0", let=let, mistakes=mistakes)

    x_bar, slope, intercept = draw.pick(range(1, 7)), Fraction(draw.pick(nonzero(12)), 2), draw.pick(nonzero(20))
    across = p * x_bar + q
    y_bar = intercept + slope * across
    require(across)
    prompt = (
        rf"In the model of part (a), $\bar x = {x_bar}$, $\bar y = {tex(y_bar)}$ and $w_0 = {intercept}$. Find $w_1$."
    )
    slips = [
        common("intercept-dropped", y_bar / across, hint="The prediction at the mean includes it."),
        ("feature-skipped", (y_bar - intercept) / x_bar, f"Here $w_1$ multiplies ${feature}$, and not $x_i$ itself."),
    ]
    solution = (
        f"The mean residual is 0, so ${tex(y_bar)} = {terms((intercept, ''), (across, 'w_1'))}$. "
        f"That gives $w_1 = {tex(slope)}$."
    )
    given = {"x": x_bar, "y": y_bar, "intercept": intercept, "scale": p, "shift": q}
    plan = "Split the sum, write each sum as $n$ times a mean, and put in $w_0$."
    return [
        derived(fact, plan),
        Solved(number("value", prompt, "w_1", slope, slips), solution, given),
        means_on_line(draw),
    ]


def means_on_line(draw: Draw) -> Solved:
    steps = [
        Step("flat", "At the best line, the derivative of the risk with respect to $a$ is 0."),
        Step("slope", r"For any line, the derivative with respect to $a$ is $-\frac{2}{n} \sum (y_i - a - b x_i)$."),
        Step("zero", r"So the best line has $\sum (y_i - a - b x_i) = 0$.", ["flat", "slope"]),
        Step("split", r"Splitting that sum gives $\sum y_i = n a + b \sum x_i$.", ["zero"]),
        Step("end", r"Dividing by $n$ gives $\bar y = a + b \bar x$, so the point is on the line.", ["split"]),
    ]
    distractors = [
        common("goal-assumed", r"The line passes through the means, so $a = \bar y - b \bar x$."),
        common("constant-summed-once", r"Splitting that sum gives $\sum y_i = a + b \sum x_i$.", "the intercept"),
        (
            "every-residual-zero",
            "So the best line has $y_i = a + b x_i$ for each $i$.",
            "A sum can be 0 though no term is.",
        ),
    ]
    return argued(draw, r"Prove that the best line $a + bx$ passes through $(\bar x, \bar y)$.", steps, distractors)


def without_intercept(draw: Draw) -> list[Solved]:
    q, power = draw.pick(nonzero(12)), draw.pick([1, 2])
    f, square, target = ["x_i", "x_i^2"][power - 1], f"x_i^{2 * power}", less("y_i", q)
    top, bottom = f"sum({f} ({target}))", f"sum({square})"
    lines = [
        f"= sum({f} ({target} - w {f}))",
        f"= sum({f} ({target}) - w {square})",
        f"= {top} - w {bottom}",
        f"= {top} - ({top}/{bottom}) {bottom}",
        f"= {top} - {top}",
        "= 0",
    ]
    mistakes = [
        common("product-of-sums", [f"= sum({f}) sum(e_i)"]),
        common("square-of-sum", [*lines[:2], f"= {top} - w (sum({f}))^2"], f"each ${f}$"),
    ]
    let = {"w": f"{top}/{bottom}", "e_i": f"{target} - w {f}"}
    prompt = f"The model ${q} + w {f}$ has its intercept fixed, and the best $w$."
    fact = working("fact", prompt, f"sum({f} e_i)", lines, XY, goal="0", let=let, mistakes=mistakes)

    x, known = draw.distinct(range(1, 6), 4), draw.several(nonzero(6), 3)
    *features, last = (each**power for each in x)
    weighted = dot(features, known)
    require(100 * weighted % last == 0)
    prompt = (
        f"That model is fitted at $x$ = {listing(x)}. The first three residuals are {listing(known)}. Find the last."
    )
    missing = Fraction(-weighted, last)
    slips = [common("intercept-assumed", -dot(known), hint="A fixed one does not count."), common("sign", -missing)]
    products = [(each * e, "") for each, e in zip(features, known, strict=True)]
    solution = f"By part (a), ${terms(*products, (last, 'e_4'))} = 0$. So $e_4 = {tex(missing)}$."
    given = {"x": ", ".join(map(str, x)), "residuals": ", ".join(map(str, known)), "power": power}
    plan = "Split the sum, and put in $w$."
    return [
        derived(fact, plan),
        Solved(number("value", prompt, "e_4", missing, slips), solution, given),
        pythagoras(draw),
    ]


def pythagoras(draw: Draw) -> Solved:
    steps = [
        Step("flat", r"At the best slope the derivative of the risk is 0, which says that $\sum x_i e_i = 0$."),
        Step("cross", r"Multiplying by $b$ gives $\sum p_i e_i = 0$.", ["flat"]),
        Step("each", "For each $i$, $y_i = p_i + e_i$."),
        Step("square", r"Squaring and adding gives $\sum y_i^2 = \sum p_i^2 + 2 \sum p_i e_i + \sum e_i^2$.", ["each"]),
        Step("end", "The middle term is 0, which leaves the claim.", ["cross", "square"]),
    ]
    distractors = [
        common("intercept-assumed", r"At the best slope the residuals balance, so $\sum e_i = 0$."),
        common("squared-term-by-term", "For each $i$, $y_i^2 = p_i^2 + e_i^2$."),
        common("goal-assumed", r"Since $\sum y_i^2 - \sum p_i^2 = \sum e_i^2$, there can be no cross term."),
    ]
    claim = (
        "The best line through the origin has the predictions $p_i = b x_i$ and the residuals $e_i$. "
        r"Prove that $\sum y_i^2 = \sum p_i^2 + \sum e_i^2$."
    )
    return argued(draw, claim, steps, distractors)


def from_correlation(draw: Draw) -> list[Solved]:
    t = Fraction(draw.pick([tenths for tenths in range(1, 20) if tenths != 10]), 10)
    gain, dx, dy = 2 * t - t * t, "(x_i - xbar)", "(y_i - ybar)"
    goal, slope = f"var(y) (1 - {tex(gain)} r^2)", f"{tex(t)} r sd(y)/sd(x)"
    lines = [
        f"= 1/n sum(({dy} - w_1 {dx})^2)  # put in the intercept",
        f"= 1/n sum({dy}^2 - 2 w_1 {dx} {dy} + w_1^2 {dx}^2)",
        "= var(y) - 2 w_1 cov(x, y) + w_1^2 var(x)",
        f"= var(y) - 2 ({slope}) (r sd(x) sd(y)) + ({slope})^2 var(x)",
        f"= {terms((1, 'var(y)'), (-2 * t, ' r^2 var(y)'), (t * t, ' r^2 var(y)'))}",
        f"= {goal}",
    ]
    mistakes = [
        common("squared-term-by-term", [lines[0], f"= 1/n sum({dy}^2 + w_1^2 {dx}^2)"]),
        common("scale-unsquared", [*lines[:2], lines[2].replace("w_1^2", "w_1")], hint="The slope is squared too."),
    ]
    let = {"r": CORRELATION, "w_1": slope, "w_0": "ybar - w_1 xbar"}
    prompt = f"A line through the means has ${tex(t)}$ times the best slope."
    start = "1/n sum((y_i - w_0 - w_1 x_i)^2)"
    fact = working("fact", prompt, start, lines, XY, goal=goal, let=let, mistakes=mistakes)

    r, spread = (
        Fraction(draw.pick([-9, -8, -7, -6, -5, -4, -3, 3, 4, 5, 6, 7, 8, 9]), 10),
        draw.pick([25, 50, 100, 200]),
    )
    risk = spread * (1 - gain * r * r)
    prompt = (
        f"That line {'rises' if r > 0 else 'falls'}, and its risk is ${tex(risk)}$. The best constant has the risk "
        f"{spread}. Find the correlation."
    )
    slips = [common("r-unsquared", r * abs(r)), common("r-sign", -r, hint="It has the sign of the slope.")]
    solution = (
        f"The best constant's risk is the variance, so $1 - {tex(gain)} r^2 = {quotient(risk, spread)}$. "
        f"That gives $r^2 = {tex(r * r)}$. The slope has the sign of $r$, so $r = {tex(r)}$."
    )
    given = {"times": t, "risk": risk, "spread": spread, "sign": 1 if r > 0 else -1}
    plan = "Measure from the means, square, and write everything in $r$ and the standard deviations."
    return [derived(fact, plan), Solved(number("value", prompt, "r", r, slips), solution, given), bounds_on_r(draw)]


def bounds_on_r(draw: Draw) -> Solved:
    steps = [
        *in_order(
            "The risk of any line is an average of squares, so it is at least 0.",
            r"For the best line, that says that $\sigma_y^2 (1 - r^2) \ge 0$.",
        ),
        Step("spread", r"The $y_i$ are not all equal, so $\sigma_y^2 > 0$."),
        Step("divide", r"Dividing by $\sigma_y^2$ keeps the inequality, and gives $r^2 \le 1$.", ["1", "spread"]),
        Step("end", r"Hence $r$ is at least $-1$ and at most 1.", ["divide"]),
    ]
    distractors = [
        common("goal-assumed", r"A correlation is at most 1 in size, so $1 - r^2 \ge 0$."),
        common("inequality-reversed", r"Dividing by $\sigma_y^2$ turns the inequality, and gives $r^2 \ge 1$."),
        common("example-for-proof", r"Points on a line have $r = 1$ or $r = -1$, so all other data lie between."),
    ]
    claim = r"The best line has the risk $\sigma_y^2 (1 - r^2)$. Prove from this that $-1 \le r \le 1$."
    return argued(draw, claim, steps, distractors)
