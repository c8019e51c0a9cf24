"""Finds the answers that say the same as one, so that they are marked once."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

from django.db.models import QuerySet, TextField, Value
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast, Replace

from exercises.authoring.template.wording import BRANCHES
from exercises.kinds import kind_of
from exercises.questions.marking import Marking
from exercises.verdicts import Verdict
from lossquiz.assessment.attachments.pages import PAGE
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.attempts import Answer
from lossquiz.assessment.grading.models import Submission
from lossquiz.assessment.grading.scoring import score
from lossquiz.assessment.problemsets.models import Key, Purpose, Question, Retired

_NUMBER = re.compile(r"(?<![\^_\d])(?<![\^_]\{)\d")  # not a power or an index
_WORD = re.compile(r"[^\W\d]+|[<>]")


@dataclass(frozen=True)
class Group:
    """An answer, with the others that have its text and its present mark."""

    question: Question
    answer: Answer
    worth: Fraction  # of the part
    equal: dict[int, int]  # their submissions' ids, each with its question's
    precedent: Marking | None = None  # the mark of an equal answer that came earlier

    @property
    def prompt(self) -> str:
        return _prompt(self.question, self.answer.part)

    @property
    def quotes_numbers(self) -> bool:
        """Whether the same words may be right on one student's data and wrong on another's."""
        return bool(_NUMBER.search(self.answer.text))


def counted() -> QuerySet[Question]:
    found = Question.objects.filter(purpose=Purpose.GRADED, assignment__member__dropped_at=None)
    return found.exclude(retired=Retired.VOIDED)


def is_equal(answer: Answer, other: Answer) -> bool:
    """Spaces aside. A page's line says nothing of what is on it, so an answer with one equals no other."""
    return answer.part == other.part and answer.bare_text == other.bare_text and not PAGE.search(answer.text)


def group_of(question: Question, answer: Answer, worth: Fraction, among: Collection[int] = ()) -> Group:
    """If the answer waits, its equals are looked for `among` these questions, and a precedent in the others."""
    ids, waits = _with_text(question, answer), answer.verdict == Verdict.UNMARKED
    if waits:
        ids = [id for id in ids if id in among] + [id for id in ids if id not in among][:3]
    others = list(records.for_scoring(Question.objects.filter(pk__in=ids)))
    equal, precedent, cases = {}, None, _cases([question, *others], answer.part) if others else {}
    for other, work in zip(others, records.work_on(others), strict=True):
        if cases[other.pk] != cases[question.pk]:
            continue
        waiting = score(work).to_mark if waits and other.pk in among else []
        for each in (each for each in work.priced_answers if is_equal(answer, each)):
            if each in waiting or (not waits and each.marking == answer.marking):
                equal[each.submission_id] = other.pk
            elif waits and each.verdict in (Verdict.CORRECT, Verdict.INCORRECT):
                precedent = each.marking
    return Group(question, answer, worth, equal, precedent)


def _with_text(question: Question, answer: Answer) -> list[int]:
    """The item's other questions to which this text was ever sent. The database compares, so that none is loaded."""
    text: Any = Cast(KeyTextTransform(answer.part, "answers"), TextField())
    bare = reduce(lambda text, space: Replace(text, Value(space), output_field=TextField()), " \t\r\n", text)
    sent = Submission.objects.filter(question__in=counted().filter(item=question.item_id).exclude(pk=question.pk))
    found = sent.alias(bare=bare).filter(bare=re.sub("[ \t\r\n]", "", answer.text))
    return sorted(set(found.values_list("question", flat=True)))


def _cases(questions: Sequence[Question], part_id: str) -> dict[int, object]:
    """What each question asks, numbers aside. The same words may be wrong with another loss or right option."""
    with_options = [each for each in questions if any(kind_of(part).options for part in each.parts)]
    keys = dict(Key.objects.filter(question__in=with_options).order_by("pk").values_list("question", "parts"))
    return {
        each.pk: (_prompt(each, part_id), _given_in_words(each), _right_options(each, keys.get(each.pk, {})))
        for each in questions
    }


def _given_in_words(question: Question) -> dict[str, object]:
    found = {name: text if name == BRANCHES else _WORD.findall(text) for name, text in question.given.items()}
    return {name: words for name, words in found.items() if words}


def _right_options(question: Question, keys: dict[str, Any]) -> set[tuple[str, ...]]:
    return {
        (part["id"], *_WORD.findall(option["text"]))
        for part in question.parts
        for option in kind_of(part).options
        if option["id"] in re.findall(r"\w+", keys[part["id"]]["key"])
    }


def _prompt(question: Question, part_id: str) -> str:
    return next((str(part["prompt"]) for part in question.parts if part["id"] == part_id), "")
