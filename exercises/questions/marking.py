"""Marks responses: by the key, then by follow-through, and failing both, names the mistake where it is a known one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from exercises.questions.following import answer_to_follow, followed_from
from exercises.questions.kinds import KINDS, Marking
from exercises.questions.model import Part

__all__ = ["Marking", "mark"]


def mark(
    parts: Sequence[Part],
    answers: Mapping[str, str],
    before: Iterable[Mapping[str, str]] = (),
    attempts: int | None = None,
) -> dict[str, Marking]:
    """Marks each answered part. `before` holds the earlier submissions, oldest first, and is read only if needed."""
    by_id = {part["id"]: part for part in parts}

    history = cache(lambda: [*before, answers])

    @cache
    def own_answer(id: str) -> str:
        return answer_to_follow(by_id[id], [given[id] for given in history() if id in given], attempts)

    return {id: _mark_part(part, answers[id], by_id, own_answer) for id, part in by_id.items() if id in answers}


def _mark_part(part: Part, text: str, parts: Mapping[str, Part], own_answer: Callable[[str], str]) -> Marking:
    response = KINDS[part["kind"]](part, text)
    marking = response.judge(part)
    if marking.verdict != "incorrect":
        return marking
    for rule in part.get("follows", []):
        if own := followed_from(response, rule, parts, own_answer):
            message = f"This follows from your own work in {own}, so it earns its credit."
            return Marking("correct", message, marking.read_as)
    if mistake := response.mistake_made(part):
        return Marking("incorrect", mistake["feedback"], marking.read_as, mistake=mistake["id"])
    return marking
