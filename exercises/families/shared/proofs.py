"""Builds the parts in which a student proves something."""

from collections.abc import Sequence

from exercises.families.shared.draw import Draw
from exercises.families.shared.parts import TextMistake, part
from exercises.kinds import kind_of
from exercises.kinds.blocks.making import Step, fields_of, in_order
from exercises.questions.model import Part

__all__ = ["Step", "blocks", "in_order", "shown"]


def blocks(draw: Draw, id: str, prompt: str, steps: Sequence[Step], distractors: Sequence[TextMistake] = ()) -> Part:
    """A proof to be put together from all the `steps`, which are given in one right order.

    A distractor is a mistake's id or "", a sentence that fits in no proof, and the feedback.
    """
    return part(id, "blocks", prompt, **fields_of(steps, distractors, draw.shuffled))


def shown(proof: Part) -> str:
    """The part's own proof, in Markdown, for a worked solution."""
    return kind_of(proof).worked()
