"""Adds questions and revisions to a course. Callers check rights, and hold a transaction."""

from itertools import count

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.text import slugify

from exercises.authoring.definitions import Definition, fields_of
from exercises.authoring.selftest import Report
from lossquiz.authoring.drafts import Draft, draft_of
from lossquiz.authoring.models import OwnQuestion, Revision, new_lineage
from lossquiz.authoring.uploads import Column
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import Course

MOST_QUESTIONS = 200  # in a course


def lock(course_id: int) -> None:
    """Locks the course, so that names and the numbers of revisions are handed out one at a time."""
    Course.objects.select_for_update(no_key=True).get(pk=course_id)


def in_force(course_id: int) -> QuerySet[Revision]:
    return latest_revisions().filter(question__course_id=course_id)


def latest_revisions() -> QuerySet[Revision]:
    latest = Revision.objects.filter(question=OuterRef("question")).values("number")[:1]
    return Revision.objects.filter(number=Subquery(latest)).order_by("question_id")


def title_in_force(question: OwnQuestion) -> str:
    return question.revisions.values_list("definition__title", flat=True).first() or question.title


def add_question(course_id: int, draft: Draft, columns: list[Column], name: str = "", lineage: str = "") -> OwnQuestion:
    lock(course_id)
    taken = set(OwnQuestion.objects.filter(course_id=course_id).values_list("name", flat=True))
    if len(taken) >= MOST_QUESTIONS:
        raise Refusal(f"A course holds at most {MOST_QUESTIONS} questions of its own.")
    name = name or free_name(draft["title"], taken)
    if name in taken:
        name = free_name(name, taken)
    return OwnQuestion.objects.create(
        course_id=course_id, name=name, draft=draft, columns=columns, lineage=lineage or new_lineage()
    )


def free_name(title: str, taken: set[str]) -> str:
    stem = slugify(title.replace("_", " "))[:50] or "question"
    return next(name for number in count(1) if (name := stem if number == 1 else f"{stem}-{number}") not in taken)


def add_revision(question: OwnQuestion, definition: Definition, report: Report, author_id: int | None) -> Revision:
    last = question.revisions.values_list("number", flat=True).first() or 0
    return question.revisions.create(
        number=last + 1,
        definition=fields_of(definition),
        working=report["working"],
        new_keys=report["new_keys"],
        new_questions=report["new_questions"],
        author_id=author_id,
    )


def replace_draft(question: OwnQuestion, definition: Definition, *, is_edited: bool) -> None:
    question.draft, question.columns = draft_of(definition, question.columns)
    question.is_edited, question.saves, question.editor = is_edited, question.saves + 1, ""
    question.save()
