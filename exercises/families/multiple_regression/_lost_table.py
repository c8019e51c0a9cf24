"""The third level of `solve-normal`: all that is left of a line's data is part of its normal equations."""

from fractions import Fraction

from exercises.families.multiple_regression._linear import RISK, STORIES, moments, plus, products, with_ones
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.parts import ListMistake, number
from exercises.families.shared.writing import Number, bmatrix, column, listing, quotient, tex, vector
from exercises.solver import dot, matrices
from exercises.solver.matrices import Matrix, Vector


def from_the_sums(draw: Draw) -> Content:
    story, n = draw.settle("story", STORIES), draw.pick([4, 5, 8])
    u = draw.several(range(7), n)
    design, w = with_ones(u), [draw.pick(range(5, 15)), draw.pick(range(2, 7))]
    gram, risk = matrices.gram(design), Fraction(draw.pick(range(5, 40)), n)
    require(len(set(u)) > 2)
    right = moments(design, matrices.apply(design, w))
    (_, total), (_, squares) = gram
    explained = dot(w, right)
    length, mean = explained + n * risk, right[0] / n

    # A miss of this size leaves the new weights with one decimal place at most.
    row = [1, draw.pick(range(1, 8))]
    new_gram = tuple(tuple(map(Fraction, plus(old, row, entry))) for old, entry in zip(gram, row, strict=True))
    pull = matrices.apply(matrices.inverse(new_gram), row)
    misses = [miss for miss in range(-15, 16) if miss and all((10 * miss * each).denominator == 1 for each in pull)]
    require(misses and pull[1])
    miss = draw.pick(misses)
    reading, new_w = dot(row, w) + miss, plus(w, pull, miss)
    require(reading > 0)
    new_right = plus(right, row, reading)
    given = {"n": n, "total": total, "moment": right[1], "w": listing(w), "length": length}
    return content(
        text=[
            rf"{story.setting} The line $\hat y = w_0 + w_1 u$ was fitted by least squares, to predict {story.y} from "
            f"{story.u}. The first column of $X$ is all ones, and {RISK}. The table is lost, and two numbers in the "
            "notes are smudged:",
            rf"$$X^T X = {bmatrix([[n, total], [total, 'a']])}, \quad X^T y = {column(['b', right[1]])}.$$",
            f"The notes also say that $w^* = {vector(w)}$ and $y^T y = {length}$.",
        ],
        given={**given, "new": listing([row[1], reading])},
        parts=[
            number(
                "mean",
                "What was the mean of the readings?",
                r"\bar y",
                mean,
                [
                    common("sum-for-mean", right[0], "$b$, the total of the readings"),
                    ("wrong-entry", right[1] / n, "The second entry of $X^T y$ weights each reading by its $u_i$."),
                    common("intercept-dropped", mean - w[0], hint="Both weights are in each normal equation."),
                ],
            ),
            number(
                "squares",
                "Find $a$.",
                "a",
                squares,
                [
                    common("square-of-sum", total**2, "each $u_i$"),
                    ("diagonal-only", right[1] / w[1], "The second equation holds $w_0$ as well as $w_1$."),
                ],
            ),
            number(
                "risk",
                "What was the least average squared loss?",
                "R(w^*)",
                risk,
                [*averaging(risk, n), common("fit-for-residual", explained / n)],
                follows=[f"({length} - {w[0] * n} <mean> - {w[1] * right[1]})/{n}"],
            ),
            refit(gram, new_gram, right, row[1], reading, w),
        ],
        hints=[
            r"With a column of ones, $X^T X$ holds $n$, $\sum u_i$ and $\sum u_i^2$. What does $X^T y$ hold?",
            "The given weights satisfy both normal equations, and each equation has one smudged number.",
            r"The residuals are orthogonal to $Xw^*$, so $\|y\|^2 = \|Xw^*\|^2 + \|e\|^2$. A new row adds to each sum.",
        ],
        solution=[
            rf"**The entries.** The ones make the first entry of $X^T X$ the count, $n = {n}$, and $b = \sum y_i$. The "
            rf"first normal equation gives $b = {products(gram[0], w)} = {right[0]}$, so "
            rf"$\bar y = {quotient(right[0], n)}$. The second is "
            rf"${total} \cdot {w[0]} + {w[1]} a = {right[1]}$, so $a = {squares}$.",
            r"**The loss.** The residuals are orthogonal to the predictions, so $\|e\|^2 = \|y\|^2 - \|Xw^*\|^2$. By "
            rf"the normal equations, $\|Xw^*\|^2 = w^* \cdot X^T y = {products(w, right)} = {explained}$. That leaves "
            f"{tex(n * risk)}, so $R(w^*) = {quotient(n * risk, n)}$.",
            f"**The new reading.** Its row is ${vector(row)}$. Add its share to each of the sums:",
            f"$${bmatrix(new_gram)} w = {column(new_right)}.$$",
            f"The determinant is {matrices.determinant(new_gram)}, and the solution is $w^* = {vector(new_w)}$.",
        ],
    )


def refit(gram: Matrix, new_gram: Matrix, right: Vector, u: Number, y: Number, old: list[int]) -> Part:
    (n, total), new_right = gram[0], plus(right, [1, u], y)
    key, stale = (matrices.apply(matrices.inverse(left), new_right) for left in (new_gram, gram))
    mistakes: list[ListMistake] = [
        common("old-weights", old),
        ("matrix-not-updated", stale, "The new row changes $X^T X$ as well as $X^T y$."),
    ]
    rule = f"inv([[{n + 1}, {total + u}], [{total + u}, <squares> + {u * u}]]) [{n} <mean> + {y}, {new_right[1]}]"
    prompt = f"One more reading arrives, with $u = {u}$ and $y = {y}$. Find the best weights for all the readings."
    return matrix("weights", prompt, "w^*", key, mistakes, follows=[rule])
