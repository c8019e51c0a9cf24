"""Gives a person their own questions. Workers do it ahead of time, and a page does it for whoever comes first."""

import hmac
from collections.abc import Sequence
from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet

from exercises.families import catalogue
from exercises.questions.model import key_of, without_key
from lossquiz.accounts.models import User
from lossquiz.courses.models import STAFF, Membership
from lossquiz.problemsets.access import problem_set_for
from lossquiz.problemsets.models import Dataset, Item, Key, ProblemSet, Purpose, Question
from lossquiz.refusal import Refusal

MOST_PRACTICE = 1000


def purpose_for(member: Membership) -> Purpose:
    return Purpose.TRIAL if member.is_staff else Purpose.GRADED


def questions_of(member: Membership, problem_set: ProblemSet) -> QuerySet[Question]:
    """The member's own questions, in order."""
    if not (member.is_staff or problem_set.is_open):
        raise PermissionDenied("This problem set is not open yet.")
    return issue(problem_set, member.user_id, purpose_for(member))


def issue(problem_set: ProblemSet, student_id: int, purpose: Purpose) -> QuerySet[Question]:
    """Makes whichever of the student's questions are missing, and gives all of them in order."""
    issued = Question.objects.filter(item__problem_set=problem_set, student_id=student_id, purpose=purpose)
    missing = problem_set.items.exclude(pk__in=issued.values("item_id")).order_by("pk")
    try:
        _create(problem_set, list(missing.all()), student_id, purpose)
    except IntegrityError:  # somebody else made them first, or the set was edited meanwhile
        _create(problem_set, list(missing.all()), student_id, purpose)
    return issued.order_by("item__position")


def another_like(question: Question) -> int:
    """The id of a new practice question from the same family."""
    item, student_id = question.item, question.student_id
    practice = Question.objects.filter(item=item, student_id=student_id, purpose=Purpose.PRACTICE)
    number = (practice.aggregate(last=Max("number"))["last"] or 0) + 1
    if number > MOST_PRACTICE:
        raise Refusal(f"You have had all {MOST_PRACTICE} practice versions of this question.", 429)
    with suppress(IntegrityError):  # a double click
        return _create(item.problem_set, [item], student_id, Purpose.PRACTICE, number)[0].pk
    return practice.get(number=number).pk


def restart_trial(user: User, id: int) -> None:
    problem_set, _ = problem_set_for(user, id, STAFF)
    tried = Question.objects.filter(item__problem_set=problem_set, student=user, purpose=Purpose.TRIAL)
    Dataset.objects.filter(question__in=tried).delete()


def _create(
    problem_set: ProblemSet, items: Sequence[Item], student_id: int, purpose: Purpose, number: int = 0
) -> list[Question]:
    keys = []
    for item in items:
        place = f"{item.pk}/{student_id}/{purpose}/{number}"
        seed = int.from_bytes(hmac.digest(problem_set.secret.encode(), place.encode(), "sha256"))
        made = catalogue()[item.family].generate(seed, item.level, item.options, problem_set.course.notation)
        question = Question(
            item=item,
            student_id=student_id,
            purpose=purpose,
            number=number,
            dataset=Dataset(series=made["data"], headings=made["headings"]),
            text=made["text"],
            given=made["given"],
            figures=made["figures"],
            parts=[without_key(part) for part in made["parts"]],
            hint_count=len(made["hints"]),
        )
        parts = {part["id"]: key_of(part) for part in made["parts"]}
        secret = {"hints": made["hints"], "solution": made["solution"], "figures": made["solution_figures"]}
        keys.append(Key(question=question, parts=parts, **secret))
    questions = [key.question for key in keys]
    if questions:
        with transaction.atomic():
            Dataset.objects.bulk_create(question.dataset for question in questions)
            Question.objects.bulk_create(questions)
            Key.objects.bulk_create(keys)
    return questions
