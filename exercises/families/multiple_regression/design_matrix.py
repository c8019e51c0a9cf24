from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from exercises.families.multiple_regression._linear import STORIES, Story, model, products, with_ones
from exercises.families.multiple_regression._linearity import which_are_linear
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import ListMistake, number, numbers
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Number, bmatrix, column, listing, vector
from exercises.solver import matrices

TITLE = "The design matrix"
SUMMARY = "Turn a model and a table into a matrix, predict with it, and tell which models can be written that way."
LEVELS = (
    "Two plain features.",
    "Features that are powers, products and hinges.",
    "A line with a bend: the bend's place from a column's total, and the weights from three predictions.",
)

ORDER = "The design matrix $X$ keeps the order of the readings and of the weights, and the predictions are $Xw$."
LAYOUT = "Each reading has one row of $X$, and each weight one column, which holds whatever that weight multiplies."
UNCLIPPED = "You let the hinge go negative. To the left of its bend it is 0."


class Feature(NamedTuple):
    latex: str
    values: Sequence[int]
    mistakes: Sequence[tuple[str, Sequence[int], str]] = ()  # each with the column that it gives


def make(draw: Draw) -> Content:
    story = draw.settle("story", STORIES)
    if draw.level == 3:
        return bent_line(draw, story)
    u, v = draw.unsorted(draw.distinct(range(1, 9), 4)), draw.distinct(range(2, 8), 4)
    features = [Feature("u", u), Feature("v", v)] if draw.level == 1 else made_features(draw, u, v)
    y = [2 * a + 3 * b + draw.pick(range(2, 9)) for a, b in zip(u, v, strict=True)]
    formula = model(["", *(each.latex for each in features)])
    return of_tasks(
        f"{story.setting} The model is ${formula}$. {ORDER}",
        [design(features, y), predictions(draw, features), size(draw), which_are_linear(draw)],
        [
            LAYOUT,
            "The intercept $w_0$ multiplies 1. Work out each other column from the table, one reading at a time.",
            "An entry of $Xw$ is a row of $X$ times $w$: multiply entry by entry, and add.",
        ],
        data=story.columns(u=u, v=v, y=y),
    )


def hinge(u: Sequence[int], bend: int) -> Feature:
    unclipped = ("hinge-unclipped", [a - bend for a in u], UNCLIPPED)
    return Feature(rf"\max(0, u - {bend})", [max(0, a - bend) for a in u], [unclipped])


def made_features(draw: Draw, u: Sequence[int], v: Sequence[int]) -> list[Feature]:
    bend, pairs = draw.pick(range(sorted(u)[0] + 1, sorted(u)[2] + 1)), list(zip(u, v, strict=True))
    raw = ("raw-feature", v, "One column holds plain $v$. It must hold all that its weight multiplies.")
    added = ("sum-for-product", [a + b for a, b in pairs], "One column holds $u + v$, where the model has a product.")
    features = [Feature("v^2", [b * b for b in v], [raw]), Feature("uv", [a * b for a, b in pairs], [added])]
    return draw.distinct([*features, hinge(u, bend)], 2)


def design(features: Sequence[Feature], y: Sequence[int] = (), follows: Sequence[str] = ()) -> Task:
    rows = with_ones(*(each.values for each in features))
    mistakes = [
        common("ones-lost", [row[1:] for row in rows]),
        ("ones-last", [[*row[1:], 1] for row in rows], "The columns follow the weights, and $w_0$ comes first."),
        *(
            (id, with_ones(*(wrong if each is feature else each.values for each in features)), feedback)
            for feature in features
            for id, wrong, feedback in feature.mistakes
        ),
    ]
    if y:
        with_y = [[*row, reading] for row, reading in zip(rows, y, strict=True)]
        mistakes.append(("readings-included", with_y, "No weight multiplies $y$, so it has no column in $X$."))
    first, second = (each.latex for each in features)
    solution = (
        f"**The matrix.** {LAYOUT} Here the columns are $1$, ${first}$ and ${second}$:\n\n$$X = {bmatrix(rows)}.$$"
    )
    return matrix("design", "Write out $X$.", "X", rows, mistakes, follows=follows, hide_size=True), solution, {}


def predictions(draw: Draw, features: Sequence[Feature]) -> Task:
    rows, w = with_ones(*(each.values for each in features)), [draw.pick(range(2, 10)), *draw.distinct(range(1, 5), 2)]
    key = matrices.apply(rows, w)
    mistakes = [
        common("intercept-dropped", [each - w[0] for each in key], hint="It is added to every prediction."),
        ("weights-misplaced", matrices.apply(rows, [w[0], w[2], w[1]]), "Each weight goes with its own column."),
    ]
    prompt = f"Find the predictions for $w = {vector(w)}$."
    part = matrix("predictions", prompt, "Xw", key, mistakes, follows=[f"<design> {w}"])
    solution = (
        f"**The predictions.** Each is a row times $w$. The first is ${products(rows[0], w)} = {key[0]}$, and in all"
        f"\n\n$$Xw = {column(key)}.$$"
    )
    return part, solution, {"w": listing(w)}


def size(draw: Draw) -> Task:
    n, raw = draw.pick(range(60, 400, 5)), draw.pick(range(4, 10))
    squares, pairs = draw.by_level((0, 0), (raw, 0), (raw, comb(raw, 2)))
    d = 1 + raw + squares + pairs
    also = draw.by_level("", ", and each one's square", ", each one's square, and each product of two different ones")
    mistakes: list[ListMistake] = [
        common("ones-lost", [n, d - 1]),
        ("size-reversed", [d, n], "That is the size of $X^T$. In $X$, each reading has a row."),
    ]
    if pairs:
        mistakes.append(("pairs-twice", [n, d + pairs], "You counted each product twice: $uv$ and $vu$ are the same."))
    prompt = (
        f"A larger study has {n} readings of {raw} features. Its model has an intercept and a weight for each "
        f"feature{also}. How many rows and how many columns has its design matrix? "
        "Put a comma between the two numbers."
    )
    counts = " + ".join(str(count) for count in (1, raw, squares, pairs) if count)
    paired = rf" The features make ${raw} \cdot {raw - 1}/2 = {pairs}$ pairs." if pairs else ""
    solution = f"**The size.**{paired} The {n} readings give {n} rows, and the weights give ${counts} = {d}$ columns."
    return numbers("size", prompt, r"\text{rows, columns}", [n, d], mistakes), solution, {"rows": n, "features": raw}


def bent_line(draw: Draw, story: Story) -> Content:
    bend = draw.pick(range(5, 15))
    below, above = sorted(draw.distinct(range(1, bend), 2)), sorted(draw.distinct(range(bend + 1, bend + 8), 3))
    u = draw.unsorted([*below, *above])
    rows = f"[{', '.join(f'[1, {a}, max(0, {a} - <bend>)]' for a in u)}]"
    return of_tasks(
        rf"{story.setting} The model for {story.y} is a line with a bend, $\hat y = w_0 + w_1 u + w_2 \max(0, u - k)$. "
        f"The place $k$ of the bend was fixed beforehand, but nobody wrote it down. {ORDER}",
        [
            place_of_bend(u, above, bend),
            design([Feature("u", u), hinge(u, bend)], follows=[rows]),
            weights_of_bend(draw, below[0], below[1], above[-1], bend),
            size(draw),
            which_are_linear(draw),
        ],
        [
            LAYOUT,
            "Only readings beyond the bend add to the last column. Try a number of them, solve for $k$, and check it.",
            "Before the bend the model is a plain line. Beyond it the slope is $w_1 + w_2$.",
        ],
        data=story.columns(u=u),
    )


def place_of_bend(u: Sequence[int], above: Sequence[int], bend: int) -> Task:
    total = sum(hinge(u, bend).values)
    mistakes = [("hinge-unclipped", Fraction(sum(u) - total, len(u)), UNCLIPPED)]
    solution = (
        f"**The bend.** The total falls as $k$ rises, so only one $k$ fits. If the three largest values of $u$ lie "
        f"beyond it, then ${' + '.join(map(str, above))} - 3k = {total}$, so $k = {bend}$. Just those three do."
    )
    prompt = f"The last column of $X$ adds up to {total}. Where is the bend?"
    return number("bend", prompt, "k", bend, mistakes), solution, {"total": total}


def weights_of_bend(draw: Draw, first: int, second: int, far: int, bend: int) -> Task:
    w0, w1, w2 = draw.pick(range(3, 16)), draw.pick(range(3, 8)), draw.pick([-3, -2, 2, 3, 4, 5])
    known = [w0 + w1 * a + w2 * max(0, a - bend) for a in (first, second, far)]
    gap = w2 * (far - bend)
    require(w0 != w1)
    mistakes: list[tuple[str, list[Number], str]] = [
        ("slope-for-change", [w0, w1, w1 + w2], "Your $w_2$ is the slope beyond the bend. It is only the change."),
        ("raw-feature", [w0, w1, Fraction(gap, far)], "$w_2$ multiplies the distance past the bend, not all of $u$."),
    ]
    prompt = (
        f"The model predicts {known[0]} at $u = {first}$, {known[1]} at $u = {second}$ and {known[2]} at $u = {far}$. "
        "Find its weights."
    )
    part = matrix("weights", prompt, "w", [w0, w1, w2], mistakes, follows=[f"[{w0}, {w1}, ({gap})/({far} - <bend>)]"])
    solution = (
        f"**The weights.** The first two places lie before the bend, on a line with the slope $w_1 = {w1}$ and the "
        f"intercept $w_0 = {w0}$. At $u = {far}$ that line would give {known[2] - gap}. The hinge supplies the "
        f"difference: $({far} - {bend}) w_2 = {gap}$, so $w = {vector([w0, w1, w2])}$."
    )
    return part, solution, {"places": listing([first, second, far]), "predictions": listing(known)}
