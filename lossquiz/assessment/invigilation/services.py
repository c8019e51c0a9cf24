"""What an invigilator does: add minutes, and make announcements. Assistants may too."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.template.defaultfilters import pluralize
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.access import stated
from lossquiz.assessment.corrections.extensions import MOST
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.invigilation.room import Seat, State, exam_for, seats
from lossquiz.assessment.problemsets import exam_ends
from lossquiz.assessment.problemsets.access import lock_class
from lossquiz.assessment.problemsets.models import Assignment, Event, ProblemSet
from lossquiz.core.refusal import Refusal

MOST_MINUTES, MOST_ANNOUNCEMENTS, LONGEST_ANNOUNCEMENT = 600, 50, 500


def add_minutes(user: User, id: int, minutes: int, student_id: int | None = None, sitting: str = "") -> int:
    """Gives more time to one student, or to all who are sitting the exam now. Says how many got it."""
    with _locked(user, id) as exam:
        if not 1 <= minutes <= MOST_MINUTES:
            raise Refusal(f"Add from 1 to {MOST_MINUTES} minutes.")
        lock_class(exam)
        chosen = _running(seats(exam, sitting)) if student_id is None else [_named(seats(exam), student_id)]
        exam_ends.fix_ends(chosen)
        for assignment in chosen:
            assignment.extra_minutes += minutes
            if assignment.extra_minutes > MOST["extra_minutes"]:
                raise Refusal(f"A student can have at most {MOST['extra_minutes']:,} extra minutes.")
            if not exam_ends.resume(assignment):
                raise Refusal("Their time would still be over. Add enough to reach past now.", 409)
        Assignment.objects.bulk_update(chosen, ["extra_minutes", "ended_at"], batch_size=100)
        text = f"Added {minutes} minute{pluralize(minutes)} during the exam."
        Event.objects.bulk_create(
            Event(problem_set=exam, by=user, student_id=each.member.user_id, text=text) for each in chosen
        )
        follow_terms(exam, chosen[0] if len(chosen) == 1 else None)
        return len(chosen)


def announce(user: User, id: int, text: str) -> None:
    """Shows the text on every open page of the exam."""
    with _locked(user, id) as exam:
        text, now = stated(text, "message"), timezone.now()
        if len(text) > LONGEST_ANNOUNCEMENT or len(exam.announcements) >= MOST_ANNOUNCEMENTS:
            most = f"{MOST_ANNOUNCEMENTS} announcements, each of at most {LONGEST_ANNOUNCEMENT} characters"
            raise Refusal(f"An exam takes at most {most}.")
        exam.announcements.append({"at": now.isoformat(), "text": text})
        exam.save(update_fields=["announcements"])


@contextmanager
def _locked(user: User, id: int) -> Iterator[ProblemSet]:
    exam_for(user, id)
    with transaction.atomic():
        yield get_object_or_404(ProblemSet.objects.select_for_update(no_key=True), pk=id)


def _running(room: list[Seat]) -> list[Assignment]:
    if running := [seat.assignment for seat in room if seat.state == State.SITTING]:
        return running
    raise Refusal("Nobody is sitting the exam now, so nobody got more time.", 409)


def _named(room: list[Seat], student_id: int) -> Assignment:
    seat = next((each for each in room if each.assignment.member.user_id == student_id), None)
    if seat is None:
        raise Refusal("No such student is given this exam.")
    if not seat.can_have_minutes:
        raise Refusal("Minutes are for a student who has begun and not handed in.", 409)
    return seat.assignment
