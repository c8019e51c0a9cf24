from collections.abc import Sequence
from fractions import Fraction

from exercises.families.classification._codings import CODINGS, X_LOST, Coding
from exercises.families.classification._derivation import derivation
from exercises.families.classification._logistic_backwards import HINTS, from_a_step, one_more_example, two_groups
from exercises.families.classification._scores import CALCULATOR, SIGMOID, STORIES, logistic_loss, sigmoid, weighted_sum
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import expression, number
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Irrational, Number, equals, listing, terms, tex
from exercises.solver import LinearProblem, mean

TITLE = "The gradient of logistic risk"
SUMMARY = (
    "Differentiate logistic loss under either coding of the labels, take a step, and say whether it has a minimum."
)
LEVELS = (
    "One weight: the risk, its derivative, a step, and whether there is a best weight.",
    "With an intercept: derive one example's slope line by line, find the gradient, and take a step.",
    "From a step back to a probability, the exact fit to two groups, and where one more example makes a minimum.",
)
OPTIONS = {"labels": Option("The labels", list(CODINGS))}

MIXED = "That takes the formula for the other way of writing labels. Differentiate the loss as it is given here."


def make(draw: Draw) -> Content:
    story, coding = draw.settle("story", STORIES), CODINGS[draw.option("labels")]
    text = [
        f"{story.setting} {coding.labels} The score is $z = {draw.by_level('wx', 'w_0 + w_1 x', 'w_0 + w_1 x')}$, the "
        f"probability of class 1 is ${SIGMOID}$, and one example's loss is",
        f"$$L = {coding.loss}.$$",
        f"$R$ is the average loss. {CALCULATOR}",
    ]
    opening = (
        f"The slope of the loss in the score is ${coding.slope}$. The chain rule multiplies it by $x$ for a weight"
    )
    opening += "." if draw.level == 1 else ", and by 1 for the intercept."
    if draw.level == 3:
        return of_tasks(text, [from_a_step(draw), two_groups(draw), one_more_example(draw)], HINTS, opening=opening)
    x = draw.distinct([-4, -3, -2, -1, 1, 2, 3, 4, 5], 2 + draw.level)
    y = draw.shuffled([1, coding.other, *draw.several([1, coding.other], draw.level)])
    problem = LinearProblem([[each] for each in x], y, "logistic", intercept=draw.by_level("none", "free"))
    ending = existence(draw, x, problem.signs)
    w = [Fraction(size * draw.pick([1, -1]), 10) for size in draw.distinct(range(2, 10), draw.level)]
    rate = Fraction(draw.pick([2, 4, 5, 8]), 10)
    if draw.level == 1:
        tasks = [risk_at(problem, w), *one_weight(problem, coding, w[0], rate)]
    else:
        tasks = [derivation(draw, coding), risk_at(problem, w), *two_weights(problem, coding, w, rate)]
    hints = [
        r"The derivative of $\ln(1 + e^u)$ in $u$ is $\sigma(u)$. Then use the chain rule.",
        "A step takes the step size times the gradient away from the weights.",
        "Can the weights put every example on the right side? If so, what does doubling them do to each loss?",
    ]
    data = {"x": (story.x, x), "y": ("label", y)}
    return of_tasks(text, [*tasks, ending], hints, opening=opening, data=data)


def risk_at(problem: LinearProblem, w: Sequence[Fraction]) -> Task:
    n, margins = len(problem.y), problem.margins(*w)

    def average(values: Sequence[Number], divisor: int = n) -> Irrational:
        return weighted_sum(*((Fraction(1, divisor), logistic_loss(value)) for value in values))

    known = [
        ("label-ignored", average(problem.predictions(*w)), "You scored every example as if it were of class 1."),
        common("sign", average([-margin for margin in margins]), hint="A score on the right side should cost little."),
        common("sum-for-mean", average(margins, 1)),
    ]
    place = f"$w = {tex(w[0])}$" if len(w) == 1 else f"$w_0 = {tex(w[0])}$ and $w_1 = {tex(w[1])}$"
    solution = (
        f"**The risk.** The scores are {listing(problem.predictions(*w))}, and the losses about "
        f"{', '.join(f'{logistic_loss(margin).near:.3f}' for margin in margins)}. So $R {equals(average(margins))}$."
    )
    part = number(
        "risk", f"What is the average loss of the examples in the table at {place}?", "R", average(margins), known
    )
    return part, solution, {f"w{j}": weight for j, weight in enumerate(w)}


def pulls(problem: LinearProblem, coding: Coding, is_mixed: bool = False) -> list[tuple[int, int]]:
    """Each loss's slope in its score z, as the a and b of σ(z) a + b. Mixing the codings spoils one class's."""
    other = (1, 0) if not is_mixed else (1, 1) if coding.other else (0, 0)
    return [(1, -1) if sign > 0 else other for sign in problem.signs]


def one_weight(problem: LinearProblem, coding: Coding, w: Fraction, rate: Fraction) -> list[Task]:
    x, n = problem.columns[0], len(problem.y)

    def formula(factors: Sequence[Number] = x, divisor: int = n, is_mixed: bool = False) -> str:
        rows = list(zip(factors, x, pulls(problem, coding, is_mixed), strict=True))
        curves = [(factor * a, rf"\operatorname{{sigmoid}}({terms((each, 'w'))})") for factor, each, (a, _) in rows]
        total = terms(*curves, (sum(factor * b for factor, _, (_, b) in rows), ""))
        return rf"\frac{{{total}}}{{{divisor}}}"

    known = [
        common("sign", f"-{formula()}", hint="Raising the score of an example of class 1 lowers its loss."),
        ("feature-factor-lost", formula([1] * n), X_LOST),
        ("codings-mixed", formula(is_mixed=True), MIXED),
        common("sum-for-mean", formula(divisor=1), "the derivative of the total loss"),
    ]
    prompt = r"Find the derivative of $R$ for these examples, in terms of $w$. Type $\sigma$ as `sigmoid`."
    slope = expression("slope", prompt, "R'(w)", formula(), known, {"w": "real"})
    (here,) = gradient(problem, coding, [w])
    known_steps = [
        common("uphill", weighted_sum((rate, here), plus=w)),
        common("step-size-lost", weighted_sum((-1, here), plus=w)),
    ]
    after = weighted_sum((-rate, here), plus=w)
    prompt = f"Take one step of gradient descent from $w = {tex(w)}$, with step size ${tex(rate)}$. Where does it end?"
    step = number("step", prompt, "w", after, known_steps, follows=[f"{w} - {rate} * <slope at w={w}>"])
    written = formula().replace(r"\operatorname{sigmoid}", r"\sigma")
    return [
        (slope, f"**The derivative** is the average of the three slopes:\n\n$$R'(w) = {written}.$$", {}),
        (
            step,
            f"**The step.** $R'({tex(w)}) {equals(here, 3)}$, so $w = {tex(w)} - {tex(rate)} R'({tex(w)}) "
            f"{equals(after)}$.",
            {"rate": rate},
        ),
    ]


def gradient(
    problem: LinearProblem, coding: Coding, w: Sequence[Fraction], is_mixed: bool = False, times: Number = 1
) -> list[Irrational]:
    """Exactly, as sums of sigmoids."""
    rows = list(zip(pulls(problem, coding, is_mixed), problem.predictions(*w), strict=True))
    slopes, share = [weighted_sum((a, sigmoid(z)), plus=b) for (a, b), z in rows], Fraction(times, len(rows))
    return [weighted_sum(*zip((share * x for x in column), slopes, strict=True)) for column in problem.columns]


def two_weights(problem: LinearProblem, coding: Coding, w: Sequence[Fraction], rate: Fraction) -> list[Task]:
    here = gradient(problem, coding, w)

    def stepped(by: Number) -> list[Irrational]:
        return [weighted_sum((-by, slope), plus=weight) for weight, slope in zip(w, here, strict=True)]

    known = [
        common("sign", gradient(problem, coding, w, times=-1), hint="Raising a score of class 1 lowers its loss."),
        ("feature-factor-lost", [here[0], here[0]], X_LOST),
        ("codings-mixed", gradient(problem, coding, w, is_mixed=True), MIXED),
        common("sum-for-mean", gradient(problem, coding, w, times=len(problem.y)), "the gradient of the total loss"),
    ]
    found = matrix(
        "gradient", "What is the gradient of $R$ there? Put the entry for $w_0$ first.", r"\nabla R", here, known
    )
    known = [common("uphill", stepped(-rate)), common("step-size-lost", stepped(1))]
    prompt = f"Take one step of gradient descent from there, with step size ${tex(rate)}$. What are $w_0$ and $w_1$?"
    rule = f"[{w[0]} - {rate} * <gradient[1]>, {w[1]} - {rate} * <gradient[2]>]"
    step = matrix("step", prompt, "w", stepped(rate), known, follows=[rule])
    slopes = [sigmoid(z).near - (sign > 0) for z, sign in zip(problem.predictions(*w), problem.signs, strict=True)]
    return [
        (
            found,
            f"**The gradient.** The slopes in the score are about ${', '.join(f'{slope:.3f}' for slope in slopes)}$. "
            rf"Their mean is $\partial R/\partial w_0 {equals(here[0], 3)}$, and the mean of their products with $x$ "
            rf"is $\partial R/\partial w_1 {equals(here[1], 3)}$.",
            {},
        ),
        (
            step,
            rf"**The step** takes ${tex(rate)}\,\nabla R$ away: $w_0 {equals(stepped(rate)[0])}$ and "
            f"$w_1 {equals(stepped(rate)[1])}$.",
            {"rate": rate},
        ),
    ]


def existence(draw: Draw, x: Sequence[int], signs: Sequence[int]) -> Task:
    ones, others = ([each for each, sign in zip(x, signs, strict=True) if sign == wanted] for wanted in (1, -1))
    if draw.level == 1:  # the boundary is at 0
        name, lean, ones, others = "w", Fraction(sum(ones) - sum(others)), [*ones, 0], [*others, 0]
    else:
        name, lean = "w_1", mean(ones) - mean(others)
    is_separable = max(others) <= min(ones) or max(ones) <= min(others)
    require(lean and is_separable == draw.settle("is separable", [True, False]))
    options = {
        (False, True): f"It has a minimum, with ${name} > 0$",
        (False, False): f"It has a minimum, with ${name} < 0$",
        (True, True): rf"It has none, and keeps falling as ${name} \to \infty$",
        (True, False): rf"It has none, and keeps falling as ${name} \to -\infty$",
    }
    key = options[is_separable, lean > 0]
    known = [
        common(
            "no-minimum", options[not is_separable, lean > 0], hint="Can every example be on the right side at once?"
        ),
        ("lean-reversed", options[is_separable, lean < 0], "A positive weight makes class 1 likelier at larger $x$."),
    ]
    reason = (
        "A boundary puts every example on the right side, and scaling its weights up lowers every loss."
        if is_separable
        else "Every boundary leaves an example on the wrong side, whose loss grows without limit with the weights."
    )
    solution = f"**The risk's minimum.** {reason} Class 1 leans to {'larger' if lean > 0 else 'smaller'} $x$. {key}."
    return (
        choice("exists", "Does $R$ have a minimum on these examples?", list(options.values()), key, known),
        solution,
        {},
    )
