"""A student's own deadlines and clock."""

from datetime import datetime
from typing import Any

from ninja import Schema

from lossquiz.accounts.request import Request
from lossquiz.api.routing import Router
from lossquiz.api.schemas import Text, showing
from lossquiz.assessment.grading import exams, late_days
from lossquiz.assessment.grading.totals import grades
from lossquiz.assessment.problemsets.access import assignment_of, problem_set_for
from lossquiz.assessment.problemsets.conditions import code_for
from lossquiz.assessment.problemsets.models import Assignment

router = Router(__name__, tags=["sitting"])


@showing(Assignment, "opens_at due_at started_at handed_in_at excused late_days")
class OwnTermsOut(Schema):
    closes_at: datetime | None
    attempts: int | None
    needs_code: bool
    late_days_left: int
    points: float | None  # none until something is graded, and while verdicts are withheld


class StartIn(Schema):
    access_code: Text = ""


@router.get("/problem-sets/{id:id}/me", response=OwnTermsOut)
def get_own_terms(request: Request, id: int) -> dict[str, Any]:
    problem_set, member = problem_set_for(request.user, id)
    grade = grades([problem_set], [member])[member.user_id, id]
    own: dict[str, Any] = {
        "points": None if grade.withheld else grade.points,
        "late_days_left": late_days.late_days_left(member),
    }
    assignment = assignment_of(problem_set, member)
    own["needs_code"] = bool(code_for(assignment))
    return vars(assignment) | vars(grade.terms) | own


@router.post("/problem-sets/{id:id}/start", response=OwnTermsOut)
def start_exam(request: Request, id: int, body: StartIn | None = None) -> dict[str, Any]:
    exams.start(request.user, id, body.access_code if body else "")
    return get_own_terms(request, id)


@router.post("/problem-sets/{id:id}/hand-in", response=OwnTermsOut)
def hand_in(request: Request, id: int) -> dict[str, Any]:
    exams.hand_in(request.user, id)
    return get_own_terms(request, id)


@router.post("/problem-sets/{id:id}/late-days/{id:number}", response=OwnTermsOut)
def take_late_day(request: Request, id: int, number: int) -> dict[str, Any]:
    late_days.spend_late_day(request.user, id, number)
    return get_own_terms(request, id)
