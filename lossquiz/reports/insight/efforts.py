"""Each student's answers to each question: those that counted, by the verdicts in force."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from exercises.questions.model import marked_by_hand, with_options
from exercises.verdicts import Verdict
from lossquiz.assessment.grading import models
from lossquiz.assessment.grading.attempts import Answer, PartScore, Standing
from lossquiz.assessment.grading.marking import as_marked
from lossquiz.assessment.grading.replay import replay
from lossquiz.assessment.grading.totals import Grade, Place
from lossquiz.assessment.problemsets.models import Item, Question
from lossquiz.assessment.problemsets.terms import Terms
from lossquiz.reports.insight.scope import Scope


class Wrong(NamedTuple):
    student_id: int
    item: Item
    part: str
    key_id: int
    text: str
    read_as: str
    mistake: str
    feedback: str
    marks: str


@dataclass(slots=True)
class PartEffort:
    right_at_first: bool
    right: bool = False
    has_run_out: bool = False  # of attempts
    wrong: list[Wrong] = field(default_factory=list)
    tries: int = 0  # different wrong answers, each version's counted apart


class Effort(NamedTuple):
    """One student's work on one item, through every version. It has only the parts with an answer that counted."""

    student_id: int
    item: Item
    parts: dict[str, PartEffort]


class Shape(NamedTuple):
    """What scoring needs to know of a question's parts."""

    ids: list[str]
    with_options: list[str]
    written: list[str]


def efforts(scope: Scope, grades: Mapping[Place, Grade]) -> Iterator[Effort]:
    """Every student's effort on every item. The answers are read as one stream, since a large course has millions."""
    shapes = _shapes(scope)
    question = [f"submission__question__{name}" for name in ("student_id", "item_id", "pk")]
    sent = (f"submission__{name}" for name in ("pk", "answers", "arrived_at", "told", "is_blind", "from_draft"))
    verdicts = models.Verdict.objects.filter(scope.questions("submission__question")).order_by(*question, "pk")
    rows = verdicts.values_list(*question, *sent, "key_id", "parts").iterator()
    for (student_id, item_id), own in groupby(rows, itemgetter(0, 1)):
        effort = Effort(student_id, scope.items[item_id], {})
        terms = grades[student_id, effort.item.problem_set_id].terms
        for question_id, version in groupby(own, itemgetter(2)):
            if question_id in shapes:  # or else it was issued a moment ago
                _add_version(effort, shapes[question_id], terms, version)
        yield effort


def _shapes(scope: Scope) -> dict[int, Shape]:
    questions = Question.objects.filter(scope.questions())
    return {
        id: Shape([part["id"] for part in parts], with_options(parts), marked_by_hand(parts))
        for id, parts in questions.values_list("pk", "parts").iterator()
    }


def _add_version(effort: Effort, shape: Shape, terms: Terms, rows: Iterable[tuple[Any, ...]]) -> None:
    answers, keys = {}, {}
    for *_, id, texts, at, told, is_blind, from_draft, key_id, marked in rows:
        for part, stored in marked.items():
            marking, basis = as_marked(stored)
            answers[id, part] = Answer(
                id, part, texts[part], at, marking, told, is_blind, from_draft, part in shape.written, basis
            )
            keys[id, part] = key_id
    for id, scored in replay(shape.ids, shape.with_options, answers.values(), terms).items():
        earlier = len(effort.parts[id].wrong) if id in effort.parts else 0
        _add_part(effort, id, scored, terms, keys)
        # An option has a single attempt only because new numbers give another.
        is_single = id in shape.with_options and terms.limits_guessing and effort.item.problem_set.versions > 1
        if part := effort.parts.get(id):
            part.has_run_out = scored.attempts_left == 0 and not is_single
            part.tries += len({wrong.read_as for wrong in part.wrong[earlier:]})


def _add_part(effort: Effort, id: str, scored: PartScore, terms: Terms, keys: Mapping[tuple[int, str], int]) -> None:
    for entry in scored.entries:
        answer, marking = entry.answer, entry.marking
        if entry.standing is not Standing.COUNTED or not marking or marking.verdict == Verdict.UNMARKED:
            continue
        right = marking.verdict == Verdict.CORRECT
        part = effort.parts.get(id) or effort.parts.setdefault(id, PartEffort(right))
        if part.right and not terms.last_counts:
            continue  # they had it right with earlier numbers
        part.right = right
        if not right:
            said = answer.text, marking.read_as, marking.mistake, marking.message, marking.marks
            part.wrong.append(Wrong(effort.student_id, effort.item, id, keys[answer.submission_id, id], *said))
    if scored.right:  # a wrong answer that was late does not undo a right one
        effort.parts[id].right = True
