from collections.abc import Sequence
from fractions import Fraction

from exercises.families.multiple_regression._linear import (
    RISK,
    STORIES,
    TRIALS,
    entries_of,
    model,
    moments,
    plus,
    products,
    residuals_for,
    side_by_side,
    weighted,
    with_ones,
)
from exercises.families.multiple_regression._lost_table import from_the_sums
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import averaging, common, root_taken
from exercises.families.shared.parts import ListMistake, number
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Number, bmatrix, column, quotient, vector
from exercises.solver import dot, matrices
from exercises.solver.matrices import Rows

TITLE = "Solving the normal equations"
SUMMARY = "Form the normal equations of a fit, solve them, and read what their entries say about the data."
LEVELS = (
    "A line with an intercept.",
    "Two features: without an intercept, or with one and orthogonal columns.",
    "The table is lost: fill the gaps in the equations from their solution, and refit with a new reading.",
)
OPTIONS = {"columns": Option("Columns at level 2", ["no intercept", "orthogonal"])}


def make(draw: Draw) -> Content:
    if draw.level == 3:
        return from_the_sums(draw)
    is_orthogonal = draw.level == 2 and draw.option("columns") == "orthogonal"
    story = draw.settle("story", TRIALS if is_orthogonal else STORIES)
    features = orthogonal_features(draw) if is_orthogonal else plain_features(draw)
    has_intercept = draw.level == 1 or is_orthogonal
    design = (with_ones if has_intercept else side_by_side)(*features.values())
    intercept = draw.pick(range(18, 36) if is_orthogonal else range(2, 13))
    w = [intercept] * has_intercept + draw.distinct(range(2, 6 if is_orthogonal else 9), len(features))
    y = plus(matrices.apply(design, w), residuals_for(draw, design))
    require(min(y) > 0)
    formula = model(["", *features]) if has_intercept else model([*features], first=1)
    return of_tasks(
        f"{story.setting} The model is ${formula}$. Its design matrix $X$ has one row for each reading, and one column "
        f"for each weight, in order. Here {RISK}.",
        [gram(design, has_intercept), moment(design, y), weights(design, y, w), least_risk(design, y, w)],
        [
            "An entry of $X^T X$ is the dot product of two columns of $X$. One of $X^T y$ is that of a column and $y$.",
            "The best weights solve the normal equations, $X^T X w = X^T y$. Write them out, one for each row.",
            "Check your weights: the residuals $y - Xw$ must have a dot product of 0 with every column.",
        ],
        opening=f"The design matrix and the readings are\n\n$$X = {bmatrix(design)}, \\quad y = {column(y)}.$$",
        data=story.columns(**features, y=y),
    )


def plain_features(draw: Draw) -> dict[str, Sequence[int]]:
    if draw.level == 1:
        return {"u": draw.unsorted(draw.distinct(range(7), 4))}
    u, v = draw.several(range(4), 4), draw.several(range(4), 4)
    require(dot(u, v) and all(map(max, u, v)) and dot(u, u) * dot(v, v) - dot(u, v) ** 2 <= 99)
    return {"u": u, "v": v}


def orthogonal_features(draw: Draw) -> dict[str, Sequence[int]]:
    near, far = draw.distinct(range(1, 5), 2)
    step = draw.pick([-3, -2, -1, 1, 2, 3])
    rows = draw.shuffled([(-far, step), (-near, -step), (near, -step), (far, step)])
    return {"u": [a for a, _ in rows], "v": [b for _, b in rows]}


def gram(design: Rows, has_intercept: bool) -> Task:
    key, columns = matrices.gram(design), matrices.transpose(design)
    mistakes = [
        ("rows-multiplied", matrices.gram(columns), "That is $XX^T$, which multiplies rows. Multiply the columns."),
        common("ones-lost", [row[1:] for row in key[1:]])
        if has_intercept
        else ("ones-added", matrices.gram(with_ones(*columns)), "With no intercept, $X$ has no column of ones."),
    ]
    solution = (
        "**The matrix.** Each entry is the dot product of two columns. The last of the first row is "
        f"${products(columns[0], columns[-1])} = {key[0][-1]}$, and in all\n\n$$X^T X = {bmatrix(key)}.$$"
    )
    return matrix("gram", "Find $X^T X$.", "X^T X", key, mistakes, hide_size=True), solution, {}


def moment(design: Rows, y: Sequence[Number]) -> Task:
    key, columns = moments(design, y), matrices.transpose(design)
    mistakes = [
        common("product-of-sums", [dot(each) * dot(y) for each in columns]),
        common("mean-for-sum", [each / len(y) for each in key], "products"),
    ]
    solution = (
        "**The right-hand side.** Each entry is a column times $y$. The last is "
        f"${products(columns[-1], y)} = {key[-1]}$, and in all $X^T y = {vector(key)}$."
    )
    return matrix("moments", "Find $X^T y$.", "X^T y", key, mistakes), solution, {}


def weights(design: Rows, y: Sequence[Number], w: Sequence[Number]) -> Task:
    left, right = matrices.gram(design), moments(design, y)
    mistakes: list[ListMistake] = [
        ("not-inverted", matrices.apply(left, right), "You multiplied by $X^T X$. Solve for $w$, or use the inverse.")
    ]
    if len(w) == 2:
        (a, b), (_, d) = left
        determinant, entrywise = matrices.determinant(left), [[1 / entry for entry in row] for row in left]
        mistakes += [
            ("determinant-lost", [each * determinant for each in w], "You did not divide by the determinant."),
            ("entries-inverted", matrices.apply(entrywise, right), "A matrix is not inverted entry by entry."),
            ("diagonal-only", [right[0] / a, right[1] / d], "You fitted each column alone. They are not orthogonal."),
        ]
        working = (
            rf"The determinant is ${a} \cdot {d} - {b}^2 = {determinant}$, so"
            f"\n\n$$w^* = \\frac{{1}}{{{determinant}}} {bmatrix([[d, -b], [-b, a]])} {column(right)} = {column(w)}.$$"
        )
    else:
        by_n = [each / len(y) for each in right]
        mistakes.append(("divided-by-count", by_n, "Divide each entry by its own entry of the diagonal, not by $n$."))
        each = ", ".join(f"$w_{j} = {quotient(right[j], left[j][j])}$" for j in range(len(w)))
        working = f"The columns are orthogonal, so each equation holds just one weight: {each}."
    part = matrix("weights", "Find the best weights.", "w^*", w, mistakes, follows=["inv(<gram>) <moments>"])
    return part, f"**The weights.** They solve $X^T X w = X^T y$. {working}", {}


def least_risk(design: Rows, y: Sequence[Number], w: Sequence[Number]) -> Task:
    e, own = plus(y, matrices.apply(design, w), -1), entries_of("weights", len(w))
    risk = Fraction(dot(e, e), len(y))
    misses = " + ".join(f"({reading} - ({weighted(row, own)}))^2" for row, reading in zip(design, y, strict=True))
    mistakes = [*averaging(risk, len(y)), root_taken(risk)]
    prompt = "What is the least average squared loss?"
    solution = (
        f"**The loss.** The residuals $y - Xw^*$ are ${vector(e)}$. As a check, their dot product with each column is "
        f"0. Their squares average to $R(w^*) = {quotient(dot(e, e), len(y))}$."
    )
    return number("risk", prompt, "R(w^*)", risk, mistakes, follows=[f"({misses})/{len(y)}"]), solution, {}
