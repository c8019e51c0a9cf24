"""What the families about proofs share: parts with their solutions, and the wording round them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from exercises.families.shared.content import Content, content
from exercises.families.shared.draw import Draw
from exercises.families.shared.parts import TextMistake
from exercises.families.shared.proofs import Step, blocks, shown
from exercises.families.shared.writing import paragraphs
from exercises.questions.model import Part

Y, XY = {"y": "data"}, {"x": "data", "y": "data"}
CORRELATION = "cov(x, y)/(sd(x) sd(y))"
ONE_LIST = r"The readings $y_1, \ldots, y_n$ have the mean $\bar y$. A variance divides by $n$."
PAIRS = (
    r"There are $n$ pairs $(x_i, y_i)$, with the means $\bar x$ and $\bar y$. Neither the $x_i$ nor the $y_i$ are all "
    "equal. Variances and covariances divide by $n$."
)


class Solved(NamedTuple):
    part: Part
    solution: str
    given: Mapping[str, object] = {}


def derived(part: Part, plan: str) -> Solved:
    """A working, whose solution is the plan and then its own lines."""
    return Solved(part, paragraphs(plan, shown(part)))


def argued(draw: Draw, claim: str, steps: Sequence[Step], distractors: Sequence[TextMistake]) -> Solved:
    part = blocks(draw, "proof", f"{claim} Use every sentence that is a sound step.", steps, distractors)
    return Solved(part, paragraphs("One order that works:", shown(part)))


def question(text: Sequence[str], solved: Sequence[Solved], hints: Sequence[str], **given: object) -> Content:
    return content(
        text=list(text),
        given=given | {name: value for each in solved for name, value in each.given.items()},
        parts=[each.part for each in solved],
        hints=hints,
        solution=[f"**({letter})** {each.solution}" for letter, each in zip("abcd", solved, strict=False)],
    )
