from fractions import Fraction

from exercises.families.derivations_and_proofs._claims import CENTRES, RISKS, SPREADS, always
from exercises.families.derivations_and_proofs._proving import ONE_LIST, PAIRS, XY, Solved, Y, argued, derived, question
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import any_numbers
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.proofs import Step, working
from exercises.families.shared.writing import ends_within, listing, terms, tex
from exercises.solver import dot

TITLE = "Prove it or break it"
SUMMARY = "Tell true inequalities from false ones, prove two, and refute one with data of your own."
LEVELS = ("Claims about centres.", "Claims about spreads.", "Claims about the least risks of different models.")

OFF_CASE, HOLDS = "case-not-met", "claim-not-broken"


def make(draw: Draw) -> Content:
    makers = draw.by_level(
        (mean_square, mean_inside, mean_near_median),
        (moved_constant, half_the_range, two_deviations),
        (any_line, line_beats_constant, slopes_agree),
    )
    refuted = makers[-1](draw)  # first, since it often draws again
    return question(
        [draw.by_level(ONE_LIST, ONE_LIST, PAIRS), "A proof must cover all data. One example is enough to refute."],
        [always(draw, draw.by_level(CENTRES, SPREADS, RISKS)), *(maker(draw) for maker in makers[:-1]), refuted],
        [
            "Try each claim on two or three readings. Include lopsided ones, and ones that tie.",
            draw.by_level(
                "Complete a square inside the sum. A square is never negative.",
                r"Use $\lvert u + v \rvert \le \lvert u \rvert + \lvert v \rvert$ on each term.",
                "The risk is the variance of the misses plus their squared mean. Then complete a square.",
            ),
            draw.by_level(
                "One far reading moves the mean, and leaves the median alone.",
                "Take many equal readings, and one far from them.",
                "Put the points on a line with the first slope, and call its intercept $b$. Then find $b$.",
            ),
        ],
    )


def mean_square(draw: Draw) -> Solved:
    q = draw.pick(nonzero(15))
    square, goal = f"({less('y_i', q)})^2", terms((2 * q, " ybar"), (-q * q, ""))

    def after_squares(sums: str, last: str) -> str:
        return "= " + terms((1, f"1/n sum({square})"), (2 * q, sums), (-q * q, last))

    lines = [
        f"= 1/n sum({terms((1, square), (2 * q, 'y_i'), (-q * q, ''))})  # complete the square",
        after_squares("/n sum(y_i)", ""),
        after_squares(" ybar", ""),
        f">= {goal}  # squares are never negative",
    ]
    mistakes = [
        common("constant-summed-once", [lines[0], after_squares("/n sum(y_i)", " (1/n)")]),
        common("square-of-sum", ["= ybar^2"], "each $y_i$"),
    ]
    part = working("bound", "", "1/n sum(y_i^2)", lines, Y, goal=goal, relation=">=", mistakes=mistakes)
    return derived(part, "The two sides differ by an average of squares.")


def moved_constant(draw: Draw) -> Solved:
    a, b = draw.distinct(nonzero(12), 2)
    near, gap = less("y_i", b), abs(a - b)
    goal = f"1/n sum(abs({near})) + {gap}"
    lines = [
        f"= 1/n sum(abs({less(f'({near})', a - b)}))",
        f"<= 1/n sum(abs({near}) + {gap})  # the triangle inequality",
        f"= 1/n (sum(abs({near})) + {terms((gap, 'n'))})",
        f"= {goal}",
    ]
    mistakes = [
        (
            "bars-split",
            [lines[0], lines[1].removeprefix("<")],
            "The size of a sum can be less than the sum of the sizes.",
        ),
        common("constant-summed-once", [*lines[:2], f"= 1/n (sum(abs({near})) + {gap})"]),
    ]
    prompt = "Moving a constant can add only so much to its average absolute loss."
    start = f"1/n sum(abs({less('y_i', a)}))"
    part = working("bound", prompt, start, lines, Y, goal=goal, relation="<=", mistakes=mistakes)
    return derived(part, f"Go from each reading to ${a}$ by way of ${b}$.")


def any_line(draw: Draw) -> Solved:
    p, q = draw.pick([slope for slope in nonzero(7) if abs(slope) > 1]), draw.pick(nonzero(9))
    dx, dy, goal = "(x_i - xbar)", "(y_i - ybar)", "var(y) - cov(x, y)^2/var(x)"
    centred, offset = terms((1, dy), (-p, dx)), terms((1, "ybar"), (-q, ""), (-p, " xbar"))
    lines = [
        f"= 1/n sum(({centred})^2) + ({offset})^2  # a mean square is the variance plus the squared mean",
        f">= 1/n sum(({centred})^2)",
        f"= 1/n sum({terms((1, f'{dy}^2'), (-2 * p, f'{dx} {dy}'), (p * p, f'{dx}^2'))})",
        f"= {terms((1, 'var(y)'), (-2 * p, ' cov(x, y)'), (p * p, ' var(x)'))}",
        f"= {goal} + ({terms((1, 'cov(x, y)'), (-p, ' var(x)'))})^2/var(x)  # complete the square",
        f">= {goal}",
    ]
    mistakes = [
        common("squared-term-by-term", [*lines[:2], f"= 1/n sum({dy}^2 + {p * p} {dx}^2)"]),
        (
            "mean-miss-dropped",
            [lines[1].removeprefix(">")],
            "This line need not pass through the means, so that is no equality.",
        ),
    ]
    start = f"1/n sum(({terms((1, 'y_i'), (-q, ''), (-p, 'x_i'))})^2)"
    prompt = f"This is the risk of the line ${terms((q, ''), (p, 'x'))}$. Do not assume a formula for the least risk."
    part = working("bound", prompt, start, lines, XY, goal=goal, relation=">=", mistakes=mistakes)
    return derived(part, "Drop one square that depends on the intercept, and another that depends on the slope.")


def mean_inside(draw: Draw) -> Solved:
    end, weak, strict, letter = draw.pick([("largest", r"\le", "<", "U"), ("smallest", r"\ge", ">", "L")])
    steps = [
        Step("all", f"For every $i$, $y_i {weak} {letter}$."),
        Step("one", f"The readings are not all equal, so $y_i {strict} {letter}$ for at least one $i$."),
        Step("sum", rf"Adding over all $i$ gives $\sum y_i {strict} n {letter}$.", ["all", "one"]),
        Step("end", rf"Dividing by $n$, which is positive, gives $\bar y {strict} {letter}$.", ["sum"]),
    ]
    distractors = [
        common("example-for-proof", "The readings 1, 2, 6 have the mean 3, which proves the claim."),
        common(
            "converse-proved", rf"It is enough to show that readings with $\bar y {strict} {letter}$ are not all equal."
        ),
        common("constant-summed-once", rf"Adding over all $i$ gives $\sum y_i {strict} {letter}$.", f"${letter}$"),
    ]
    claim = rf"Some readings are not all equal, and ${letter}$ is the {end}. Prove that $\bar y {strict} {letter}$."
    return argued(draw, claim, steps, distractors)


def half_the_range(draw: Draw) -> Solved:
    steps = [
        Step("each", "Every reading is within $W/2$ of the point $Q$ that is halfway between the extremes."),
        Step("risk", "So the average squared loss of the constant $Q$ is at most $W^2/4$.", ["each"]),
        Step("least", r"No constant has a smaller average squared loss than the mean's, which is $\sigma^2$."),
        Step("square", r"So $\sigma^2 \le W^2/4$.", ["risk", "least"]),
        Step("end", r"Neither $\sigma$ nor $W$ is negative, so taking roots gives the claim.", ["square"]),
    ]
    distractors = [
        common("example-for-proof", r"Two readings have $\sigma = W/2$, so more readings must have less."),
        ("mean-as-midpoint", "Every reading is within $W/2$ of the mean.", "The mean can lie close to one extreme."),
        common("inequality-reversed", r"The average squared loss of any constant is at most $\sigma^2$."),
    ]
    claim = r"Let $W$ be the largest reading less the smallest. Prove that $\sigma \le W/2$."
    return argued(draw, claim, steps, distractors)


def line_beats_constant(draw: Draw) -> Solved:
    steps = [
        Step("deny", "Suppose, for a contradiction, that $L$ is not below $C$."),
        Step("nested", r"The best constant is a line with the slope 0, so $L \le C$."),
        Step("tie", "Then $L = C$, and that flat line is a best line.", ["deny", "nested"]),
        Step("only", "The $x_i$ are not all equal, so there is only one best line."),
        Step("end", "So the best line has the slope 0, against what was given.", ["tie", "only"]),
    ]
    distractors = [
        common("converse-proved", "It is enough to show that $L < C$ rules out a best slope of 0."),
        common("example-for-proof", "The points (1, 1) and (2, 2) have $L = 0$ and $C > 0$, which settles it."),
        (
            "equality-overlooked",
            "A model with more parameters always has a strictly smaller least risk.",
            "It may only tie.",
        ),
    ]
    return argued(
        draw, "The best line's slope is not 0. Prove that $L < C$, in the letters of part (a).", steps, distractors
    )


def mean_near_median(draw: Draw) -> Solved:
    middle, reach, n = draw.pick(range(5, 40)), draw.pick(range(2, 10)), draw.pick([3, 5])
    far = middle + n * (reach + 1)
    example = [*[middle] * (n - 1), far]
    conditions = [
        (OFF_CASE, f"median(y) = {middle}", f"The claim is about readings whose median is {middle}."),
        (HOLDS, f"abs(mean(y) - {middle}) > {reach}", f"Your mean is within {reach} of {middle}, as the claim says."),
    ]
    prompt = f"Refute this with {n} readings: “If the median is {middle}, then the mean is within {reach} of it.”"
    part = any_numbers("example", prompt, "y", example, conditions, (n, n))
    solution = f"One far reading will do. The readings {listing(example)} have the mean {middle + reach + 1}."
    return Solved(part, solution, {"median": middle, "reach": reach, "count": n})


def two_deviations(draw: Draw) -> Solved:
    centre, gap = draw.pick(range(5, 40)), draw.pick(range(1, 8))
    top = centre + 5 * gap
    example = [*[centre - gap] * 5, top]
    conditions = [
        (
            OFF_CASE,
            f"abs(mean(y) - {centre}) + abs(max(y) - {top}) = 0",
            f"The mean must be {centre}, and the largest {top}.",
        ),
        (HOLDS, f"2 sd(y) < {5 * gap}", "Your standard deviation is too large. More readings can make it smaller."),
    ]
    prompt = (
        "Refute this: “No reading is more than two standard deviations above the mean.” "
        f"Give up to 10 readings, whose mean is {centre} and whose largest is {top}."
    )
    solution = (
        f"Keep the other readings together: {listing(example)}. The variance is ${5 * gap**2}$, so two standard "
        rf"deviations are $\sqrt{{{20 * gap**2}}}$. "
        rf"The largest reading is further out, at ${5 * gap} = \sqrt{{{25 * gap**2}}}$."
    )
    return Solved(
        any_numbers("example", prompt, "y", example, conditions, (2, 10)), solution, {"mean": centre, "top": top}
    )


def slopes_agree(draw: Draw) -> Solved:
    x, sign = sorted(draw.distinct(range(1, 8), 3)), draw.pick([1, -1])
    slope, through = sign * draw.pick(range(1, 7)), -sign * draw.pick(range(1, 7))
    total, squares = dot(x), dot(x, x)
    intercept = Fraction((through - slope) * squares, total)
    require(ends_within(intercept, 1))
    example = [intercept + slope * each for each in x]
    conditions = [
        (OFF_CASE, f"cov(x, y)/var(x) = {slope}", f"Your best line does not have the slope ${slope}$."),
        (HOLDS, f"sum(x_i y_i)/sum(x_i^2) = {through}", f"Your best slope through the origin is not ${through}$."),
    ]
    prompt = (
        "Refute this: “The best line and the best line through the origin slope the same way.” "
        f"Give readings at $x$ = {listing(x)} for which the first has the slope ${slope}$, and the second ${through}$."
    )
    solution = (
        f"Take points on the line ${terms((1, 'b'), (slope, 'x'))}$, which is then their best line. Through the origin "
        rf"the best slope is $\sum x_i y_i / \sum x_i^2 = ({terms((total, 'b'), (slope * squares, ''))})/{squares}$. "
        f"That is ${through}$ for $b = {tex(intercept)}$, which gives {listing(example)}."
    )
    part = any_numbers("example", prompt, "y", example, conditions, (3, 3), {"x": x})
    return Solved(part, solution, {"x": ", ".join(map(str, x)), "slope": slope, "through": through})
