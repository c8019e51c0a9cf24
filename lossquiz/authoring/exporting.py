"""A course's questions and problem sets, written in the text format."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from exercises.authoring.definitions import Definition, images_in, read_definition
from exercises.authoring.text.writing import write_document
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.authoring import images, problem_sets, records
from lossquiz.authoring.access import question_for
from lossquiz.authoring.models import FAMILY_PREFIX, Revision
from lossquiz.courses.access import membership
from lossquiz.courses.files import download
from lossquiz.courses.models import INSTRUCTORS


def of_course(user: User, id: int) -> HttpResponse:
    course = membership(user, id, INSTRUCTORS).course
    sets = list(course.problem_sets.prefetch_related("items"))
    return _file(course.title, _text(id, records.in_force(id), sets))


def of_problem_set(user: User, id: int) -> HttpResponse:
    """A problem set as a text file, with the own questions that it uses."""
    problem_set, _ = problem_set_for(user, id, INSTRUCTORS)
    used = problem_set.items.filter(family__startswith=FAMILY_PREFIX).values_list("family", flat=True)
    ids = [int(family.removeprefix(FAMILY_PREFIX)) for family in used]
    revisions = records.in_force(problem_set.course_id).filter(question_id__in=ids)
    return _file(problem_set.title, _text(problem_set.course_id, revisions, [problem_set]))


def of_revision(user: User, id: int, number: int) -> HttpResponse:
    question, _ = question_for(user, id)
    definition = read_definition(get_object_or_404(question.revisions, number=number).definition)
    return _file(question.name, _with_images(question.course_id, {question.name: definition}))


def _text(course_id: int, revisions: QuerySet[Revision], sets: Sequence[ProblemSet]) -> str:
    rows = revisions.values_list("question_id", "question__name", "definition")
    names = {f"{FAMILY_PREFIX}{id}": name for id, name, _ in rows}
    written = [problem_sets.fields_of(problem_set, names) for problem_set in sets]
    warnings = [
        f"# Not in this file: the corrections to question {item.position} of problem set {number}.\n"
        for number, problem_set in enumerate(sets, start=1)
        for item in problem_set.items.all()
        if item.corrections or item.dropped
    ]
    questions = {name: read_definition(fields) for _, name, fields in rows}
    return "".join(warnings) + _with_images(course_id, questions, written)


def _with_images(course_id: int, questions: Mapping[str, Definition], sets: Sequence[Mapping[str, Any]] = ()) -> str:
    names = (name for definition in questions.values() for name in images_in(definition))
    return write_document(questions, sets, images.contents(course_id, names))


def _file(title: str, text: str) -> HttpResponse:
    return download(text, "application/toml; charset=utf-8", title, "toml")
