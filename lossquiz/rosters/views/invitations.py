from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache

from lossquiz.accounts import rules
from lossquiz.accounts.forms import SignInForm
from lossquiz.accounts.models import User
from lossquiz.accounts.request import Request
from lossquiz.accounts.views.signing_in import sign_in
from lossquiz.core.ui.errors import notice, refusal_as_message
from lossquiz.core.ui.forms import page_of, posted
from lossquiz.courses.access import membership
from lossquiz.courses.files import CSV, download
from lossquiz.courses.searching import matching, sections
from lossquiz.courses.views import filters
from lossquiz.rosters import invitations as services
from lossquiz.rosters.forms import AcceptForm
from lossquiz.rosters.links import LIFETIME, invitee, link_for

PAGE_SIZE = 50


@never_cache
def invitations(request: Request, id: int) -> HttpResponse:
    found = matching(services.invitees(request.user, id), **filters(request)).select_related(
        "mailed_invitation", "invitation_job"
    )
    if request.method == "POST":
        with refusal_as_message(request):
            count = services.mail(request.user, id)
            messages.success(request, f"Sending {count} invitation{pluralize(count)}.")
        return redirect("invitations", id)
    page = page_of(request, found, PAGE_SIZE)
    context = {
        "member": membership(request.user, id),
        "page": page,
        "links": [(each, link_for(each, request.user)) for each in page],
        "sections": sections(id),
        "progress": services.progress(request.user, id),
        "sends_email": settings.SENDS_EMAIL,
        "days": LIFETIME.days,
    }
    return render(request, "rosters/invitations.html", context)


def download_links(request: Request, id: int) -> HttpResponse:
    text, course = services.as_csv(request.user, id), membership(request.user, id).course
    return download(text.encode("utf-8-sig"), CSV, f"{course.title} invitations", "csv")


@never_cache
@login_not_required
def accept(request: HttpRequest, token: str) -> HttpResponse:
    if not (member := invitee(token)):
        text = f"It works once, for {LIFETIME.days} days. Sign in if you have used it, or ask for another."
        return notice(request, "This link no longer works", text, 404)
    # Whoever is signed in may be a classmate, so the place goes only to an account whose password is typed here.
    existing = "existing" in request.GET
    form = (
        SignInForm(request, posted(request))
        if existing
        else AcceptForm(posted(request), instance=User.objects.get(pk=member.user_id))
    )
    if not form.is_valid():
        context = {"invitee": member, "form": form, "existing": existing, "rules": rules.stored(), "token": token}
        return render(request, "rosters/accept.html", context)
    rules.require_passwords()
    if isinstance(form, SignInForm):
        user = form.get_user()
        services.accept_as(user, member)
    else:
        with transaction.atomic():
            services.lock_invitee(member)
            user = form.save()
    sign_in(request, user)
    return redirect("course", member.course_id)
