"""Late days: a student moves their own due date, out of an allowance for the term."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from django.db import transaction
from django.db.models import Sum
from django.shortcuts import get_object_or_404

from exercises.questions.marking import Marking
from exercises.verdicts import Verdict
from lossquiz.accounts.models import User
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.grading.scoring import Score, Work, score
from lossquiz.assessment.grading.services import versions_left
from lossquiz.assessment.problemsets import history
from lossquiz.assessment.problemsets.access import assignment_of, lock, problem_set_for, require_open
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet, Purpose, Question
from lossquiz.assessment.problemsets.policy import Kind
from lossquiz.assessment.problemsets.terms import Terms
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.filters import when
from lossquiz.courses.models import Membership, Role


class Offer(NamedTuple):
    days: int  # the fewest that help
    number: int  # of the last of them, on this set
    due_at: datetime


def spend_late_day(user: User, id: int, number: int) -> Assignment:
    """Takes late days on this set up to the `number`th, so that a repeated request takes no more."""
    problem_set, member = problem_set_for(user, id, [Role.STUDENT])
    require_open(assignment := assignment_of(problem_set, member))
    problem_set.course.require_current()
    with transaction.atomic():
        # Two sets must not spend the same day, and this one's last closing time may move. The locks are taken in the
        # order in which a change to the member takes them, or the two would deadlock.
        get_object_or_404(Membership.objects.select_for_update(no_key=True), pk=member.pk)
        problem_set = get_object_or_404(ProblemSet.objects.select_for_update(no_key=True), pk=id)
        lock([assignment.pk])
        assignment = assignment_of(problem_set, member)
        if number > assignment.late_days:
            offer = offer_for(assignment)
            if number != offer.number:
                raise Refusal(f"The next late day that helps here is number {offer.number}, so none was spent.", 409)
            assignment.late_days = number
            assignment.save(update_fields=["late_days"])
            took = f"late day {number}" if offer.days == 1 else f"late days {number - offer.days + 1} to {number}"
            due = when(offer.due_at, problem_set.course.time_zone)
            history.record(problem_set, user, f"Took {took}, which moved the due date to {due}.", user.pk)
            follow_terms(problem_set, assignment)
        return assignment


def offer_for(assignment: Assignment) -> Offer:
    """The fewest late days that could raise the score. Refuses, with the reason, if none could."""
    problem_set, terms, left = assignment.problem_set, assignment.terms_for(), late_days_left(assignment.member)
    if problem_set.kind != Kind.HOMEWORK or terms.due_at is None or terms.is_closed or not left:
        raise Refusal("A late day is for homework that has not closed, while you have one left.", 409)
    if assignment.excused:
        raise Refusal("You are excused from this, so a late day would not help. None was spent.", 409)
    current = records.for_scoring(assignment.questions.filter(purpose=Purpose.GRADED, retired=""))
    questions = [each for each in current if problem_set.draw or not each.item.dropped]
    is_unissued = len(questions) < problem_set.size
    is_unfinished = is_unissued or any(map(_can_earn, questions, records.shown_scores(questions)))
    works = records.versions_of(questions) if terms.is_late else []
    at_most = _at_most(works, terms)
    for days in range(1, left + 1):
        number = assignment.late_days + days
        moved = problem_set.terms(assignment.circumstances._replace(late_days=number))
        gives_time = not moved.is_late or moved.late_credit == 100
        if moved.due_at and ((is_unfinished and gives_time) or _at_most(works, moved) > at_most):
            return Offer(days, number, moved.due_at)
        if not moved.is_late:
            raise Refusal("You have nothing left to earn here, so a late day would not help. None was spent.", 409)
    raise Refusal("With all your late days the due date would still have passed, so none was spent.", 409)


def late_days_left(member: Membership) -> int:
    allowed = member.course.late_days
    return allowed and max(allowed - member.assignments.aggregate(spent=Sum("late_days", default=0))["spent"], 0)


def _can_earn(question: Question, shown: Score) -> bool:
    if not question.item.worth or shown.credit >= 1 or shown.is_overridden:
        return False
    has_attempts = not (shown.out_of_attempts or hasattr(question, "reveal"))
    return has_attempts or shown.waiting or versions_left(question, shown) > 0


def _at_most(questions: Sequence[Sequence[Work]], terms: Terms) -> Fraction:
    """The points for the answers so far under these terms, if each whose verdict the student does not know is right."""
    latest = (records.latest_version([_hopeful(work, terms) for work in versions]) for versions in questions)
    return sum((score(work).credit * work.worth for work in latest), Fraction())


def _hopeful(work: Work, terms: Terms) -> Work:
    known = work.without_verdicts() if work.terms.withholds_verdicts else work
    answers = [
        replace(answer, marking=Marking(Verdict.CORRECT))
        if answer.verdict in (None, Verdict.WITHHELD, Verdict.UNMARKED)
        else answer
        for answer in known.answers
    ]
    return replace(known, answers=answers, terms=terms, worth=work.worth)
