from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from lossquiz.accounts.request import Request
from lossquiz.accounts.views.administration import link_page
from lossquiz.assessment.building.confirming import moves_scores
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import posted
from lossquiz.courses import services
from lossquiz.courses.access import membership
from lossquiz.courses.forms import MemberForm
from lossquiz.courses.student_passwords import student_reset_link
from lossquiz.rosters.enrolment import update_member

DONE = {"drop": "dropped, and their work is kept", "restore": "back in the course"}


@moves_scores
def person(request: Request, id: int, member_id: int) -> HttpResponse:
    other, action = services.managed_member(request.user, id, member_id), request.POST.get("action")
    form = MemberForm(None if action else posted(request), initial=vars(other))
    with refusal_as_message(request):
        if action == "reset":
            return link_page(request, *student_reset_link(request.user, id, member_id))
        if action in DONE or form.is_valid():
            changes = {"dropped": action == "drop"} if action else form.changes()
            other = update_member(request.user, id, member_id, **changes)
            messages.success(request, f"{other.user.name} is {DONE.get(action or '', 'saved')}.")
            return redirect("home") if other.user == request.user else redirect("people", id)
    context = {"member": membership(request.user, id), "other": other, "form": form}
    return render(request, "rosters/person.html", context)
