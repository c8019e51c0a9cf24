"""Feeds the stored records to the score function, and keeps its cache."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from exercises.questions.marking import Marking
from lossquiz.grading.models import CachedScore, Submission
from lossquiz.grading.scoring import Answer, Policy, Score, score
from lossquiz.problemsets.models import ProblemSet, Purpose, Question

BATCH = 500


def score_of(question: Question) -> Score:
    problem_set, reveal = question.item.problem_set, getattr(question, "reveal", None)
    policy = policy_for(question.purpose, problem_set.attempts, problem_set.due_at, reveal and reveal.at)
    return score([part["id"] for part in question.parts], _answers([question.pk])[question.pk], policy)


def lock(questions: QuerySet[Question]) -> None:
    """Until the transaction ends. On SQLite a transaction already holds the only write lock."""
    if connection.features.has_select_for_update:
        list(questions.select_for_update(of=["self"], no_key=True).order_by("pk").values_list("pk"))


def cache_scores(question_ids: Sequence[int]) -> None:
    """The caller holds the questions' locks, so what is read here is not about to change."""
    answers = _answers(question_ids)
    fields = "pk", "parts", "purpose", "item__problem_set__attempts", "item__problem_set__due_at", "reveal__at"
    cached = []
    for id, parts, *terms in Question.objects.filter(pk__in=question_ids).values_list(*fields):
        scored = score([part["id"] for part in parts], answers[id], policy_for(*terms))
        cached.append(CachedScore(question_id=id, right=scored.right, parts=len(parts)))
    CachedScore.objects.bulk_create(
        cached, update_conflicts=True, update_fields=["right", "parts"], unique_fields=["question"]
    )


def rescore(problem_set: ProblemSet, **_: Any) -> None:
    questions = Question.objects.filter(item__problem_set=problem_set)
    lock(questions)
    ids = list(questions.filter(cached_score__isnull=False).values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        cache_scores(ids[start : start + BATCH])


def policy_for(
    purpose: str, attempts: int | None, due_at: datetime | None = None, revealed_at: datetime | None = None
) -> Policy:
    """Practice has no limits, and a trial no dates."""
    return Policy(
        attempts if purpose != Purpose.PRACTICE else None, due_at if purpose == Purpose.GRADED else None, revealed_at
    )


def _answers(question_ids: Sequence[int]) -> dict[int, list[Answer]]:
    rows = Submission.objects.filter(question_id__in=question_ids).order_by("verdicts")
    latest: dict[int, dict[tuple[int, str], Answer]] = defaultdict(dict)
    for question_id, id, texts, arrived_at, was_late, marked in rows.values_list(
        "question_id", "pk", "answers", "arrived_at", "was_late", "verdicts__parts"
    ):
        for part in marked or texts:
            marking = Marking(**marked[part]) if marked else None
            latest[question_id][id, part] = Answer(id, part, texts[part], arrived_at, marking, was_late)
    return {id: list(latest[id].values()) for id in question_ids}
