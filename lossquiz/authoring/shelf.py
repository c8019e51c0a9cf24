"""Offers each course's published questions to its problem sets, and takes them along when those are copied."""

import re
from functools import lru_cache
from uuid import UUID

from django.db.models import QuerySet

from exercises.authoring.definitions import read_definition
from exercises.authoring.family import Authored, family_of
from exercises.families import Family
from lossquiz.authoring import images, records
from lossquiz.authoring.drafts import draft_of
from lossquiz.authoring.models import FAMILY_PREFIX, OwnQuestion, Revision
from lossquiz.courses.models import Course

_FAMILY = re.compile(rf"{FAMILY_PREFIX}([1-9][0-9]{{0,17}})")


def family(id: str) -> Authored | None:
    """An own question's latest revision. It is looked up each time, so that every process sees a new one."""
    latest = _revisions(id).values_list("pk", "stamp").first()
    return _family(*latest) if latest else None


def families(course_id: int) -> list[Family]:
    return [_family(*revision) for revision in records.in_force(course_id).values_list("pk", "stamp")]


def carried(id: str, course_id: int) -> str | None:
    """The id of the course's own copy, made if need be, so that an edit never reaches another course."""
    if (revision := _revisions(id).first()) is None:
        return None
    source = revision.question
    if source.course_id == course_id:
        return id
    return (_twin(source, course_id) or copied(source, course_id)).family


def _revisions(id: str) -> QuerySet[Revision]:
    found = _FAMILY.fullmatch(id)
    return Revision.objects.filter(question_id=int(found[1])) if found else Revision.objects.none()


@lru_cache(maxsize=2 * records.MOST_QUESTIONS)
def _family(id: int, _stamp: UUID) -> Authored:
    revision = Revision.objects.get(pk=id)
    return family_of(f"{FAMILY_PREFIX}{revision.question_id}", read_definition(revision.definition), revision.working)


def _twin(source: OwnQuestion, course_id: int) -> OwnQuestion | None:
    """An earlier copy that is still the same."""
    ours = source.revisions.first()
    theirs = records.in_force(course_id).filter(question__name__startswith=source.name[:50])
    return next((each.question for each in theirs if ours and each.definition == ours.definition), None)


def copied(source: OwnQuestion, course_id: int) -> OwnQuestion:
    """A new question that stands alone, made of the latest revision, or of the draft if there is none."""
    revision = source.revisions.first()
    draft, columns = draft_of(read_definition(revision.definition)) if revision else (source.draft, source.columns)
    copy = records.add_question(course_id, draft, columns, source.name, source.lineage)
    images.carry(draft, source.course_id, course_id)
    if revision:
        copy.revisions.create(
            number=1, definition=revision.definition, working=revision.working, author_id=revision.author_id
        )
        copy.is_edited = False
        copy.save(update_fields=["is_edited"])
    return copy


def copy_unused_questions(source: Course, course: Course) -> None:
    """Copies a course's own questions, with their drafts. Those that problem sets use are there already."""
    for question in source.own_questions.iterator():
        copy = _twin(question, course.pk) or copied(question, course.pk)
        if not copy.is_edited:
            copy.draft, copy.columns, copy.is_edited = question.draft, question.columns, question.is_edited
            copy.save()
            images.carry(copy.draft, source.pk, course.pk)
