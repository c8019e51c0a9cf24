"""The third level of `lasso-threshold`: from fits back to the readings, and from one feature to three."""

from collections.abc import Sequence
from fractions import Fraction

from exercises.families.regularisation._lasso import HALVED, RISK, zeroing
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.lines import MODEL
from exercises.families.shared.parts import any_numbers, set_of
from exercises.families.shared.stories import CHANGES
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Number, listing, paragraphs, terms, tex
from exercises.questions.model import Content
from exercises.solver import dot


def backwards(draw: Draw) -> Content:
    story = draw.settle("story", CHANGES)
    tasks = [from_two_fits(draw, story.direction), readings_for(draw, story.direction), survivors(draw)]
    return of_tasks(
        paragraphs(
            rf"{story.setting} {MODEL} For a strength $\lambda > 0$, the lasso minimises",
            RISK,
            "Each part stands alone.",
        ),
        tasks,
        [
            r"Solve $R'(w) = 0$ on one side of 0 in general. How does the solution move as $\lambda$ grows?",
            r"The readings enter only through the means of the $x_i^2$ and of the $x_i y_i$.",
            "With orthogonal columns the risk is a sum of one such problem for each feature.",
        ],
        opening="Let $a$ be the mean of the $x_i^2$, and $b$ that of the $x_i y_i$. Away from 0, $R'(w) = "
        r"2aw - 2b \pm \lambda$, with the sign of $w$. So $w^*$ has the sign of $b$, and the size $(|b| - "
        r"\lambda/2)/a$ until that reaches 0 at $\lambda = 2|b|$. After that it stays at 0.",
    )


def from_two_fits(draw: Draw, sign: int) -> Task:
    low, high = sorted(draw.distinct(range(1, 9), 2))
    threshold, rate = high + Fraction(draw.pick(range(3, 30)), 2), Fraction(draw.pick([1, 2, 4]), 10)
    first, second = (sign * rate * (threshold - strength) for strength in (low, high))
    part = zeroing(threshold, None, [])
    part["prompt"] = (
        rf"On one set of readings, $\lambda = {low}$ gave $w^* = {tex(first)}$ and $\lambda = {high}$ gave "
        f"$w^* = {tex(second)}$. {part['prompt']}"
    )
    solution = (
        rf"**Two fits.** The size falls steadily, by ${tex(rate)}$ for each unit of $\lambda$. It is 0 for all "
        rf"$\lambda \ge {high} + {tex(abs(second))}/{tex(rate)} = {tex(threshold)}$."
    )
    return part, solution, {"low": low, "high": high, "first": first, "second": second}


def readings_for(draw: Draw, sign: int) -> Task:
    x, strength = [1, *sorted(draw.distinct(range(2, 6), 2))], draw.pick(range(2, 13, 2))
    w = sign * Fraction(draw.pick(range(1, 7)), 2)

    def total(pull: Fraction | int) -> Fraction:
        """The Σxy that gives this slope, if the penalty takes `pull` off the mean of xy."""
        return w * dot(x, x) + sign * 3 * pull

    def unless(pull: Fraction | int) -> str:
        return f"abs(sum(x_i y_i) - ({total(pull)})) > 0"

    half = Fraction(strength, 2)
    example = [w * x[0] + sign * 3 * half, w * x[1], w * x[2]]
    conditions = [
        ("shrinking-forgotten", unless(0), "That is the least-squares slope of your readings. The lasso shrinks it."),
        ("pushed-outwards", unless(-half), "The lasso moves the slope towards 0, so least squares must overshoot."),
        ("threshold-halved", unless(strength), HALVED),
        ("other-fit", f"sum(x_i y_i) = {total(half)}", r"Your readings give another slope. Find $\sum x_i y_i$ first."),
    ]
    prompt = (
        rf"The inputs are {listing(x)}. Make up a reading for each, so that $\lambda = {strength}$ "
        f"gives $w^* = {tex(w)}$."
    )
    equation = terms(*zip(x, ("y_1", "y_2", "y_3"), strict=True))
    solution = (
        rf"**The readings.** We need $|b| = a|w^*| + \lambda/2$ with $a = {tex(dot(x, x) / 3)}$. Times $n = 3$, that "
        f"is ${equation} = {tex(total(half))}$. One such list is {listing(example)}."
    )
    given = {"strength": strength, "slope": w, "middle": x[1], "last": x[2]}
    return any_numbers("readings", prompt, "y", example, conditions, (3, 3), {"x": x}), solution, given


def survivors(draw: Draw) -> Task:
    squares = draw.distinct([1, 2, 3, 4, 5, 6], 3)
    weights = [Fraction(size * draw.pick([1, -1]), 2) for size in draw.distinct(range(1, 12), 3)]
    thresholds = [2 * square * abs(weight) for square, weight in zip(squares, weights, strict=True)]
    (least, low, high), (_, runner_up, largest) = sorted(thresholds), sorted(map(abs, weights))
    require(least < low < high and abs(weights[thresholds.index(high)]) < largest)
    part = set_of(
        "survivor",
        r"Another model has three features, no intercept, and the penalty $\lambda (|w_1| + |w_2| + |w_3|)$. Its "
        f"columns are orthogonal, and the means of their squares are {listing(squares)}. Least squares gives the "
        rf"weights {listing(weights)}. For which $\lambda$ does the lasso leave exactly one weight that is not 0?",
        "",
        f"[{low}, {high})",
        [
            ("size-decides", f"[{2 * runner_up}, {2 * largest})", "A weight's threshold depends on its column too."),
            ("threshold-halved", f"[{low / 2}, {high / 2})", HALVED),
            ("threshold-left-out", f"({low}, {high})", "At its own threshold, is a weight 0 or not?"),
            ("threshold-left-out", f"[{low}, {high}]", "At its own threshold, is a weight 0 or not?"),
            ("last-weight-forgotten", f"[{low}, inf)", r"A large enough $\lambda$ removes the last weight too."),
        ],
        "lambda",
    )
    solution = (
        "**Three features.** With orthogonal columns, each weight is fitted as if alone. Its $b$ is $a$ times its "
        f"least-squares value, so the thresholds $2|b|$ are {listing(thresholds)}. Just one weight is left for "
        rf"${tex(low)} \le \lambda < {tex(high)}$."
    )
    columns: dict[str, Sequence[Number]] = {"square": squares, "weight": weights}
    return part, solution, {f"{name}{j}": value for name in columns for j, value in enumerate(columns[name], 1)}
