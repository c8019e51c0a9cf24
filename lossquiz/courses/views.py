from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.forms import SignUpForm
from lossquiz.accounts.models import User
from lossquiz.accounts.request import Request
from lossquiz.accounts.views.administration import link_page
from lossquiz.accounts.views.signing_in import sign_in
from lossquiz.courses import services
from lossquiz.courses.access import membership
from lossquiz.courses.forms import CourseForm, RoleForm
from lossquiz.courses.models import INSTRUCTORS, STAFF, Course, Role
from lossquiz.courses.student_passwords import student_reset_link
from lossquiz.refusal import Refusal
from lossquiz.ui.errors import notice
from lossquiz.ui.forms import form_page, posted


def new_course(request: Request) -> HttpResponse:
    services.require_teacher(request.user)
    form = CourseForm(posted(request))
    form.fields["time_zone"].widget.attrs["data-local-time-zone"] = not form.is_bound
    if form.is_valid():
        return redirect("course", services.create_course(request.user, **form.cleaned_data).pk)
    return form_page(request, form, "New course", "Create course")


def course_settings(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id, INSTRUCTORS)
    form = CourseForm(posted(request), initial=vars(member.course))
    if form.is_valid():
        services.update_course(request.user, id, **form.cleaned_data)
        messages.success(request, "The course is saved.")
        return redirect("course", id)
    return render(request, "courses/settings.html", {"member": member, "form": form})


def people(request: Request, id: int) -> HttpResponse:
    member, members = membership(request.user, id, STAFF), list(services.members(request.user, id))
    context = {
        "member": member,
        "members": sorted(members, key=lambda each: Role.values.index(each.role)),
        "public_url": settings.PUBLIC_URL,
    }
    return render(request, "courses/people.html", context)


def person(request: Request, id: int, member_id: int) -> HttpResponse:
    member = membership(request.user, id, INSTRUCTORS)
    other = get_object_or_404(services.members(request.user, id), pk=member_id)
    form, action = RoleForm(posted(request), initial={"role": other.role}), request.POST.get("action")
    try:
        if action == "reset":
            return link_page(request, *student_reset_link(request.user, id, member_id))
        if form.is_valid():
            role = None if action == "remove" else Role(form.cleaned_data["role"])
            services.change_role(request.user, id, member_id, role)
            messages.success(
                request, f"{other.user.name} {f'is now: {role.label}' if role else 'has left the course'}."
            )
            return redirect("home") if other == member else redirect("people", id)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return render(request, "courses/person.html", {"member": member, "other": other, "form": form})


@require_POST
def join_link(request: Request, id: int) -> HttpResponse:
    services.replace_join_link(request.user, id, enabled=request.POST.get("action") == "new")
    messages.success(request, "Any earlier link no longer works.")
    return redirect("people", id)


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    course = Course.objects.filter(join_code=code).first()
    if course is None:
        return notice(request, "This link no longer works", "Ask your instructor for the course's current link.", 404)
    user = request.user if isinstance(request.user, User) else None
    form = None if user else SignUpForm(posted(request))
    if form and form.is_valid():
        with transaction.atomic():
            user = form.save()
            services.join(user, course)
        sign_in(request, user)
    elif user and request.method == "POST":
        services.join(user, course)
    else:
        return render(request, "courses/join.html", {"course": course, "form": form})
    return redirect("course", course.pk)
