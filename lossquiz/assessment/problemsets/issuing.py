"""Gives a person their own questions. Workers do it ahead of time, and a page does it for whoever comes first."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet
from django.shortcuts import get_object_or_404

from exercises.kinds import kind_of
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.access import assignment_of, lock, problem_set_for, require_begun
from lossquiz.assessment.problemsets.models import Assignment, Dataset, Item, Key, ProblemSet, Purpose, Question
from lossquiz.assessment.problemsets.sampling import draw, keyed_parts, seed_for
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import STAFF, Membership

MOST_PRACTICE, PRACTICE_DRAWS = 1000, 10
FILL_TRIES = 5


def questions_of(assignment: Assignment) -> QuerySet[Question]:
    """The member's own questions, in order."""
    require_begun(assignment)
    return fill(assignment, assignment.purpose)


def issue(problem_set: ProblemSet, student_id: int, purpose: str) -> QuerySet[Question]:
    member = Membership.including_dropped.get(course_id=problem_set.course_id, user_id=student_id)
    return fill(assignment_of(problem_set, member), purpose)


def fill(assignment: Assignment, purpose: str) -> QuerySet[Question]:
    """Makes whichever questions are missing or retired, and gives the current ones in order."""
    for tries_left in reversed(range(FILL_TRIES)):
        try:
            _store(_missing(assignment, purpose))
            break
        except IntegrityError:  # somebody else made them first, or the set was edited meanwhile
            if not tries_left:
                raise
    return Question.objects.filter(assignment=assignment, purpose=purpose, retired="").order_by("item__position")


def another_like(question: Question, unlike: Key | None = None) -> int:
    """The id of a new practice question from the same family, whose solution does not give `unlike` away."""
    item, assignment = question.item, question.assignment
    practice = Question.objects.filter(item=item, student_id=question.student_id, purpose=Purpose.PRACTICE)
    first = (practice.aggregate(last=Max("number"))["last"] or 0) + 1
    if first > MOST_PRACTICE:
        raise Refusal("You have had all the practice versions of this question.", 429)
    drawn = (draw(item, assignment, Purpose.PRACTICE, number) for number in range(first, first + PRACTICE_DRAWS))
    key = next((key for key in drawn if not (unlike and gives_away(key, unlike))), None)
    if key is None:
        raise Refusal("Other versions have the same answers, so practice opens once you have finished this one.", 409)
    # Nobody would mark a written part.
    key.question.parts = [part for part in key.question.parts if not kind_of(part).is_marked_by_hand]
    with suppress(IntegrityError):  # a double click
        _store([key])
    return get_object_or_404(practice, number=key.question.number).pk


def next_version_repeats(question: Question, shown_ids: Collection[int]) -> bool:
    """Whether the solution to one of the `shown` versions would give away the one that comes after this."""
    following = draw(question.item, question.assignment, question.purpose, question.number + 1)
    return any(
        gives_away(following, key) for key in Key.objects.filter(question__in=shown_ids).select_related("question")
    )


@transaction.atomic
def restart_trial(user: User, id: int) -> None:
    problem_set, member = problem_set_for(user, id, STAFF)
    lock([assignment_of(problem_set, member).pk])
    tried = Question.objects.filter(item__problem_set=problem_set, student=user, purpose=Purpose.TRIAL)
    Dataset.objects.filter(question__in=tried).delete()


def _missing(assignment: Assignment, purpose: str) -> list[Key]:
    problem_set = assignment.problem_set
    issued = Question.objects.filter(assignment=assignment, purpose=purpose).order_by("number")
    latest = {item: (number, retired) for item, number, retired in issued.values_list("item_id", "number", "retired")}
    items = list(problem_set.items.order_by("pk"))
    new = [item for item in items if item.pk not in latest and not item.dropped]
    if problem_set.draw:
        new.sort(key=lambda item: seed_for(item, assignment.pk))
        new = sorted(new[: max(problem_set.draw - len(latest), 0)], key=lambda item: item.pk)
    again = [(item, latest[item.pk][0] + 1) for item in items if item.pk in latest and latest[item.pk][1]]
    return [draw(item, assignment, purpose, number) for item, number in [(item, 0) for item in new] + again]


def gives_away(key: Key, other: Key) -> bool:
    """Whether one key gives the other away, by the same solution or formula. Numbers may agree by chance."""
    own, others = _general_keys(key), _general_keys(other)
    return key.solution == other.solution or any(each and each == others.get(id) for id, each in own.items())


def _general_keys(key: Key) -> dict[str, object]:
    return {id: kind_of(part).general_key for id, part in keyed_parts(key.question, key).items()}


def _store(keys: Sequence[Key]) -> None:
    if keys:
        with transaction.atomic():
            assignment = keys[0].question.assignment
            if not Assignment.objects.select_for_update(no_key=True).filter(pk=assignment.pk, member=assignment.member):
                raise Refusal("This account's work was merged or erased just now. Open the course again.", 409)
            drawn = {key.question.item_id: key.question.item.corrections for key in keys}
            if drawn != dict(Item.objects.filter(pk__in=drawn).values_list("pk", "corrections")):
                raise IntegrityError("These were drawn before a regrade or a removal, which did not reach them.")
            Dataset.objects.bulk_create(key.question.dataset for key in keys)
            Question.objects.bulk_create(key.question for key in keys)
            Key.objects.bulk_create(keys)
