"""The plain statements give what the ORM gives. `system/test_deployments.py` runs them on PostgreSQL too."""

from decimal import Decimal

from django.utils import timezone

from lossquiz.assessment.grading.access import in_full, own_question
from lossquiz.assessment.grading.models import Draft
from lossquiz.assessment.problemsets.models import Question
from lossquiz.core import sql

PATHS = "", "item", "item.problem_set", "item.problem_set.course", "assignment", "assignment.member", "dataset", "draft"


def described(question):
    found = {}
    for path in PATHS:
        row = question
        for name in filter(None, path.split(".")):
            row = getattr(row, name)
        found[path] = {field.name: repr(getattr(row, field.attname)) for field in row._meta.concrete_fields}
    return found, hasattr(question, "reveal"), hasattr(question, "hints_taken")


def test_a_question_is_read_in_one_query_as_the_orm_reads_it(student, homework, question, django_assert_num_queries):
    student.api(f"/questions/{question.pk}/draft", {"answers": {"slope": "50% é"}}, "PUT")
    homework.due_at, student.member.time_factor = timezone.now(), Decimal("1.1")
    homework.save(), student.member.save()
    with django_assert_num_queries(1):
        plain = described(own_question(student.user, question.pk))
    assert plain == described(in_full(Question.objects.all()).get(pk=question.pk))


def test_an_upsert_replaces_every_field_and_an_empty_list_matches_nothing(question):
    for text in "1", "2":
        sql.upsert_all([draft := Draft(question=question, answers={"slope": text}, saved_at=timezone.now())])
    drafts = sql.Values(Draft, "answers saved_at", "question_id IN %s")
    assert (drafts([question.pk, 0]), drafts([])) == ([[{"slope": "2"}, draft.saved_at]], [])
