from collections.abc import Sequence
from fractions import Fraction

from exercises.families.multiple_regression._groups import (
    STORIES,
    Means,
    Story,
    columns,
    row_of,
    stated,
    weights_of,
    wrong_weights,
)
from exercises.families.multiple_regression._linear import RISK, entries_of, products, weighted
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.parts import NumberMistake, number
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Number, bmatrix, grid, listing, quotient, tex, vector
from exercises.solver import dot

TITLE = "One-hot encoding"
SUMMARY = "Turn a category into columns, get the best weights from the groups' means, and find the matrix's rank."
LEVELS = (
    "An intercept, with one group's column dropped.",
    "Either that or a column for every group, and also the least loss.",
    "Only the weights are known: change the encoding, and find what the category was worth.",
)


INDICATOR = "A group's *indicator* is 1 for a reading in that group, and 0 for any other."
BY_MEANS = "The model can give each group any prediction, and under squared loss a group's best constant is its mean."
HINTS = [
    "Write down what the model predicts for each of the three groups, in terms of the weights.",
    BY_MEANS,
    "For the rank, add up all the indicators of one category. Which column do you get?",
]


def make(draw: Draw) -> Content:
    story = draw.settle("story", STORIES)
    means = dict(zip(story.groups, draw.distinct(range(10, 40), 3), strict=True))
    if draw.level == 3:
        return from_weights(draw, story, means)
    base = draw.settle("dropped", [*story.groups, *[""] * draw.by_level(0, 2)])
    near, far = draw.distinct(range(1, 7), 2)
    spreads = draw.shuffled([[0], [-near, near], draw.by_level([-far, far], [-far, 1, far - 1])])
    groups = zip(means, spreads, strict=True)
    readings = draw.shuffled([(group, means[group] + each) for group, own in groups for each in own])
    tasks = [encoded(means, base, readings), best_weights(means, base)]
    if draw.level == 2:
        tasks.append(least_risk(means, base, readings))
    return of_tasks(
        [
            f"{story.setting} The only feature is the {story.category}. {INDICATOR}",
            grid([story.category, f"$y$, {story.y}"], readings),
            f"The columns of $X$ are {columns(means, base)}. Its rows keep the table's order, and {RISK}.",
        ],
        [*tasks, rank(draw)],
        HINTS,
    )


def encoded(means: Means, base: str, readings: Sequence[tuple[str, int]]) -> Task:
    rows = [row_of(group, means, base) for group, _ in readings]
    every = [[1, *row_of(group, means, "")] for group, _ in readings]
    mistakes = [("column-too-many", every, "You have the ones and all three indicators. One of them is not wanted.")]
    if base:
        mistakes.append(common("ones-lost", [row[1:] for row in rows]))
    solution = f"**The matrix.** Each reading has a row:\n\n$$X = {bmatrix(rows)}.$$"
    given = {"groups": " ".join(group for group, _ in readings), "y": listing(y for _, y in readings)}
    return matrix("design", "Write out $X$.", "X", rows, mistakes, hide_size=True), solution, given


def best_weights(means: Means, base: str) -> Task:
    w = weights_of(means, base)
    how = (
        f"The intercept alone predicts *{base}*, and each other weight is its group's difference from that"
        if base
        else "Each weight alone predicts its own group"
    )
    solution = f"**The weights.** {BY_MEANS} The means are {stated(means)}. {how}: $w^* = {vector(w)}$."
    return matrix("weights", "Find the best weights.", "w^*", w, wrong_weights(means, base)), solution, {}


def least_risk(means: Means, base: str, readings: Sequence[tuple[str, int]]) -> Task:
    e, n, own = [y - means[group] for group, y in readings], len(readings), entries_of("weights", 3)
    risk = Fraction(dot(e, e), n)
    rule = " + ".join(f"({y} - ({weighted(row_of(group, means, base), own)}))^2" for group, y in readings)
    prompt = "What is the least average squared loss?"
    solution = (
        f"**The loss.** From their groups' means the readings are off by {listing(e)}, so "
        f"$R(w^*) = {quotient(dot(e, e), n)}$."
    )
    return number("risk", prompt, "R(w^*)", risk, averaging(risk, n), follows=[f"({rule})/{n}"]), solution, {}


def rank(draw: Draw) -> Task:
    counts, measured = draw.distinct(range(3, 13), draw.by_level(1, 2, 3)), draw.pick(range(2, 12))
    width = 1 + measured + sum(counts)
    key = width - len(counts)
    mistakes = [common("full-rank-assumed", width), common("ones-not-counted", key - 1)]
    *others, last = counts
    if others:
        mistakes.append(("one-dependence-only", width - 1, "Each category's indicators add up to the ones."))
    categories = f"{len(counts)} categories, of {listing(others)} and" if others else "one category, of"
    prompt = (
        f"A study of thousands of readings has {measured} numerical features and {categories} {last} groups. Its "
        "design matrix has the ones, those features, and an indicator for every group. How large can its rank be?"
    )
    solution = (
        f"**The rank.** There are {width} columns. But a category's indicators add up to the ones, so one indicator of "
        f"each category can be made from the rest. The other {key} columns can be independent."
    )
    given = {"counts": listing(counts), "measured": measured}
    return number("rank", prompt, r"\text{rank}", key, mistakes), solution, given


def from_weights(draw: Draw, story: Story, means: Means) -> Content:
    (base, new_base), sizes = (
        draw.distinct(story.groups, 2),
        draw.shuffled(draw.pick([[2, 3, 5], [1, 4, 5], [1, 3, 6]])),
    )
    w, least, n = weights_of(means, base), draw.pick(range(3, 20)), sum(sizes)
    overall = dot(sizes, list(means.values())) / n
    require(overall.denominator == 1)
    new_w = weights_of(means, new_base)
    mistakes = [common("old-weights", w), *wrong_weights(means, new_base)]
    prompt = f"The fit is made again. Now the columns are {columns(means, new_base)}. Find the best weights."
    solution = (
        f"**The new encoding.** The predictions stay the same. The intercept is now that for *{new_base}*, and the "
        f"other weights are differences from it: $w^* = {vector(new_w)}$."
    )
    given = {"groups": " ".join(means), "sizes": listing(sizes), "w": listing(w), "least": least}
    return of_tasks(
        [
            f"{story.setting} The only feature is the {story.category}, and $y$ is {story.y}. {INDICATOR}",
            grid([story.category, "number of readings"], zip(means, sizes, strict=True)),
            f"The columns of $X$ are {columns(means, base)}. Here {RISK}. The readings are lost, but the fit had "
            f"$w^* = {vector(w)}$ and $R(w^*) = {least}$.",
        ],
        [
            (matrix("weights", prompt, "w^*", new_w, mistakes), solution, given),
            *without_the_category(means, sizes, w[0], overall, least),
            rank(draw),
        ],
        [*HINTS[:2], "One constant misses a reading by its old residual plus its group's distance from that constant."],
        opening=f"{BY_MEANS} So the old weights tell the means: {stated(means)}.",
    )


def without_the_category(means: Means, sizes: Sequence[int], w0: int, overall: Number, least: int) -> list[Task]:
    values, n = list(means.values()), sum(sizes)
    squares = [(mean - overall) ** 2 for mean in values]
    between = dot(sizes, squares) / n
    wrong_constants: list[NumberMistake] = [
        common("mean-of-means", Fraction(sum(values), 3), "the three groups", hint="They are not equally large."),
        common("old-intercept", w0, hint="That was the prediction for one group only."),
    ]
    wrong_risks = [
        common("rise-for-risk", between),
        common("mean-of-means", least + Fraction(sum(squares), 3), "the three groups", hint="Weight each by its size."),
    ]
    rule = " + ".join(f"{size} ({mean} - <constant>)^2" for size, mean in zip(sizes, values, strict=True))
    prompt = "The indicators are all dropped, which leaves only the intercept. What is its best value now?"
    risk = least + between
    return [
        (
            number("constant", prompt, "w_0^*", overall, wrong_constants),
            f"**The intercept alone.** It is the mean of all readings: $({products(sizes, values)})/{n} = {overall}$.",
            {},
        ),
        (
            number("risk", "What is the least loss now?", "R", risk, wrong_risks, follows=[f"{least} + ({rule})/{n}"]),
            "**Its loss.** Within a group, the average squared miss from a constant is that from the group's mean, "
            "plus the squared distance between the two. "
            f"So $R = {least} + ({products(sizes, squares)})/{n} = {tex(risk)}$.",
            {},
        ),
    ]
