from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from lossquiz.accounts.request import Request
from lossquiz.assessment.building.confirming import moves_scores
from lossquiz.assessment.building.course_settings import update_course
from lossquiz.core.ui.forms import posted
from lossquiz.courses.access import membership
from lossquiz.courses.forms import CourseForm
from lossquiz.courses.models import INSTRUCTORS


@moves_scores
def course_settings(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id, INSTRUCTORS)
    form = CourseForm(posted(request), initial=vars(member.course))
    if form.is_valid():
        update_course(request.user, id, **form.changes())
        messages.success(request, "The course is saved.")
        return redirect("course", id)
    return render(request, "building/course_settings.html", {"member": member, "form": form})
