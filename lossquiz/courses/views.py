from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.forms import SignUpForm
from lossquiz.accounts.models import User
from lossquiz.accounts.request import Request
from lossquiz.accounts.views.administration import link_page
from lossquiz.accounts.views.signing_in import sign_in
from lossquiz.accounts.visitors import limit_rate
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import notice, refusal_as_message, refused
from lossquiz.core.ui.forms import form_page, moves_scores, posted
from lossquiz.courses import services
from lossquiz.courses.access import membership
from lossquiz.courses.forms import CourseForm, MemberForm
from lossquiz.courses.models import INSTRUCTORS, Course, Role
from lossquiz.courses.searching import matching, sections
from lossquiz.courses.student_passwords import student_reset_link

PAGE_SIZE = 100
DONE = {"drop": "dropped, and their work is kept", "restore": "back in the course"}


def new_course(request: Request) -> HttpResponse:
    services.require_teacher(request.user)
    form = CourseForm(posted(request))
    form.fields["time_zone"].widget.attrs["data-local-time-zone"] = not form.is_bound
    if form.is_valid():
        return redirect("course", services.create_course(request.user, **form.cleaned_data).pk)
    return form_page(request, form, "New course", "Create course")


@moves_scores
def course_settings(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id, INSTRUCTORS)
    form = CourseForm(posted(request), initial=vars(member.course))
    if form.is_valid():
        services.update_course(request.user, id, **form.changes())
        messages.success(request, "The course is saved.")
        return redirect("course", id)
    return render(request, "courses/settings.html", {"member": member, "form": form})


def people(request: Request, id: int) -> HttpResponse:
    dropped = "dropped" in request.GET
    found = matching(services.members(request.user, id, dropped=dropped), **filters(request))
    staff_first = found.order_by(Case(When(role=Role.STUDENT, then=1), default=0), *found.query.order_by)
    context = {
        "member": membership(request.user, id),
        "page": Paginator(staff_first, PAGE_SIZE).get_page(request.GET.get("page")),
        "sections": sections(id),
        "dropped": dropped,
        "dropped_count": services.members(request.user, id, dropped=True).count(),
        "public_url": settings.PUBLIC_URL,
    }
    return render(request, "courses/people.html", context)


def filters(request: HttpRequest) -> dict[str, str]:
    """What `courses/filters.html` sent."""
    return {name: request.GET.get(name, "") for name in ("search", "section")}


@moves_scores
def person(request: Request, id: int, member_id: int) -> HttpResponse:
    other, action = services.managed_member(request.user, id, member_id), request.POST.get("action")
    form = MemberForm(None if action else posted(request), initial=vars(other))
    with refusal_as_message(request):
        if action == "reset":
            return link_page(request, *student_reset_link(request.user, id, member_id))
        if action in DONE or form.is_valid():
            changes = {"dropped": action == "drop"} if action else form.changes()
            other = services.update_member(request.user, id, member_id, **changes)
            messages.success(request, f"{other.user.name} is {DONE.get(action or '', 'saved')}.")
            return redirect("home") if other.user == request.user else redirect("people", id)
    context = {"member": membership(request.user, id), "other": other, "form": form}
    return render(request, "courses/person.html", context)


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
    try:
        if form and form.is_valid():
            limit_rate(request, "new accounts", person=60, address_of_visitors=1200)
            with transaction.atomic():
                user = form.save()
                services.join(user, course)
            sign_in(request, user)
        elif user and request.method == "POST":
            services.join(user, course)
        else:
            return render(request, "courses/join.html", {"course": course, "form": form})
    except Refusal as refusal:
        return refused(request, refusal)
    return redirect("course", course.pk)
