from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from lossquiz.accounts.request import Request
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import form_page, posted
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS
from lossquiz.courses.services import require_teacher
from lossquiz.rosters.forms import CopyForm
from lossquiz.rosters.new_term import copy_course, first_day

INTRO = "The copy has the settings, weights and material, with each problem set as a draft. It has no students."


def copy(request: Request, id: int) -> HttpResponse:
    source = membership(request.user, id, INSTRUCTORS).course
    require_teacher(request.user)
    form = CopyForm(first_day(source), posted(request), initial={"title": source.title})
    if form.is_valid():
        with refusal_as_message(request):
            course = copy_course(request.user, id, form.cleaned_data["title"], form.days)
            messages.success(request, "This is the copy. Check each problem set's dates, and publish it.")
            return redirect("course", course.pk)
    return form_page(request, form, "Copy to a new term", "Copy the course", intro=INTRO)
