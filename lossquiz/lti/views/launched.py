"""The pages that exist only inside a visit from an LMS."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from exercises.ready_sets import ready_sets
from lossquiz.accounts.request import Request
from lossquiz.assessment.problemsets.access import assignment_of
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.filters import when
from lossquiz.core.ui.forms import form_page, posted, refusal_on
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS
from lossquiz.lti import contexts, deep_linking, pages
from lossquiz.lti.forms import TieForm
from lossquiz.lti.models import Standing, Visit

SWITCHED = (
    "You are staff here, and your LMS has sent you as a student, so you are a test student and get no grade. "
    "If you really are a student now, ask an instructor to change your role here first."
)


def start(request: Request) -> HttpResponse:
    visit = _visit(request)
    member, link = membership(request.user, visit.context.course_id), visit.link
    if link is None or (member.is_instructor and not link.is_chosen):
        return redirect("lms_choose")
    standings = {each.standing for each in member.lms_people.all()} if member.is_test else set()
    if Standing.STAND_IN in standings:
        messages.info(request, SWITCHED)
    if link.page:
        return redirect(link.page_address)
    problem_set = link.problem_set
    if problem_set is None:
        messages.info(request, "Your instructor has not yet chosen what this link opens.")
    elif member.is_instructor:
        return redirect("lms_link", member.course_id, link.pk)
    elif problem_set.is_exam and Standing.GUEST in standings and not member.is_staff:
        messages.info(request, "An exam is for the course's students, and your LMS does not list you as one.")
    elif member.is_staff:
        return redirect("problem_set", problem_set.pk)
    elif not problem_set.published_at:
        messages.info(request, "Your instructor has not published this problem set yet.")
    elif (terms := assignment_of(problem_set, member).terms_for()).is_open:
        return redirect("problem_set", problem_set.pk)
    elif terms.is_given and terms.opens_at:
        messages.info(request, f"“{problem_set.title}” opens {when(terms.opens_at, member.course.time_zone)}.")
    else:
        messages.info(request, f"“{problem_set.title}” is for other students.")
    return redirect("course", member.course_id)


def choose(request: Request) -> HttpResponse:
    visit = _visit(request)
    member = deep_linking.chooser(visit)
    if request.method == "POST":
        with refusal_as_message(request):
            return _answer(request, visit)
    context = {
        "member": member,
        "visit": visit,
        "kind": "checkbox" if visit.picking and visit.picking["accept_multiple"] else "radio",
        "problem_sets": deep_linking.on_offer(member),
        "outsiders": deep_linking.outsiders(member.course_id),
        "ready_sets": ready_sets().values(),
        "pages": pages.linkable(member.course_id),
        "chosen": request.POST.getlist("choice"),
    }
    return render(request, "lti/choose.html", context)


def _answer(request: Request, visit: Visit) -> HttpResponse:
    is_cancelled, publish = "cancel" in request.POST, "publish" in request.POST
    names = [] if is_cancelled else request.POST.getlist("choice")
    if not names and (visit.link or not is_cancelled):
        raise Refusal("Choose something first.")
    if visit.link:
        deep_linking.choose(visit, visit.link, names[0], publish=publish)
        messages.success(request, "This is what the link opens from now on.")
        return redirect("lms_start")
    context = {"token": deep_linking.reply(visit, names, publish=publish), "url": visit.picking["deep_link_return_url"]}
    response = render(request, "lti/return.html", context)
    response._csp_replace = {"form-action": None}  # type: ignore[attr-defined]  # the LMS may redirect it anywhere
    return response


def tie(request: Request) -> HttpResponse:
    visit, form = _visit(request), TieForm(posted(request))
    membership(request.user, visit.context.course_id, INSTRUCTORS)
    if form.is_valid():
        with refusal_on(form, "code"):
            course = contexts.tie(visit, form.cleaned_data["code"])
            confirm = "Students who are here already must be confirmed on the LMS tab before its links let them in."
            messages.success(request, f"This LMS course now opens “{course.title}”. {confirm}")
            return redirect("lms_start")
    intro = "Sign in to LossQuiz in another window, open your course's LMS tab, and copy the code from there."
    return form_page(request, form, "Use a course that you already have", "Use that course", intro=intro)


def _visit(request: Request) -> Visit:
    visit: Visit | None = getattr(request, "visit", None)
    if visit is None:
        raise Http404
    return visit
