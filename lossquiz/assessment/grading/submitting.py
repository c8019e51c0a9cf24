"""Storing what a student types: submissions, and drafts, which are handed in when time ends.

Each write holds the assignment's lock and reads the terms under it. So ids give the order of events, and what is
stored as told is what held at that moment.
"""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.utils import timezone

from lossquiz.answering.forms import storable
from lossquiz.assessment.grading import drafts, records
from lossquiz.assessment.grading.marking import is_readable
from lossquiz.assessment.grading.models import Draft, GradingJob, Submission
from lossquiz.assessment.grading.services import shows_solution
from lossquiz.assessment.problemsets.models import Assignment, Purpose, Question
from lossquiz.assessment.problemsets.sampling import keyed_parts
from lossquiz.assessment.problemsets.terms import Timing
from lossquiz.core import sql
from lossquiz.core.refusal import Refusal
from lossquiz.core.work import dispatch

MOST_SUBMISSIONS, MOST_CHARACTERS = 1000, 1_000_000  # to one question
_DRAFTED = sql.Values(Draft, "answers", "question_id = %s")
_STORED = (
    "SELECT count(*), coalesce(sum(length(CAST(answers AS text))), 0) FROM grading_submission WHERE question_id = %s"
)


def submit(
    question: Question,
    answers: Mapping[str, str],
    idempotency_key: str | None = None,
    arrived_at: datetime | None = None,
) -> Submission:
    """Commits the answers, then has them graded. Whether they count is for the score function to say."""
    if not answers:
        raise Refusal("Answer at least one part.")
    key = sha256((idempotency_key or secrets.token_hex()).encode()).hexdigest()
    answers, now = _storable(question, answers), arrived_at or timezone.now()
    try:
        with _writing(question, answers, now) as (current, told, unsent):
            is_blind = now <= current.terms.verdicts_at  # when it arrived, however long it has waited since
            submission = Submission(
                question=question, answers=answers, arrived_at=now, told=told, is_blind=is_blind, idempotency_key=key
            )
            sql.insert(submission)
            require_answerable(current)  # after the save, so that a repeat of an earlier request gets its reply
            _require_room(current)
            sql.insert(job := GradingJob(submission=submission))
            if unsent:
                rest = {part: text for part, text in unsent.items() if part not in answers}
                if any(text.strip() for text in rest.values()):
                    sql.update_all([Draft(question=question, answers=rest)], ["answers"])
                else:
                    sql.change("DELETE FROM grading_draft WHERE question_id = %s", question.pk)
    except IntegrityError:
        return question.submissions.get(idempotency_key=key)
    dispatch.at_once(job)
    return submission


def save_draft(question: Question, answers: Mapping[str, str], arrived_at: datetime | None = None) -> Draft:
    """Saves texts in the question's draft. The parts that are not named keep theirs."""
    answers, now = _storable(question, answers), arrived_at or timezone.now()
    with _writing(question, answers, now) as (current, told, unsent):
        require_answerable(current)
        draft = Draft(question=question, answers=unsent | answers, saved_at=now, told=told)
        draft.leased_until = current.terms.hand_in_at(told, now)
        sql.upsert_all([draft])
    return draft


def unsent(question: Question) -> dict[str, str]:
    """The draft's text, for each part that has not been submitted since."""
    return next((texts for (texts,) in _DRAFTED(question.pk)), {}) if hasattr(question, "draft") else {}


def latest_id(question: Question) -> int:
    """The id of the question's latest submission, or 0."""
    return sql.rows("SELECT max(id) FROM grading_submission WHERE question_id = %s", question.pk)[0][0] or 0


@contextmanager
def _writing(
    question: Question, answers: Mapping[str, str], now: datetime
) -> Iterator[tuple[Question, Timing, dict[str, str]]]:
    """Gives the question as it is under the lock, the timing of these answers, and the draft that they go over."""
    unreadable, readable_before = _readability(question, answers, now)
    with transaction.atomic():
        current = records.locked(question)
        told, draft = current.terms.timing_told(now), getattr(current, "draft", None)
        if draft and current.terms.timing(draft.told, draft.saved_at) != told:  # it must not give way to something late
            drafts.hand_in(current)
            draft = None
        if told <= Timing.LATE and current.purpose == Purpose.GRADED and not current.assignment.has_begun:
            _begin(current)
        texts: dict[str, str] = draft.answers if draft else {}
        # While verdicts are withheld, the last readable text is the answer, so half an edit must not wipe it out.
        if lost := {id: texts[id] for id in unreadable if id in texts and readable_before.get((id, texts[id]), True)}:
            drafts.submit_texts(current, lost)
            _require_room(current)
        yield current, told, texts


def _readability(
    question: Question, answers: Mapping[str, str], now: datetime
) -> tuple[list[str], dict[tuple[str, str], bool]]:
    """The parts whose blind answer cannot be read, and whether the draft's text in each of them can."""
    if now > question.terms.verdicts_at:
        return [], {}
    parts = keyed_parts(question, records.key_in_force(question))
    ids = [id for id, text in answers.items() if not is_readable(parts, id, text)]
    texts = unsent(question) if ids else {}
    return ids, {(id, texts[id]): is_readable(parts, id, texts[id]) for id in ids if id in texts}


def _begin(question: Question) -> None:
    Assignment.objects.filter(pk=question.assignment_id).update(has_begun=True)
    if question.item.problem_set.draw:  # a dropped question now earns its marks
        own = Question.objects.filter(assignment=question.assignment_id, purpose=Purpose.GRADED, retired="")
        records.cache_scores(own.filter(item__dropped=True))


def _require_room(question: Question) -> None:
    ((count, size),) = sql.rows(_STORED, question.pk)
    if count > MOST_SUBMISSIONS or size > MOST_CHARACTERS:
        most = f"{MOST_SUBMISSIONS:,} submissions, and {MOST_CHARACTERS:,} characters in all"
        raise Refusal(f"A question takes at most {most}, so this was not saved.", 429)


def require_answerable(question: Question) -> None:
    if question.purpose == Purpose.GRADED:
        question.item.problem_set.course.require_current()
    if question.retired:
        raise Refusal("This question has been replaced, so this was not saved. Open the problem set again.", 409)
    if hasattr(question, "reveal") or _could_undo_solving(question):
        raise Refusal("The solution has been shown, so this question takes no more answers.", 409)


def _could_undo_solving(question: Question) -> bool:
    """Whether one more answer could lower a question whose solution is shown. Only where the last answer counts."""
    terms = question.terms
    if not terms.last_counts or terms.withholds_solutions:
        return False
    return shows_solution(question, records.shown_score(question, abridged=True))


def _storable(question: Question, answers: Mapping[str, str]) -> dict[str, str]:
    parts = [part["id"] for part in question.parts]
    for part in answers:
        if part not in parts:
            raise Refusal(f"This question has no part {part[:40]!r}. Its parts are {', '.join(parts)}.")
    return storable(answers)
