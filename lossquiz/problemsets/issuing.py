"""Gives a person their own questions. Workers do it ahead of time, and a page does it for whoever comes first."""

import hmac
from collections.abc import Sequence
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet

from exercises.questions.model import key_of, without_key
from lossquiz.accounts.models import User
from lossquiz.courses.models import STAFF, Membership
from lossquiz.problemsets import library
from lossquiz.problemsets.access import problem_set_for, require_open
from lossquiz.problemsets.models import Dataset, Item, Key, ProblemSet, Purpose, Question
from lossquiz.refusal import Refusal

MOST_PRACTICE, PRACTICE_DRAWS = 1000, 10


def questions_of(member: Membership, problem_set: ProblemSet) -> QuerySet[Question]:
    """The member's own questions, in order."""
    require_open(problem_set, member)
    return issue(problem_set, member.user_id, Purpose.TRIAL if member.is_staff else Purpose.GRADED)


def issue(problem_set: ProblemSet, student_id: int, purpose: Purpose) -> QuerySet[Question]:
    """Makes whichever of the student's questions are missing, and gives all of them in order."""
    issued = Question.objects.filter(item__problem_set=problem_set, student_id=student_id, purpose=purpose)
    missing = problem_set.items.exclude(pk__in=issued.values("item_id")).order_by("pk")
    try:
        _store([_draw(item, student_id, purpose) for item in missing.all()])
    except IntegrityError:  # somebody else made them first, or the set was edited meanwhile
        _store([_draw(item, student_id, purpose) for item in missing.all()])
    return issued.order_by("item__position")


def another_like(question: Question, unlike: Key | None = None) -> int:
    """The id of a new practice question from the same family, whose solution does not give `unlike` away."""
    item, student_id = question.item, question.student_id
    practice = Question.objects.filter(item=item, student_id=student_id, purpose=Purpose.PRACTICE)
    first = (practice.aggregate(last=Max("number"))["last"] or 0) + 1
    if first > MOST_PRACTICE:
        raise Refusal("You have had all the practice versions of this question.", 429)
    drawn = (_draw(item, student_id, Purpose.PRACTICE, number) for number in range(first, first + PRACTICE_DRAWS))
    key = next((key for key in drawn if not (unlike and _gives_away(key, unlike))), None)
    if key is None:
        raise Refusal("Other versions have the same answers, so practice opens once you have finished this one.", 409)
    with suppress(IntegrityError):  # a double click
        _store([key])
    return practice.get(number=key.question.number).pk


def restart_trial(user: User, id: int) -> None:
    problem_set, _ = problem_set_for(user, id, STAFF)
    tried = Question.objects.filter(item__problem_set=problem_set, student=user, purpose=Purpose.TRIAL)
    Dataset.objects.filter(question__in=tried).delete()


def _gives_away(key: Key, other: Key) -> bool:
    """Numbers may agree by chance. A whole formula that does is the same derivation."""
    formulas = [part["id"] for part in key.question.parts if part["kind"] in ("expression", "equation")]
    same = (key.parts[id]["key"] == other.parts[id]["key"] for id in formulas if id in other.parts)
    return key.solution == other.solution or any(same)


def _draw(item: Item, student_id: int, purpose: Purpose, number: int = 0) -> Key:
    """An unsaved key, with its question and dataset."""
    problem_set, place = item.problem_set, f"{item.pk}/{student_id}/{purpose}/{number}"
    seed = int.from_bytes(hmac.digest(problem_set.secret.encode(), place.encode(), "sha256"))
    made = library.family(item.family).generate(seed, item.level, item.options, problem_set.course.notation)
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
    return Key(
        question=question,
        parts={part["id"]: key_of(part) for part in made["parts"]},
        hints=made["hints"],
        solution=made["solution"],
        figures=made["solution_figures"],
    )


def _store(keys: Sequence[Key]) -> None:
    if keys:
        with transaction.atomic():
            Dataset.objects.bulk_create(key.question.dataset for key in keys)
            Question.objects.bulk_create(key.question for key in keys)
            Key.objects.bulk_create(keys)
