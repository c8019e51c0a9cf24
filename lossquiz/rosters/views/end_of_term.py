"""Archiving and deleting a course, and the administrator's handing one over."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.accounts.searching import matching_ids
from lossquiz.core.ui.errors import notice, refusal_as_message
from lossquiz.core.ui.forms import form_page, page_of, posted, refusal_on
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Role
from lossquiz.rosters import end_of_term, handing_over
from lossquiz.rosters.forms import HandOverForm

PAGE_SIZE = 100


@require_POST
def archive(request: Request, id: int) -> HttpResponse:
    with refusal_as_message(request):
        end_of_term.archive(request.user, id, archived="restore" not in request.POST)
    return redirect("course_settings", id)


def delete(request: Request, id: int) -> HttpResponse:
    course = membership(request.user, id, INSTRUCTORS).course
    if request.method == "POST":
        with refusal_as_message(request):
            end_of_term.delete(request.user, id, request.POST.get("confirm", ""))
            return notice(request, "The course is deleted", "Nobody can open it now, and its data is being erased.")
    students = course.memberships.filter(role=Role.STUDENT).count()
    return render(request, "rosters/delete_course.html", {"course": course, "students": students})


def all_courses(request: Request) -> HttpResponse:
    courses, search = handing_over.all_courses(request.user), request.GET.get("search", "").strip()
    page = page_of(request, matching_ids(courses, ["title"], search), PAGE_SIZE)
    context = {"page": page, "courses": courses.filter(pk__in=page.object_list), "search": search}
    return render(request, "rosters/all_courses.html", context)


def hand_over(request: Request, id: int) -> HttpResponse:
    course, form = get_object_or_404(handing_over.all_courses(request.user), pk=id), HandOverForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "username"):
            member = handing_over.hand_over(request.user, id, **form.cleaned_data)
            messages.success(request, f"{member.user.name} is now an instructor of {course.title}.")
            return redirect("all_courses")
    intro = "They get its problem sets, people and grades. It stays as it is for its students."
    return form_page(request, form, f"Hand over {course.title}", "Hand it over", intro=intro)
