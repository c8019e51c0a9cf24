"""Builds the parts in which a student proves something."""

from collections.abc import Mapping, Sequence
from typing import Any

from exercises.families.shared.draw import Draw
from exercises.families.shared.parts import TextMistake, part
from exercises.kinds import kind_of
from exercises.kinds.blocks.making import Step, fields_of, in_order
from exercises.kinds.working.making import completed
from exercises.questions.model import Part

__all__ = ["Step", "blocks", "in_order", "shown", "working"]


def working(
    id: str,
    prompt: str,
    start: str,
    lines: Sequence[str],
    symbols: Mapping[str, str],
    *,
    goal: str = "",
    relation: str = "=",
    unknowns: Sequence[str] = (),
    let: Mapping[str, str] = {},
    assume: Sequence[str] = (),
    form: str = "",
    every_step: bool = True,
    mistakes: Sequence[tuple[str, Sequence[str], str]] = (),
) -> Part:
    """A derivation in the student's own lines: to a `goal`, to a `form`, or of the `unknowns`. `lines` are a model one.

    The prompt is followed by what is given and what is asked. A mistake is a working that ends in the slip.
    """
    named = [(name, "\n".join(wrong), feedback) for name, wrong, feedback in mistakes]
    givens = {"symbols": dict(symbols), "start": start, "let": [*map(list, let.items())], "assume": list(assume)}
    asked = {"goal": goal, "relation": relation.strip("=") and relation, "unknowns": list(unknowns), "form": form}
    fields: dict[str, Any] = {**givens, **asked, "every_step": every_step}
    return completed(part(id, "working", prompt, "\n".join(lines), named, **fields))


def blocks(draw: Draw, id: str, prompt: str, steps: Sequence[Step], distractors: Sequence[TextMistake] = ()) -> Part:
    """A proof to be put together from all the `steps`, which are given in one right order.

    A distractor is a mistake's id or "", a sentence that fits in no proof, and the feedback.
    """
    return part(id, "blocks", prompt, **fields_of(steps, distractors, draw.shuffled))


def shown(proof: Part) -> str:
    """The part's own proof, in Markdown, for a worked solution."""
    return kind_of(proof).worked()
