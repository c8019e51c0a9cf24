"""Marks responses: by the key, then by follow-through, and failing both, names the mistake where it is a known one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from string import ascii_lowercase

from exercises.checker.budget import Spent, Undecided, one_answer
from exercises.kinds import Marking, kind_of
from exercises.questions.following import OwnWork
from exercises.questions.model import Part
from exercises.verdicts import Verdict

__all__ = ["Marking", "mark", "mark_part"]


def mark(parts: Sequence[Part], answers: Mapping[str, str]) -> dict[str, Marking]:
    """Marks each answered part. Later parts may follow from these same answers."""
    by_id = {part["id"]: part for part in parts}
    return {id: mark_part(by_id, id, answers[id], lambda id: answers.get(id, "")) for id in by_id if id in answers}


def mark_part(parts: Mapping[str, Part], id: str, text: str, own_answer: Callable[[str], str]) -> Marking:
    """`own_answer` gives the student's answer to another part, if there is one that this may follow from."""
    marking = Marking(Verdict.INVALID, str(Undecided()))
    with one_answer(), suppress(Spent):  # a verdict that was reached stands
        marking = kind_of(parts[id]).judge(text)
        if marking.verdict == Verdict.INCORRECT:
            marking = _followed_or_named(parts, id, text, marking, own_answer)
        if marking.as_final().verdict == Verdict.INCORRECT:
            hint, next_line = kind_of(parts[id]).next_step(text)
            marking = replace(marking, hint=hint, next_line=next_line)
    return marking


def _followed_or_named(
    parts: Mapping[str, Part], id: str, text: str, marking: Marking, own_answer: Callable[[str], str]
) -> Marking:
    kind = kind_of(parts[id])
    work = OwnWork(parts, own_answer)
    for rule in kind.part.get("follows", []):
        sources = work.sources(kind, text, rule)
        if far_off := [source for source in sources if not work.carries(source)]:
            message = (
                f"This follows from your work in {_letters(parts, far_off)}, which is too far off to carry credit."
            )
            marking = replace(marking, message=message)
        elif sources:
            message = f"This follows from your own work in {_letters(parts, sources)}, so it earns its credit."
            return Marking(Verdict.CORRECT, message, marking.read_as)
    if mistake := kind.mistake_made(text):
        return replace(marking, message=mistake["feedback"], revealed="", mistake=mistake["id"])
    return marking


def _letters(parts: Mapping[str, Part], ids: Collection[str]) -> str:
    letters = [f"({letter})" for letter, id in zip(ascii_lowercase, parts, strict=False) if id in ids]
    return " and ".join(filter(None, [", ".join(letters[:-1]), letters[-1]]))
