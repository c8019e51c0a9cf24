"""Marks stored answers. Follow-through builds on the answers that the score counts, and on no others."""

from collections.abc import Callable
from dataclasses import replace

from exercises.questions.marking import mark_part
from exercises.questions.model import Part
from lossquiz.grading.attempts import Answer, PartScore
from lossquiz.grading.scoring import Work, in_order
from lossquiz.problemsets.models import Key, Question


def marked(question: Question, key: Key, work: Work, needs_marking: Callable[[Answer], bool]) -> list[Answer]:
    """All of the work's answers, those that need it with a new marking."""
    parts: dict[str, Part] = {part["id"]: part | key.parts[part["id"]] for part in question.parts}
    scores = {id: PartScore(work.terms, work.revealed_at) for id in parts}

    def own_answer(id: str) -> str:
        standing = scores[id].standing
        return standing.text if standing else ""

    answers = []
    for answer in in_order(sorted(work.answers, key=lambda answer: work.part_ids.index(answer.part))):
        if needs_marking(answer):
            answer = replace(answer, marking=mark_part(parts, answer.part, answer.text, own_answer))
        scores[answer.part].take(answer)
        answers.append(answer)
    return answers
