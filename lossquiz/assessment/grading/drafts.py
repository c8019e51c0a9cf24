"""Hands in a draft, as a submission with the time and the timing at which it was saved."""

import secrets
from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from exercises.questions.marking import Marking
from exercises.verdicts import Verdict
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.models import Draft, GradingJob, Submission
from lossquiz.assessment.grading.signals import score_changed
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core.work import dispatch


@transaction.atomic
def hand_in_if_due(question_id: int) -> None:
    for found in Question.objects.filter(pk=question_id).only("assignment"):
        question = records.locked(found)
        if draft := getattr(question, "draft", None):
            deadline = question.terms.hand_in_at(draft.told, draft.saved_at)
            if deadline < timezone.now():
                hand_in(question)
            else:  # it has moved
                Draft.objects.filter(pk=question_id).update(leased_until=deadline, tries=0)


def hand_in(question: Question) -> None:
    """Submits and deletes the draft of a question from `records.locked`."""
    submit_texts(question, question.draft.answers)
    Draft.objects.filter(pk=question.pk).delete()
    # Even with nothing to grade, the grade has stopped waiting for it.
    score_changed.send(Draft, problem_set_id=question.item.problem_set_id, student_ids=[question.student_id])


def submit_texts(question: Question, texts: Mapping[str, str]) -> None:
    """Submits some of the draft's texts, unless they say nothing new."""
    draft, terms = question.draft, question.terms
    answers = {part: text for part, text in texts.items() if text.strip()}
    timing = terms.timing(draft.told, draft.saved_at)
    sent = sorted(records.work_on([question], abridged=True)[0].answers, key=lambda answer: answer.submission_id)
    latest = {each.part: each for each in sent if terms.timing(each.told, each.arrived_at) <= timing}
    # Unfinished work earns its part credit only as a draft, so there the same text does say something new.
    said = {(id, each.text) for id, each in latest.items() if each.marking and not _is_to_go_on(each.marking)}
    if answers.items() <= said or question.retired or hasattr(question, "reveal"):
        return
    submission = Submission.objects.create(
        question=question,
        answers=answers,
        arrived_at=draft.saved_at,
        told=draft.told,
        is_blind=terms.is_blind,
        from_draft=True,
        idempotency_key=secrets.token_hex(),
    )
    GradingJob.objects.create(submission=submission)
    dispatch.after_commit(GradingJob, [submission.pk])


def _is_to_go_on(marking: Marking) -> bool:
    return marking.is_unfinished and marking.verdict == Verdict.INVALID
