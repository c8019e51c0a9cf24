from collections.abc import Sequence
from fractions import Fraction

from exercises.families.multiple_regression._linear import RISK, STORIES, combination, model, plus, with_ones
from exercises.families.multiple_regression._many_minimisers import proof
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import ListMistake, NumberMistake, any_numbers, number
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Number, bracketed, grid, listing, plain, tex, vector
from exercises.solver import dot, matrices

TITLE = "Collinear features"
SUMMARY = "See that one column is made from the others, find more weights that are just as good, and prove it."
LEVELS = (
    "One feature is a copy or a multiple of another.",
    "One feature is a sum of others, or another in new units.",
    "The entry that makes the columns dependent, the shortest minimiser, and why all minimisers predict alike.",
)

N = 5
FEATURES = ["", "u", "v", "z"]


def make(draw: Draw) -> Content:
    story, recipe = draw.settle("story", STORIES), recipe_of_z(draw)
    u, v = draw.distinct(range(1, 9), N), draw.several(range(1, 7), N)
    if draw.level == 3:  # three rows that differ in one feature at a time, so the recipe can be read off
        u[1], v[1], u[2], v[2] = u[0] + 1, v[0], u[0], v[0] + draw.pick([1, 2])
    require(matrices.rank(with_ones(u, v)[: N - 1]) == 3 and len({*zip(u, v, strict=True)}) == N)
    z = matrices.apply(with_ones(u, v), recipe)
    null = [*recipe, -1]
    rows = [[plain(entry) for entry in row] for row in zip(u, v, z, strict=True)]
    if draw.level == 3:
        rows[-1][-1] = "?"
        w = with_whole_shortest(draw, null)
        tasks = [missing_entry(u[-1], v[-1], recipe), shortest(w, null), rank(draw), proof(draw)]
    else:
        w = [draw.pick(range(2, 13)), *draw.distinct(range(1, 10), 3)]
        tasks = [null_vector(null), another_minimiser(draw, w, null), rank(draw), proof(draw)]
    return of_tasks(
        [
            f"{story.named} A third feature, $z$, comes from an old spreadsheet.",
            grid(["$u$", "$v$", "$z$"], rows),
            f"The model is ${model(FEATURES)}$, with the design matrix $X$, and {RISK}. "
            + ("It has more than one minimiser. One is " if draw.level == 3 else "A solver finds that it is least at ")
            + f"$w^* = {vector(w)}$.",
        ],
        [(*tasks[0][:2], {"table": "; ".join(map(", ".join, rows)), "w": listing(w)}), *tasks[1:]],
        [
            "Try to write the column $z$ as a combination of the ones, $u$ and $v$.",
            "If $Xs = 0$, then adding any multiple of $s$ to the weights changes no prediction.",
            "The rank counts the columns that cannot be made from earlier ones. Nor can it exceed the number of rows.",
        ],
        opening=f"**The dependence.** In every row, $z = {combination(recipe, FEATURES[:3])}$. So $Xs = 0$ for "
        f"$s = {vector(null)}$. The other three columns are independent, so only multiples of $s$ do this.",
    )


def recipe_of_z(draw: Draw) -> list[int]:
    """How much of the ones, of u and of v."""
    a, b = draw.distinct(range(1, 5), 2)
    if draw.level == 1:
        return [0, *draw.shuffled([draw.pick(range(1, 13)), 0])]
    if draw.level == 2:
        return draw.settle("recipe", [[0, a, b], [draw.pick(range(2, 13)), *draw.shuffled([a + 1, 0])]])
    return [draw.pick([-2, -1, 1, 2, 3]), a, b]


def with_whole_shortest(draw: Draw, null: Sequence[int]) -> list[Number]:
    """A minimiser that lies some whole steps from the shortest."""
    rest = [*draw.several(range(-1, 5), 2), draw.pick(range(2, 10))]
    first = -dot(rest, null[1:]) / null[0]
    require(first.denominator == 1 and 0 <= first < 12)
    return plus([first, *rest], null, draw.pick([-3, -2, 2, 3]))


def null_vector(null: Sequence[int]) -> Task:
    cancelled, added = (
        " + ".join(f"abs(y_{place} {sign} {each} y_4)" for place, each in enumerate(null[:3], start=1)) for sign in "+-"
    )
    conditions = [
        ("zero-vector", "sum(abs(y_i)) > 0", "The zero vector does that for any matrix. Find another."),
        common("sign", f"{added} > 0", hint="Your columns add up, where they must cancel."),
        ("columns-not-cancelled", f"{cancelled} = 0", "With those weights, $Xs$ is not 0 in every row."),
    ]
    prompt = "Give four weights $s$, not all 0, for which $Xs = 0$."
    return any_numbers("null", prompt, "s", null, conditions, (4, 4)), "", {}


def another_minimiser(draw: Draw, w: Sequence[Number], null: Sequence[int]) -> Task:
    last = draw.pick([each for each in range(-3, 7) if each != w[3] and -5 <= each - w[3] <= 5])
    moved = w[3] - last
    key = plus(w, null, moved)
    mistakes: list[ListMistake] = [
        ("weight-not-made-up", [*w[:3], last], "That changes the predictions. Other weights must make up for $w_3$."),
        common("sign", [*plus(w, null, -moved)[:3], last], hint="What $z$ gives up, the other columns must take on."),
    ]
    if null[0]:
        mistakes.append(common("old-intercept", [w[0], *key[1:]], hint="The ones are part of $z$ too."))
    prompt = f"Find the minimiser that has $w_3 = {last}$."
    solution = (
        f"**Another minimiser.** Adding a multiple of $s$ changes no prediction. To take $w_3$ from {plain(w[3])} to "
        f"{plain(last)}, add ${moved}$ times $s$, which gives ${vector(key)}$."
    )
    return matrix("another", prompt, "w", key, mistakes), solution, {"last": last}


def missing_entry(u: int, v: int, recipe: Sequence[int]) -> Task:
    key = dot(recipe, [1, u, v])
    mistakes = [common("ones-not-counted", key - recipe[0])]
    solution = (
        "**The missing entry.** More than one minimiser means dependent columns. The first three rows fix the recipe "
        f"above, and the last row must follow it too: at $u = {u}$ and $v = {v}$ it gives {key}."
    )
    return number("entry", "What is the missing entry of the table?", "z_5", key, mistakes), solution, {}


def shortest(w: Sequence[Number], null: Sequence[int]) -> Task:
    times = Fraction(dot(w, null), dot(null, null))
    key = plus(w, null, -times)
    mistakes: list[ListMistake] = [
        ("zero-as-shortest", plus(w, null, w[3]), "That is a minimiser, but a weight of 0 does not make it shortest."),
        common("sign", plus(w, null, times), hint="That minimiser is longer than the one that you were given."),
    ]
    solution = (
        r"**The shortest minimiser.** The minimisers are the line $w^* + ts$. Along it, $\|w^* + ts\|^2$ is a parabola "
        rf"in $t$, lowest at $t = -(w^* \cdot s)/(s \cdot s) = -{bracketed(dot(w, null))}/{dot(null, null)} = "
        f"{tex(-times)}$. That gives ${vector(key)}$."
    )
    prompt = r"Which minimiser has the least length $\|w\|$?"
    return matrix("shortest", prompt, "w", key, mistakes), solution, {}


def rank(draw: Draw) -> Task:
    raw = draw.pick(range(6, 25))
    copies = draw.pick(range(2, 6))
    total = draw.level > 1
    width, independent = 1 + raw + copies + total, 1 + raw
    is_wide = total and draw.settle("is wide", [True, False])
    n = raw - draw.pick(range(1, 4)) if is_wide else width + draw.pick(range(5, 40))
    mistakes: list[NumberMistake] = [common("full-rank-assumed", width)]
    if is_wide:
        mistakes.append(("rows-forgotten", independent, "So many columns cannot be independent with so few rows."))
    else:
        mistakes += [common("ones-not-counted", raw), ("rows-for-rank", n, "The rank cannot exceed the columns.")]
    prompt = (
        f"Another design matrix has {n} rows. Its columns are the ones, {raw} lengths in metres, "
        + (f"the total of those lengths, and {copies} of them" if total else f"and {copies} of those lengths")
        + " again in feet. What is the largest rank that it can have?"
    )
    key = min(n, independent)
    solution = (
        f"**The rank.** Only the ones and the {raw} lengths can be independent, since the other columns are made from "
        f"them. The rank is at most those {independent}, and at most the {n} rows, so it can reach {key}."
    )
    return (
        number("rank", prompt, r"\text{rank}", key, mistakes),
        solution,
        {"rows": n, "lengths": raw, "copies": copies},
    )
