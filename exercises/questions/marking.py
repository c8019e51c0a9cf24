"""Marks responses: by the key, then by follow-through, and failing both, names the mistake where it is a known one."""

from collections.abc import Mapping, Sequence

from exercises.answers import Reading
from exercises.questions.following import followed_from
from exercises.questions.kinds import KINDS, Marking
from exercises.questions.model import OpenPart, Part

__all__ = ["Marking", "mark", "reading_of"]


def reading_of(part: OpenPart, response: str) -> Reading:
    return KINDS[part["kind"]](part, response).reading()


def mark(
    parts: Sequence[Part], answers: Mapping[str, str], before: Sequence[Mapping[str, str]] = ()
) -> dict[str, Marking]:
    """Marks each answered part. `before` holds the student's earlier submissions, oldest first."""
    by_id = {part["id"]: part for part in parts}
    earlier: dict[str, str] = {}
    marked = {}
    for id, part in by_id.items():
        if id in answers:
            marked[id] = _mark_part(part, answers[id], by_id, earlier)
        tried = (given[id] for given in (answers, *reversed(before)) if id in given)
        if latest := next((text for text in tried if not reading_of(part, text).message), None):
            earlier[id] = latest
    return marked


def _mark_part(part: Part, text: str, parts: Mapping[str, Part], earlier: Mapping[str, str]) -> Marking:
    response = KINDS[part["kind"]](part, text)
    marking = response.judge(part)
    if marking.verdict != "incorrect":
        return marking
    for rule in part.get("follows", []):
        if own := followed_from(response, rule, parts, earlier):
            return Marking(
                "correct", f"This follows from your own work in {own}, so it earns its credit.", marking.read_as
            )
    if mistake := response.mistake_made(part):
        return Marking("incorrect", mistake["feedback"], marking.read_as, mistake=mistake["id"])
    return marking
