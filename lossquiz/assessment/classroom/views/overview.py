"""What is due: across courses, and in one course."""

from django.http import HttpResponse
from django.shortcuts import render

from lossquiz.accounts.request import Request
from lossquiz.assessment.classroom.coursework import tasks_of
from lossquiz.assessment.problemsets.terms import NEVER
from lossquiz.courses.access import membership
from lossquiz.courses.services import memberships_of


def home(request: Request) -> HttpResponse:
    places = list(memberships_of(request.user))
    members, archived = ([each for each in places if each.course.is_archived == is_so] for is_so in (False, True))
    studies = [member for member in members if not member.is_staff]
    tasks = tasks_of(studies)
    to_do = sorted((task for task in tasks if task.is_to_do), key=lambda task: task.grade.terms.due_at or NEVER)
    context = {"members": members, "archived": archived, "tasks": tasks, "to_do": to_do, "studies": studies}
    return render(request, "classroom/home.html", context)


def course(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id)
    return render(
        request, "classroom/course.html", {"member": member, "members": [member], "tasks": tasks_of([member])}
    )
