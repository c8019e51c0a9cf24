"""What is held about one person, as they may see it now. Staff get the same, since they will pass it on."""

from base64 import b64encode
from collections import defaultdict
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.access import in_full
from lossquiz.assessment.grading.models import Draft
from lossquiz.assessment.grading.records import shown_score
from lossquiz.assessment.grading.rubric_marks import items_of
from lossquiz.assessment.grading.totals import Grade, grades
from lossquiz.assessment.problemsets.conditions import is_confined
from lossquiz.assessment.problemsets.models import ProblemSet, Question
from lossquiz.core.personal_data import declared_by
from lossquiz.courses.models import Membership
from lossquiz.rosters.belongings import branches, path_between

Record = dict[str, Any]


def personal_data(person: User, course_id: int | None = None) -> Record:
    """Everything held about a person, in one course or in the whole account."""
    within = Q(course_id=course_id) if course_id else Q()
    places = list(Membership.including_dropped.filter(within, user=person))
    published = ProblemSet.objects.filter(course__in=[each.course_id for each in places]).exclude(published_at=None)
    sets = {each.pk: each for each in published.select_related("course").prefetch_related("items")}
    graded = {sets[id]: grade for (_, id), grade in grades(sets.values(), places).items()}
    account = ["username", "name", "email"] + ([] if course_id else ["last_login", "can_teach", "is_admin"])
    return {
        "exported_at": timezone.now(),
        "account": {name: getattr(person, name) for name in account},
        "grades": [_grade(problem_set, grade) for problem_set, grade in graded.items()],
        "work": [_work(question) for question in _worked_on(person, places)],
        "records": _records(person, course_id, [each.pk for each, grade in graded.items() if grade.withheld]),
    }


def _grade(problem_set: ProblemSet, grade: Grade) -> Record:
    return {
        "course": problem_set.course.title,
        "problem_set": problem_set.title,
        "problem_set_id": problem_set.pk,
        "points": None if grade.withheld or grade.points is None else float(grade.points),
        "out_of": float(problem_set.points),
        "excused": grade.excused,
        "withheld": grade.withheld,
    }


def _worked_on(person: User, places: list[Membership]) -> QuerySet[Question]:
    """The questions with an answer or a draft. The others are made before a set opens, and may not have been seen."""
    own = Question.objects.filter(student=person, assignment__member__in=places)
    return in_full(own.exclude(submissions=None, draft=None, attachments=None)).order_by("pk")


def _work(question: Question) -> Record:
    """A question with the student's answers. An exam that they may not read here and now keeps its wording back."""
    question.assignment.problem_set = question.item.problem_set
    is_kept_back = question.assignment.is_barred or is_confined(question.assignment)
    wording = {
        "text": question.text,
        "data": question.dataset.series,
        "parts": {part["id"]: part["prompt"] for part in question.parts},
    }
    return {
        "question_id": question.pk,
        "problem_set_id": question.item.problem_set_id,
        "purpose": question.purpose,
        **(dict.fromkeys(wording) if is_kept_back else wording),
        "draft": Draft.objects.filter(question=question).values_list("answers", flat=True).first(),
        "pages": {
            each.name: f"data:{each.media_type};base64,{b64encode(each.content).decode()}"
            for each in question.attachments.order_by("pk")
        },
        "answers": [
            {
                "part": entry.answer.part,
                "text": entry.answer.text,
                "arrived_at": entry.answer.arrived_at,
                "verdict": entry.feedback and entry.feedback.verdict,
                "message": entry.feedback and entry.feedback.message,
                "rubric": [{"text": text, "points": float(points)} for _, text, points in items_of(entry.feedback)],
                "note": entry.standing.value,
            }
            for entry in shown_score(question).entries
        ],
    }


def _records(person: User, course_id: int | None, withheld: list[int]) -> dict[str, list[Record]]:
    """The person's rows in every other table, except those about a set whose grade is withheld."""
    found: dict[str, dict[Any, Record]] = defaultdict(dict)
    for branch in branches(person, course_id):
        rows, model = branch.rows, branch.rows.model
        names = declared_by(model).exported.split()
        if not names:
            continue
        if path := path_between(model, ProblemSet):
            rows = rows.exclude(**{f"{path}__in": withheld})
        columns = [field.attname for field in model._meta.concrete_fields if field.name in ("id", *names)]
        for record in rows.order_by("pk").values("pk", *columns):
            found[model._meta.label_lower][record.pop("pk")] = record
    return {label: list(records.values()) for label, records in sorted(found.items())}
