"""Storing what a student types: submissions, and drafts, which are handed in when time ends."""

import secrets
from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.grading import records
from lossquiz.grading.models import Draft, GradingJob, Submission
from lossquiz.grading.scoring import in_order
from lossquiz.grading.services import shows_solution
from lossquiz.grading.signals import score_changed
from lossquiz.grading.tasks import grade_submissions
from lossquiz.prepared import prepared
from lossquiz.problemsets import sitting
from lossquiz.problemsets.access import lock
from lossquiz.problemsets.models import Question
from lossquiz.refusal import Refusal
from lossquiz.work import dispatch, sweeper

LONGEST_ANSWER = 20_000
MOST_SUBMISSIONS = 1000


def submit(question: Question, answers: Mapping[str, str], idempotency_key: str | None = None) -> Submission:
    """Commits the answers, then has them graded. Whether they count is for the score function to say."""
    if not answers:
        raise Refusal("Answer at least one part.")
    submission = Submission(
        question=question,
        answers=_storable(question, answers),
        arrived_at=timezone.now(),
        was_late=question.terms.is_closed,
        idempotency_key=sha256((idempotency_key or secrets.token_hex()).encode()).hexdigest(),
    )
    _hand_in_if_ended(question, submission.arrived_at)
    try:
        with transaction.atomic():
            submission.save()
            _require_answerable(question)  # after the save, so that a repeat of an earlier request gets its reply
            job = GradingJob.objects.create(submission=submission)
            if len(_submitted(question.pk)) > MOST_SUBMISSIONS:
                raise Refusal(f"A question takes at most {MOST_SUBMISSIONS} submissions.", 429)
            _drop_if_superseded(question, submission)
    except IntegrityError:
        return question.submissions.get(idempotency_key=submission.idempotency_key)
    dispatch.at_once(grade_submissions, job)
    return submission


def save_draft(question: Question, answers: Mapping[str, str]) -> Draft:
    """The parts that are not named keep their draft."""
    _require_answerable(question)
    now = timezone.now()
    _hand_in_if_ended(question, now)
    merged = unsent(question) | _storable(question, answers)
    draft = Draft(question=question, answers=merged, saved_at=now)
    draft.leased_until = question.terms.deadline_after(now)
    fields = ["answers", "saved_at", "leased_until", "tries"]
    Draft.objects.bulk_create([draft], update_conflicts=True, update_fields=fields, unique_fields=["question"])
    return draft


def unsent(question: Question) -> dict[str, str]:
    """The draft's text, for each part that has not been submitted since."""
    draft: Draft | None = getattr(question, "draft", None)
    if draft is None:
        return {}
    sent = {part for at, answers in _sent(question.pk) if at >= draft.saved_at for part in answers}
    return {part: text for part, text in draft.answers.items() if part not in sent}


def hand_in(user: User, problem_set_id: int) -> None:
    """Ends the student's exam, and with it their drafts."""
    assignment = sitting.finish(user, problem_set_id)
    for id in Draft.waiting().filter(question__assignment=assignment).values_list("pk", flat=True):
        _hand_in(id)


def hand_in_drafts(question_ids: list[int]) -> None:
    for id in question_ids:
        Draft.attempt(id, _hand_in)


def _hand_in_if_ended(question: Question, now: datetime) -> None:
    """A draft that was in time must not give way to something late."""
    if hasattr(question, "draft") and question.terms.deadline_after(question.draft.saved_at) < now:
        _hand_in(question.pk)


def _hand_in(question_id: int) -> None:
    with transaction.atomic():
        found = Question.objects.filter(pk=question_id)
        lock(list(found.values_list("assignment_id", flat=True)))
        question = records.for_scoring(found).get()
        if not hasattr(question, "draft"):
            return
        draft = question.draft
        same = Draft.objects.filter(pk=question_id, saved_at=draft.saved_at)
        if (deadline := question.terms.deadline_after(draft.saved_at)) >= timezone.now():  # it has moved
            same.update(leased_until=deadline, tries=0)
            return
        job = _as_submission(question, draft)
        same.delete()
        if job is None:  # the grade has stopped waiting for it
            score_changed.send(Draft, problem_set_id=question.item.problem_set_id, student_ids=[question.student_id])
            return
    dispatch.in_background(grade_submissions, [job.pk])


def submit_draft(question_id: int) -> None:
    """Before its time, so that nothing typed is lost with a question that is set aside. The caller holds the lock."""
    question = records.for_scoring(Question.objects.filter(pk=question_id)).get()
    if job := _as_submission(question, question.draft):
        transaction.on_commit(lambda: dispatch.in_background(grade_submissions, [job.pk]))
    question.draft.delete()


def _as_submission(question: Question, draft: Draft) -> GradingJob | None:
    answers = {part: text for part, text in unsent(question).items() if text.strip()}
    latest = {answer.part: answer.text for answer in in_order(records.work_on([question])[0].answers)}
    if answers.items() <= latest.items() or question.retired or hasattr(question, "reveal"):
        return None
    submission = Submission.objects.create(
        question=question,
        answers=answers,
        arrived_at=draft.saved_at,
        was_late=False,
        from_draft=True,
        idempotency_key=f"draft {draft.saved_at}",
    )
    return GradingJob.objects.create(submission=submission)


def _drop_if_superseded(question: Question, submission: Submission) -> None:
    draft: Draft | None = getattr(question, "draft", None)
    if draft and all(part in submission.answers for part, text in draft.answers.items() if text.strip()):
        Draft.objects.filter(pk=question.pk, saved_at=draft.saved_at).delete()


@prepared
def _submitted(question_id: int) -> QuerySet[Submission, tuple[int]]:
    return Submission.objects.filter(question_id=question_id).values_list("pk")


@prepared
def _sent(question_id: int) -> QuerySet[Submission, tuple[datetime, dict[str, str]]]:
    return Submission.objects.filter(question_id=question_id).values_list("arrived_at", "answers")


def _require_answerable(question: Question) -> None:
    if question.retired:
        raise Refusal("This question has been replaced, so this was not saved. Open the problem set again.", 409)
    if hasattr(question, "reveal") or _could_undo_solving(question):
        raise Refusal("The solution has been shown, so this question takes no more answers.", 409)


def _could_undo_solving(question: Question) -> bool:
    """Where the best answer counts, one more after the last right part is harmless, and is kept."""
    terms = question.terms
    return terms.last_counts and not terms.withholds_solutions and shows_solution(question, records.score_of(question))


def _storable(question: Question, answers: Mapping[str, str]) -> dict[str, str]:
    parts = [part["id"] for part in question.parts]
    for part, text in answers.items():
        if part not in parts:
            raise Refusal(f"This question has no part {part[:40]!r}. Its parts are {', '.join(parts)}.")
        if len(text) > LONGEST_ANSWER:
            raise Refusal(f"An answer is longer than {LONGEST_ANSWER:,} characters, so nothing was saved.", 413)
    # PostgreSQL cannot store NUL. The mark that stands in for it is just as unreadable.
    return {part: text.replace("\0", "\N{REPLACEMENT CHARACTER}") for part, text in answers.items()}


sweeper.watch(Draft, hand_in_drafts)
