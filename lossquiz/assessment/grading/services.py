"""What a student may see and do, beyond answering, with a question that `access.own_question` gave them."""

from fractions import Fraction

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from exercises.verdicts import Verdict
from lossquiz.assessment.grading import drafts, records
from lossquiz.assessment.grading.models import HintsTaken, Reveal
from lossquiz.assessment.grading.scoring import Score
from lossquiz.assessment.problemsets.access import lock
from lossquiz.assessment.problemsets.issuing import another_like, fill, gives_away, next_version_repeats
from lossquiz.assessment.problemsets.models import Key, Purpose, Question, Retired
from lossquiz.assessment.problemsets.policy import Hints
from lossquiz.core.refusal import Refusal


def points_earned(question: Question, score: Score) -> Fraction:
    return Fraction(0) if question.purpose == Purpose.PRACTICE else score.credit * Fraction(question.item.worth)


def released_key(question: Question, score: Score) -> Key | None:
    """The key, if the student may see it now. No key reaches a student in any other way."""
    return records.key_in_force(question) if shows_solution(question, score) else None


def give_up(question: Question) -> None:
    if question.terms.withholds_solutions:
        raise Refusal("The solutions to this problem set are not released.", 409)
    if question.retired == Retired.VOIDED and not question.terms.is_closed:
        raise Refusal("This question has been replaced, and its solution would give the new one away.", 409)
    with transaction.atomic():
        drafts.hand_in_if_due(question.pk)  # it takes the lock
        if _gives_current_away(records.locked(question)):
            raise Refusal("This solution has the same formulas as your new numbers. Finish those first.", 409)
        question.reveal, _ = Reveal.objects.get_or_create(question=question, defaults={"at": timezone.now()})
        records.note_change(Question.objects.filter(pk=question.pk))


def _gives_current_away(question: Question) -> bool:
    """Whether this earlier version's solution would give away the current one, as a way round `versions_left`."""
    if question.retired != Retired.RETRIED or not question.terms.limits_guessing or question.terms.is_closed:
        return False
    return any(
        not shows_solution(current, records.score_of(current))
        and gives_away(current.keys.latest(), question.keys.latest())
        for current in records.for_scoring(_same_place(question).filter(retired=""))
    )


def practise(question: Question) -> int:
    """The id of a new question like this one. While the graded one can earn points, it must not share its answers."""
    own = Question.objects.filter(item=question.item, assignment=question.assignment, purpose=Purpose.GRADED)
    graded = records.for_scoring(own).order_by("number").last()
    if graded is None:
        return another_like(question)
    if graded.terms.withholds_solutions:
        raise Refusal("Practice shows solutions, so it opens when those of this problem set are released.", 409)
    score = records.score_of(graded)
    is_done = shows_solution(graded, score) or score.out_of_attempts
    if graded.terms.is_closed or (is_done and not versions_left(graded, score)):
        return another_like(question)
    return another_like(question, unlike=graded.keys.latest())


def versions_left(question: Question, score: Score) -> int:
    """How often the student may still take new numbers for credit, now that they have tried these."""
    allowed = question.item.problem_set.versions
    if allowed == 1 or question.retired or question.purpose == Purpose.PRACTICE or question.terms.is_closed:
        return 0
    is_tried = score.answered or hasattr(question, "reveal")
    written = {answer.part for answer in score.to_mark}
    is_done = score.credit >= 1 or (written and all(part.right or id in written for id, part in score.parts.items()))
    if is_done or score.waiting or score.is_overridden or not is_tried:
        return 0
    versions = list(_same_place(question).exclude(retired=Retired.VOIDED).values_list("reveal", flat=True))
    given_up = [id for id in versions if id]
    if question.terms.limits_guessing and given_up and next_version_repeats(question, given_up):
        return 0
    return max(allowed - len(versions), 0)


def _same_place(question: Question) -> QuerySet[Question]:
    return question.assignment.questions.filter(item=question.item, purpose=question.purpose)


@transaction.atomic
def retry(question: Question) -> int:
    """The id of the question that takes this one's place, with new numbers and fresh attempts."""
    question = records.locked(question)
    if not question.retired:  # or else this is a double click
        question.item.problem_set.course.require_current()
        if not versions_left(question, records.shown_score(question, abridged=True)):
            raise Refusal("You cannot take new numbers for this question now.", 409)
        Question.objects.filter(pk=question.pk).update(retired=Retired.RETRIED)
    purpose = Purpose.GRADED if question.purpose == Purpose.SET_ASIDE else question.purpose  # after a merge
    new = fill(question.assignment, purpose).filter(item=question.item)
    records.cache_scores(new)
    return get_object_or_404(new).pk


def offers_hints(question: Question, score: Score) -> bool:
    if question.terms.hints == Hints.AFTER_MISS:
        return any(entry.feedback and entry.feedback.verdict == Verdict.INCORRECT for entry in score.entries)
    return question.terms.hints == Hints.ALWAYS


def take_hint(question: Question, number: int) -> None:
    """Gives the student the next hint. Asking for the same one twice gives nothing more, and none can be skipped."""
    if not offers_hints(question, records.shown_score(question, abridged=True)):
        raise Refusal("Hints are not offered here, or not yet.", 409)
    if number > question.hint_count:
        raise Refusal("There are no more hints.", 409)
    with transaction.atomic():
        lock([question.assignment_id])
        taken, _ = HintsTaken.objects.get_or_create(question=question, defaults={"count": 0})
        if number == taken.count + 1:
            taken.count = number
            taken.save()
    question.hints_taken = taken


def hints_taken(question: Question) -> list[str]:
    taken = getattr(question, "hints_taken", None)
    return records.key_in_force(question).hints[: taken.count] if taken else []


def shows_solution(question: Question, score: Score) -> bool:
    return hasattr(question, "reveal") or (score.all_right and not question.terms.withholds_solutions)
