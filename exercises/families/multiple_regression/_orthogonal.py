"""The task of telling which vectors the residuals must be orthogonal to."""

from collections.abc import Sequence
from typing import NamedTuple

from exercises.families.multiple_regression._linear import plus
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import feedback_for
from exercises.families.shared.options import multi
from exercises.families.shared.tasks import Task
from exercises.families.shared.writing import Number, listing, vector
from exercises.solver import dot, matrices
from exercises.solver.matrices import Rows

MISSED = "span-missed", "You left out a combination of the columns. What is orthogonal to each is orthogonal to that."
OUTSIDE = "outside-the-span", "You ticked a vector that is no combination of the columns."


class Candidate(NamedTuple):
    text: str
    is_orthogonal: bool
    why: str
    mistake: tuple[str, str]  # its id and feedback


NAMED = [
    Candidate("$Xw^*$", True, "yes, it is a combination of the columns", MISSED),
    Candidate("$y - e$", True, "yes, it is $Xw^*$, a combination of the columns", MISSED),
    Candidate(
        "$y$",
        False,
        r"no, $y \cdot e = \|e\|^2$, which is 0 only for a perfect fit",
        ("readings-as-orthogonal", "You ticked $y$. It is $Xw^* + e$, so what is its dot product with $e$?"),
    ),
    Candidate(
        "Each row of $X$",
        False,
        "no, a row does not even have as many entries as $e$",
        ("rows-for-columns", "A row has one entry for each weight, and $e$ has one for each reading."),
    ),
]


def what_is_orthogonal(draw: Draw, design: Rows, e: Sequence[Number]) -> Task:
    vectors: list[Sequence[Number]] = [[1] * len(e)]
    for place in range(2):
        inside = matrices.apply(design, [draw.pick([-1, 1, 2, 3]), draw.pick([-1, 1, 2])])
        nudge = draw.shuffled([1, *[0] * (len(e) - 1)])
        is_inside = draw.settle(f"vector {place} is in the span", [True, False])
        require(is_inside or dot(nudge, e))  # so that trying it on these residuals does not mislead
        vectors.append(inside if is_inside else plus(inside, nudge))
    shown = draw.shuffled([*(written_out(design, each) for each in vectors), *draw.distinct(NAMED, 3)])
    part = multi(
        "orthogonal",
        "With this $X$, which of these are orthogonal to $e$, whatever the readings are?",
        [each.text for each in shown],
        [each.text for each in shown if each.is_orthogonal],
        [(each.mistake[0], each.text, each.mistake[1]) for each in shown],
    )
    solution = "**What is orthogonal.** Just the vectors in the span of the columns are sure to be.\n\n"
    reasons = "\n".join(f"- {each.text}: {each.why}." for each in shown)
    return part, solution + reasons, {"X": "; ".join(map(listing, design))}


def written_out(design: Rows, entries: Sequence[Number]) -> Candidate:
    if weights := matrices.solve(design, entries):
        return Candidate(f"${vector(entries)}$", True, f"yes, it is $X$ times ${vector(weights)}$", MISSED)
    assumed = "intercept-assumed", feedback_for("intercept-assumed", hint="Can these columns make up for one?")
    why = "no, the weights that match some of its entries miss another"
    return Candidate(f"${vector(entries)}$", False, why, assumed if set(entries) == {1} else OUTSIDE)
