from collections.abc import Sequence
from fractions import Fraction

from exercises.families.multiple_regression._hat_matrix import fact_of_hat
from exercises.families.multiple_regression._linear import (
    RISK,
    STORIES,
    combination,
    entries_of,
    model,
    moments,
    plus,
    residuals_for,
    side_by_side,
    with_ones,
)
from exercises.families.multiple_regression._orthogonal import what_is_orthogonal
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import ListMistake, NumberMistake, any_numbers, number
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Number, bmatrix, column, listing, quotient, tex, vector
from exercises.solver import dot, matrices
from exercises.solver.matrices import Rows

TITLE = "The fit as a projection"
SUMMARY = "Use the right angle between the residuals and the columns, and prove an identity with the hat matrix."
LEVELS = (
    "The projection and the residuals, from given weights.",
    "Two missing residuals, and the loss at other weights.",
    "Readings made up to have a stated fit, and a span that may hold the ones without a column of them.",
)
OPTIONS = {"ones": Option("The span of the columns holds the ones", ["yes", "no"])}

N = 4


def make(draw: Draw) -> Content:
    story, spans_ones = draw.settle("story", STORIES), draw.option("ones") == "yes"
    has_intercept = spans_ones and draw.level < 3
    u, total = draw.several(range(5), N), draw.pick(range(4, 8))
    v = [total - a for a in u] if spans_ones else draw.several(range(4), N)
    design = with_ones(u) if has_intercept else side_by_side(u, v)
    require(len(set(u)) > 2 and all(map(any, design)))
    w, e = draw.distinct(range(2, 10), 2), residuals_for(draw, design)
    y = plus(matrices.apply(design, w), e)
    require(min(y) > 0 and e[0] and (spans_ones or dot(e)))
    if draw.level == 1:
        known, tasks = f" The best weights are $w^* = {vector(w)}$.", projection(design, y, w)
    elif draw.level == 2:
        known, tasks = " The readings are lost.", missing_residuals(draw, design, e)
    else:
        known, tasks = "", [made_up_readings(design, y, w), from_length(draw, design, w)]
    formula = model(["", "u"]) if has_intercept else model(["u", "v"], first=1)
    features = story.u if has_intercept else f"{story.u} and {story.v}"
    readings = rf", \quad y = {column(y)}" if draw.level == 1 else ""
    return of_tasks(
        [
            f"{story.setting} The model ${formula}$ predicts {story.y} from {features}, with",
            f"$$X = {bmatrix(design)}{readings}.$$",
            f"Here {RISK}. It is least at $w^*$, and the residuals there are $e = y - Xw^*$.{known}",
        ],
        [*tasks, what_is_orthogonal(draw, design, e), fact_of_hat(draw)],
        [
            "The normal equations say $X^T e = 0$: the residuals are orthogonal to each column of $X$.",
            "So they are orthogonal to every combination of the columns, and Pythagoras applies to any such pair.",
            "For the proof, write $H$ out, and look for $X^T X$ beside its own inverse.",
        ],
    )


def projection(design: Rows, y: Sequence[Number], w: Sequence[Number]) -> list[Task]:
    fitted = matrices.apply(design, w)
    e = plus(y, fitted, -1)
    mistakes: list[ListMistake] = [
        ("weights-for-projection", w, "That is $w^*$, which says how much of each column the projection takes."),
        ("residual-for-projection", e, "That is what the projection leaves over."),
    ]
    prompt = "Find the projection of $y$ onto the span of the columns of $X$."
    wrong = [common("residual-sign", [-each for each in e])]
    return [
        (
            matrix("projection", prompt, "", fitted, mistakes, hide_size=True),
            f"**The projection.** The point of the span that is nearest to $y$ is $Xw^* = {vector(fitted)}$.",
            {"y": listing(y), "w": listing(w)},
        ),
        (
            matrix(
                "residuals",
                "Find the residuals.",
                "e",
                e,
                wrong,
                follows=[f"[{', '.join(map(str, y))}] - <projection>"],
            ),
            f"**The residuals.** Reading minus prediction gives $e = {vector(e)}$.",
            {},
        ),
    ]


def balances(design: Rows, known: Sequence[Number]) -> str:
    """What Xᵀe = 0 says of the last two residuals, given the first two."""
    sums = zip(matrices.transpose(design[2:]), moments(design[:2], known), strict=True)
    return " and ".join(f"${combination([*rest, total], ['e_3', 'e_4', ''])} = 0$" for rest, total in sums)


def missing_residuals(draw: Draw, design: Rows, e: Sequence[Number]) -> list[Task]:
    known, lost = e[:2], e[2:]
    require(matrices.determinant(design[2:]))
    balance = "Each column's dot product with $e$ must come to 0."
    mistakes: list[ListMistake] = [common("sign", [-each for each in lost], hint=balance)]
    if dot(e):
        for each in matrices.transpose(design):
            if wrong := matrices.solve([[1, 1], each[2:]], [-dot(known), -dot(each[:2], known)]):
                mistakes.append(common("intercept-assumed", wrong))
    prompt = f"The first two residuals are $e_1 = {known[0]}$ and $e_2 = {known[1]}$. Find the other two."
    solution = (
        f"**The residuals.** Each column is orthogonal to $e$, so {balances(design, known)}. These give "
        f"$e_3 = {lost[0]}$ and $e_4 = {lost[1]}$."
    )
    missing = matrix("missing", prompt, "(e_3, e_4)", lost, mistakes), solution, {"known": listing(known)}
    return [missing, loss_elsewhere(draw, design, e)]


def loss_elsewhere(draw: Draw, design: Rows, e: Sequence[Number]) -> Task:
    step = [draw.pick([-2, -1, 1, 2, 3]), draw.pick([-1, 1])]
    moved, least = matrices.apply(design, step), dot(e, e)
    extra = dot(moved, moved)
    mistakes = [
        common("sum-for-mean", least + extra),
        common("rise-for-risk", extra / N),
        ("step-not-mapped", (least + dot(step, step)) / N, "The predictions move by $X$ times the change in $w$."),
    ]
    squares = " + ".join(f"{each}^2" for each in entries_of("missing", 2))
    prompt = f"What is the average squared loss at the weights $w = w^* + {vector(step)}$?"
    rules = [f"({dot(e[:2], e[:2]) + extra} + {squares})/{N}"]
    solution = (
        f"**Other weights.** The predictions move by $X(w - w^*) = {vector(moved)}$. That is in the span, and so at "
        rf"right angles to $e$. By Pythagoras the squared lengths add: $\|y - Xw\|^2 = {least} + {extra}$, and "
        f"$R(w) = {quotient(least + extra, N)}$."
    )
    return (
        number("risk", prompt, "R(w)", (least + extra) / N, mistakes, follows=rules),
        solution,
        {"step": listing(step)},
    )


def made_up_readings(design: Rows, y: Sequence[Number], w: Sequence[Number]) -> Task:
    require(matrices.determinant(design[2:]))
    fitted, names = matrices.apply(design, w), [f"y_{i}" for i in range(1, N + 1)]
    e = plus(y, fitted, -1)
    conditions = [
        ("stated-reading-changed", f"y_1 = {y[0]}", f"The first reading must be {y[0]}."),
        *(
            (
                "column-not-balanced",
                f"{combination(each, names)} = {dot(each, fitted)}",
                f"At those weights, your residuals are not orthogonal to the {place} column.",
            )
            for place, each in zip(["first", "second"], matrices.transpose(design), strict=True)
        ),
    ]
    prompt = f"Make up four readings, of which the first is {y[0]}, whose best weights are $w^* = {vector(w)}$."
    solution = (
        f"**The readings.** They must be $Xw^* = {vector(fitted)}$ plus residuals that are orthogonal to both columns. "
        f"The first reading makes $e_1 = {e[0]}$. Choose any $e_2$, say ${e[1]}$. Then {balances(design, e[:2])}, so "
        f"$e = {vector(e)}$ and $y = {vector(y)}$."
    )
    return any_numbers("readings", prompt, "y", y, conditions, (N, N)), solution, {"first": y[0], "w": listing(w)}


def from_length(draw: Draw, design: Rows, w: Sequence[Number]) -> Task:
    fitted, left = matrices.apply(design, w), draw.pick(range(9, 80))
    explained = dot(fitted, fitted)
    length = explained + left
    mistakes: list[NumberMistake] = [
        common("sum-for-mean", left),
        common("fit-for-residual", explained / N),
        ("weights-for-projection", (length - dot(w, w)) / N, "Pythagoras needs the length of $Xw^*$, not of $w^*$."),
    ]
    prompt = rf"Other readings have the same $X$ and the same $w^*$, and $\|y\|^2 = {length}$. Find their least loss."
    solution = (
        rf"**The loss.** $Xw^*$ and $e$ are at right angles, and add up to $y$. So $\|e\|^2 = \|y\|^2 - \|Xw^*\|^2 = "
        f"{length} - {tex(explained)} = {left}$, and $R(w^*) = {quotient(left, N)}$."
    )
    return number("risk", prompt, "R(w^*)", Fraction(left, N), mistakes), solution, {"length": length}
