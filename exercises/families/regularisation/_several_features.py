"""The tasks of `ridge-fit` with more than one feature."""

from fractions import Fraction

from exercises.families.regularisation._penalties import NO_PENALTY, UNSCALED
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import expression
from exercises.families.shared.tasks import Task
from exercises.families.shared.writing import bmatrix, column, tex, vector
from exercises.solver import matrices


def two_weights(draw: Draw) -> Task:
    n, strength = draw.pick([4, 6, 8, 10]), Fraction(draw.pick([1, 3, 4]), 2)
    (a, d), b = draw.distinct(range(4, 13), 2), draw.pick([-3, -2, -1, 1, 2, 3])
    w = [Fraction(size * draw.pick([1, -1]), 2) for size in draw.distinct(range(1, 8), 2)]
    added = n * strength

    def gram(diagonal: Fraction | int = 0, elsewhere: Fraction | int = 0) -> list[list[Fraction]]:
        return [[Fraction(a + diagonal), Fraction(b + elsewhere)], [Fraction(b + elsewhere), Fraction(d + diagonal)]]

    moment = matrices.apply(gram(added), w)

    def solved(diagonal: Fraction | int, elsewhere: Fraction | int = 0) -> list[Fraction]:
        (p, q), (_, r) = gram(diagonal, elsewhere)
        require(p * r != q * q)
        return [(r * moment[0] - q * moment[1]) / (p * r - q * q), (p * moment[1] - q * moment[0]) / (p * r - q * q)]

    known = [
        ("lambda-unscaled", solved(strength), UNSCALED),
        ("penalty-left-out", solved(0), NO_PENALTY),
        (
            "penalty-off-diagonal",
            solved(added, added),
            "A weight's penalty has no other weight in it. Add to the diagonal.",
        ),
    ]
    prompt = (
        f"Another model has two features, no intercept, and {n} readings, with $X^T X = {bmatrix(gram())}$ and "
        rf"$X^T y = {column(moment)}$. Which weights minimise its average squared loss plus ${tex(strength)}\|w\|^2$?"
    )
    solution = (
        r"**Two features.** The gradient is 0 where $(X^T X + n\lambda I)\,w = X^T y$, and here "
        rf"$n\lambda = {tex(added)}$:"
        f"\n\n$${bmatrix(gram(added))} w = {column(moment)}.$$\n\nSo $w^* = {vector(w)}$."
    )
    given = {"count": n, "price": strength, "a": a, "b": b, "d": d, "p": moment[0], "q": moment[1]}
    return matrix("weights", prompt, "w^*", w, known), solution, given


def towards_a_guess(draw: Draw) -> Task:
    price = draw.pick(range(2, 25))

    def best(added: str = f"{price} n", pull: str = "") -> str:
        return f"(X^T X + {added} I)^{{-1}} (X^T y {pull or f'+ {added} v'})"

    known = [
        ("lambda-unscaled", best(str(price)), UNSCALED),
        (
            "guess-ignored",
            f"(X^T X + {price} n I)^{{-1}} X^T y",
            "That pulls the weights towards 0, and not towards $v$.",
        ),
        common("sign", best(pull=f"- {price} n v"), hint="Under a huge penalty, the weights should come near $v$."),
    ]
    prompt = (
        "Another model has the design matrix $X$, and its weights should stay near an earlier fit $v$. It minimises "
        rf"$\frac{{1}}{{n}}\|y - Xw\|^2 + {price}\|w - v\|^2$. Find the best weights, in terms of $X$, $y$, $v$, $n$ "
        "and the identity $I$."
    )
    solution = (
        rf"**Near an earlier fit.** The gradient is $\frac{{2}}{{n}} X^T (Xw - y) + {2 * price}(w - v)$. The risk is "
        f"convex, so set that to 0, multiply by $n/2$, and gather the terms in $w$:\n\n$$w^* = {best()}.$$"
    )
    symbols = {"X": "matrix[n,d]", "y": "vector[n]", "v": "vector[d]"}
    return expression("near", prompt, "w^*", best(), known, symbols), solution, {"price": price}
