"""What a student does with a question that `access.own_question` gave them."""

import secrets
from collections.abc import Mapping
from fractions import Fraction
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.utils import timezone

from lossquiz.grading import records
from lossquiz.grading.models import GradingJob, HintsTaken, Reveal, Submission
from lossquiz.grading.scoring import Score
from lossquiz.grading.tasks import grade_submissions
from lossquiz.problemsets.issuing import another_like
from lossquiz.problemsets.models import Key, Purpose, Question
from lossquiz.refusal import Refusal
from lossquiz.work import dispatch

LONGEST_ANSWER = 20_000
MOST_SUBMISSIONS = 1000


def submit(question: Question, answers: Mapping[str, str], idempotency_key: str | None = None) -> Submission:
    """Commits the answers, then has them graded. Whether they count is for the score function to say."""
    _refuse_misfits(question, answers)
    submission = Submission(
        question=question,
        # PostgreSQL cannot store NUL. The mark that stands in for it is just as unreadable.
        answers={part: text.replace("\0", "\N{REPLACEMENT CHARACTER}") for part, text in answers.items()},
        arrived_at=timezone.now(),
        was_late=question.is_closed,
        idempotency_key=sha256((idempotency_key or secrets.token_hex()).encode()).hexdigest(),
    )
    try:
        with transaction.atomic():
            submission.save()
            job = GradingJob.objects.create(submission=submission)
            if question.submissions.count() > MOST_SUBMISSIONS:
                raise Refusal(f"A question takes at most {MOST_SUBMISSIONS} submissions.", 429)
    except IntegrityError:
        return question.submissions.get(idempotency_key=submission.idempotency_key)
    dispatch.at_once(grade_submissions, job)
    return submission


@transaction.atomic
def give_up(question: Question) -> None:
    records.lock(Question.objects.filter(pk=question.pk))
    question.reveal, _ = Reveal.objects.get_or_create(question=question, defaults={"at": timezone.now()})


def practise(question: Question) -> int:
    """The id of a new question like this one. While the graded one can earn points, it must not share its answers."""
    graded = Question.objects.filter(item=question.item, student_id=question.student_id, purpose=Purpose.GRADED).first()
    if (
        graded is None
        or graded.is_closed
        or (score := records.score_of(graded)).solution_released
        or score.out_of_attempts
    ):
        return another_like(question)
    return another_like(question, unlike=graded.keys.latest())


def take_hint(question: Question, number: int) -> None:
    """Asking for the same hint twice gives nothing more, and none can be skipped."""
    if number > question.hint_count:
        raise Refusal("There are no more hints.", 409)
    with transaction.atomic():
        records.lock(Question.objects.filter(pk=question.pk))
        taken, _ = HintsTaken.objects.get_or_create(question=question, defaults={"count": 0})
        if number == taken.count + 1:
            taken.count = number
            taken.save()
    question.hints_taken = taken


def hints_taken(question: Question) -> list[str]:
    taken = getattr(question, "hints_taken", None)
    return question.keys.values_list("hints", flat=True).latest()[: taken.count] if taken else []


def released_key(question: Question, score: Score) -> Key | None:
    """The only way that a key reaches a student."""
    return question.keys.latest() if score.solution_released else None


def points_earned(question: Question, score: Score) -> Fraction:
    return Fraction(0) if question.purpose == Purpose.PRACTICE else score.credit * Fraction(question.item.points)


def _refuse_misfits(question: Question, answers: Mapping[str, str]) -> None:
    parts = [part["id"] for part in question.parts]
    if not answers:
        raise Refusal("Answer at least one part.")
    for part, text in answers.items():
        if part not in parts:
            raise Refusal(f"This question has no part {part[:40]!r}. Its parts are {', '.join(parts)}.")
        if len(text) > LONGEST_ANSWER:
            raise Refusal(f"An answer is longer than {LONGEST_ANSWER:,} characters, so nothing was saved.", 413)
