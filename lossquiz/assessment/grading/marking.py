"""Marks stored answers. Follow-through builds on the answers that the score counts, and on no others."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from exercises.questions.marking import Marking, mark_part
from exercises.questions.model import Part
from exercises.verdicts import Verdict
from lossquiz.assessment.grading import models
from lossquiz.assessment.grading.attempts import Answer
from lossquiz.assessment.grading.replay import replay
from lossquiz.assessment.grading.rubric_marks import RubricMark
from lossquiz.assessment.grading.scoring import Work
from lossquiz.assessment.problemsets.models import Key, Question
from lossquiz.assessment.problemsets.sampling import keyed_parts


def marked(question: Question, key: Key, work: Work) -> Work:
    """The work with a marking for every answer that has none, or one that is out of date."""
    parts, answers = keyed_parts(question, key), {(each.submission_id, each.part): each for each in work.answers}
    fresh: list[Answer] = []

    def mark(answer: Answer, own_answer: Callable[[str], str]) -> Answer:
        answers[answer.submission_id, answer.part] = answer = _marked(parts, answer, own_answer, answers.values())
        fresh.append(answer)
        return answer

    while True:
        fresh.clear()
        replay(work.part_ids, work.with_options, list(answers.values()), work.terms, mark)
        # Only once a blind answer is marked is it known whether it replaces another.
        if not any(answer.is_blind for answer in fresh):
            return replace(work, answers=list(answers.values()))


def _marked(
    parts: Mapping[str, Part], answer: Answer, own_answer: Callable[[str], str], others: Iterable[Answer]
) -> Answer:
    if answer.is_written and not answer.text.strip():
        return replace(answer, marking=Marking(Verdict.INVALID, "Nothing is written here."))
    basis: dict[str, str] = {}
    marking = mark_part(parts, answer.part, answer.text, lambda id: basis.setdefault(id, own_answer(id)))
    if marking.verdict == Verdict.INCORRECT and (then := _since_corrected(answer, basis, others)):
        again = mark_part(parts, answer.part, answer.text, lambda id: then.get(id) or own_answer(id))
        marking = again if again.verdict == Verdict.CORRECT else marking
    if answer.is_blind or answer.from_draft:  # nobody will be told to go on, and a blind answer must get no verdict
        marking = marking.as_final()
    return replace(answer, marking=marking, basis=tuple(sorted(basis.items())))


def _since_corrected(answer: Answer, basis: Mapping[str, str], others: Iterable[Answer]) -> dict[str, str]:
    """The slips, since replaced, that earned credit for parts in the basis. Without them those look like inventions."""
    credited = [
        each
        for each in others
        if each.verdict == Verdict.CORRECT and not each.is_blind and basis.get(each.part) == each.text
    ]
    earlier = (each for each in credited if each.submission_id <= answer.submission_id)
    return {id: text for each in earlier for id, text in each.basis if text and text != basis.get(id)}


def is_readable(parts: Mapping[str, Part], id: str, text: str) -> bool:
    return bool(text.strip()) and mark_part(parts, id, text, lambda _: "").as_final().verdict != Verdict.INVALID


def new_verdicts(
    before: Sequence[Answer], after: Sequence[Answer], key: Key, by_id: int | None = None
) -> Iterator[models.Verdict]:
    """An unsaved verdict for each submission in which a marking has changed."""
    known = set(before)
    changed = sorted(
        (each for each in after if each.marking and each not in known), key=lambda each: each.submission_id
    )
    for id, answers in groupby(changed, lambda answer: answer.submission_id):
        parts = {each.part: as_stored(each) for each in answers}
        yield models.Verdict(submission_id=id, key=key, parts=parts, by_id=by_id)


def as_stored(answer: Answer) -> dict[str, Any]:
    return vars(answer.marking) | ({"basis": dict(answer.basis)} if answer.basis else {})


def as_marked(stored: dict[str, Any]) -> tuple[Marking, tuple[tuple[str, str], ...]]:
    """One part of a stored verdict: its marking and its basis."""
    basis = stored.pop("basis", None)
    stored["verdict"] = Verdict(stored["verdict"])
    marking = RubricMark.read(**stored) if "rubric" in stored else Marking(**stored)
    return marking, tuple(sorted(basis.items())) if basis else ()
