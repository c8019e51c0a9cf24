from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts import rules
from lossquiz.accounts.forms import SignUpForm
from lossquiz.accounts.models import User
from lossquiz.accounts.request import Request
from lossquiz.accounts.views.signing_in import sign_in
from lossquiz.accounts.visitors import limit_rate
from lossquiz.core.ui.errors import notice
from lossquiz.core.ui.forms import form_page, page_of, posted
from lossquiz.core.ui.links import public_url
from lossquiz.courses import services
from lossquiz.courses.access import membership
from lossquiz.courses.forms import CourseForm
from lossquiz.courses.models import Course, Role
from lossquiz.courses.searching import matching, sections

PAGE_SIZE = 100


def new_course(request: Request) -> HttpResponse:
    services.require_teacher(request.user)
    form = CourseForm(posted(request))
    form.fields["time_zone"].widget.attrs["data-local-time-zone"] = not form.is_bound
    if form.is_valid():
        return redirect("course", services.create_course(request.user, **form.cleaned_data).pk)
    return form_page(request, form, "New course", "Create course")


def people(request: Request, id: int) -> HttpResponse:
    dropped = "dropped" in request.GET
    found = matching(services.members(request.user, id, dropped=dropped), **filters(request))
    staff_first = found.order_by(Case(When(role=Role.STUDENT, then=1), default=0), *found.query.order_by)
    member = membership(request.user, id)
    context = {
        "member": member,
        "page": page_of(request, staff_first, PAGE_SIZE),
        "sections": sections(id),
        "dropped": dropped,
        "dropped_count": services.members(request.user, id, dropped=True).count(),
        "joining_link": member.course.join_code and public_url("join", member.course.join_code),
    }
    return render(request, "courses/people.html", context)


def filters(request: HttpRequest) -> dict[str, str]:
    """What `courses/filters.html` sent."""
    return {name: request.GET.get(name, "") for name in ("search", "section")}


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
        rules.require_passwords()
        limit_rate(request, "new accounts", person=60, address_of_visitors=1200)
        with transaction.atomic():
            user = form.save()
            services.join(user, course)
        sign_in(request, user)
    elif user and request.method == "POST":
        services.join(user, course)
    else:
        return render(request, "courses/join.html", {"course": course, "form": form, "rules": rules.stored()})
    return redirect("course", course.pk)
