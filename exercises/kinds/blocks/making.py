"""From a proof's sentences to the fields of its part, for families and authors alike."""

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

from exercises.kinds.editor import Draft, NamedMistake
from exercises.kinds.part import Part

FEWEST_STEPS, MOST_BLOCKS = 4, 14
_AFTER = re.compile(r"(.*?)\s*\[after\b([^][]*)\]")


class Step(NamedTuple):
    name: str
    text: str
    after: Sequence[str] = ()  # the names of the steps that it rests on


def in_order(*texts: str) -> list[Step]:
    """Steps of which each rests on the one before."""
    return [Step(str(place), text, [str(place - 1)] * (place > 0)) for place, text in enumerate(texts)]


def fields_of(
    steps: Sequence[Step], distractors: Sequence[NamedMistake], shuffled: Callable[[Sequence[str]], Sequence[str]]
) -> dict[str, Any]:
    """The key, the mistakes and the kind's own fields. Letters go by the shuffled order, so they tell nothing."""
    texts = [*(step.text for step in steps), *(text for _, text, _ in distractors)]
    if len(steps) < FEWEST_STEPS or len(texts) > MOST_BLOCKS:
        raise ValueError(f"A proof needs {FEWEST_STEPS} steps or more, and may have {MOST_BLOCKS} blocks in all.")
    if len(set(texts)) < len(texts):
        raise ValueError("Two blocks are the same.")
    letter = dict(zip(shuffled(sorted(texts)), ascii_lowercase, strict=False))
    named: dict[str, str] = {}
    for number, step in enumerate(steps, start=1):
        if not named.keys() >= set(step.after):
            raise ValueError(f"Step {number} can rest only on steps that come before it.")
        named[step.name] = letter[step.text]
    return {
        "key": ", ".join(letter[step.text] for step in steps),
        "mistakes": [(id, letter[text], feedback) for id, text, feedback in distractors if id],
        "choices": [{"id": id, "text": text} for text, id in letter.items()],
        "rests_on": {letter[step.text]: [named[name] for name in step.after] for step in steps if step.after},
        "why_not": {letter[text]: feedback for id, text, feedback in distractors if feedback and not id},
    }


def authored(draft: Draft) -> Part:
    """The author's mistakes are the distractors. A step rests on the one before, or ends as in `[after 1, 3]`."""
    _, distractors = draft.answers(draft.filled)
    with draft.at("steps"):
        lines = filter(str.strip, draft.written.steps.splitlines())
        steps = [_step(number, line.strip(), draft) for number, line in enumerate(lines, start=1)]
        return draft.part(**fields_of(steps, distractors, draft.shuffled))


def _step(number: int, line: str, draft: Draft) -> Step:
    if not (found := _AFTER.fullmatch(line)):
        return Step(str(number), draft.sentence(line), [str(number - 1)] * (number > 1))
    after = found[2].replace(",", " ").split()
    if after != ["nothing"] and not (after and all(map(str.isdecimal, after)) and found[1]):
        raise ValueError(f"Step {number} must be a sentence that ends as in `[after 1, 3]` or `[after nothing]`.")
    return Step(str(number), draft.sentence(found[1]), [each for each in after if each != "nothing"])
