"""Instructors offer a published question to their colleagues on the site, who look at it and take a copy."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from exercises.families.search import matching
from exercises.questions.model import Question
from lossquiz.accounts.models import User
from lossquiz.authoring import records, services, shelf
from lossquiz.authoring.access import question_for, shared_with
from lossquiz.authoring.models import OwnQuestion
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS


@dataclass(frozen=True)
class Offer:
    id: int
    title: str
    course: str
    author: str


def set_shared(user: User, id: int, is_shared: bool) -> OwnQuestion:
    question, _ = question_for(user, id)
    if is_shared and not question.revisions.exists():
        raise Refusal("Publish this question before you share it.", 409)
    OwnQuestion.objects.filter(pk=id).update(is_shared=is_shared)
    return services.questions_of(user, question.course_id).get(pk=id)


def offers(user: User, course_id: int, search: str = "") -> list[Offer]:
    """What other courses share, newest first. Only what is published is read, never a draft."""
    revisions = records.latest_revisions().filter(question__in=_offered(user, course_id)).order_by("-pk")
    wording = (f"definition__{name}" for name in ("title", "text", "setting", "loss"))
    described = {}
    for id, *row in revisions.values_list("question_id", "question__course__title", "author__name", *wording):
        course, author, title, *rest = ("" if each is None else str(each) for each in row)
        described[Offer(id, title, course, author)] = title, " ".join([course, author, *rest])
    return matching(search, described, described.__getitem__)


def sample(user: User, course_id: int, id: int, seed: int) -> tuple[str, Question]:
    """A shared question's title, and one version with its keys."""
    family = shelf.family(get_object_or_404(_offered(user, course_id), pk=id).family)
    assert family is not None  # only a published question can be shared
    return family.title, family.generate(seed, notation=membership(user, course_id).course.full_notation)


@transaction.atomic
def take_copy(user: User, course_id: int, id: int) -> OwnQuestion:
    copy = shelf.copied(get_object_or_404(_offered(user, course_id), pk=id), course_id)
    return services.questions_of(user, course_id).get(pk=copy.pk)


def _offered(user: User, course_id: int) -> QuerySet[OwnQuestion]:
    membership(user, course_id, INSTRUCTORS)
    return shared_with(user, course_id).exclude(course_id=course_id)
