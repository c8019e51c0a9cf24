"""Signing in through the campus's provider. It is here, since it ends with the person's places on rosters."""

from typing import TypedDict

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from lossquiz.accounts import provider, rules, second_factor
from lossquiz.accounts.forms import ConnectForm
from lossquiz.accounts.models import SignInRules, User
from lossquiz.accounts.provider import Profile
from lossquiz.accounts.views.signing_in import SIGNED_OUT, next_page, onward, sign_in
from lossquiz.accounts.visitors import limit_rate
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import posted, refusal_on
from lossquiz.rosters import identities
from lossquiz.rosters.invitations import accept_as
from lossquiz.rosters.links import invitee

BEGUN, UNDECIDED = "sign_ins_begun", "sign_in_undecided"  # in the session
MOST_BEGUN, SECONDS_TO_DECIDE = 10, 600


class Purpose(TypedDict):
    """Why somebody was sent to the provider."""

    next: str
    invitation: str
    connects: bool


@never_cache
@login_not_required
def begin(request: HttpRequest) -> HttpResponse:
    site = _rules()
    limit_rate(request, "sign-ins", person=60, address_of_visitors=6000)
    invitation = request.GET.get("invitation", "")[:200]
    purpose = Purpose(next=next_page(request), invitation=invitation, connects="connect" in request.GET)
    # The provider may still know whoever last used this browser, who must not get another's account or place.
    afresh = SIGNED_OUT in request.COOKIES or bool(invitation) or purpose["connects"]
    url, state = provider.authorisation(request, site, afresh=afresh)
    request.session[BEGUN] = [(state, purpose), *request.session.get(BEGUN, [])][:MOST_BEGUN]
    return redirect(url)


@never_cache
@login_not_required
def callback(request: HttpRequest) -> HttpResponse:
    begun = dict(request.session.get(BEGUN, []))
    profile = provider.profile_of(request, _rules())
    purpose = begun.get(request.GET["state"], Purpose(next=reverse("home"), invitation="", connects=False))
    if purpose["connects"] or (not identities.known_account(profile) and identities.may_have_account(profile)):
        request.session[UNDECIDED] = signing.dumps([profile, purpose], salt=UNDECIDED)
        return redirect("sso_connect")
    return _finish(request, profile, identities.account_for(profile), purpose)


@never_cache
@login_not_required
def connect(request: HttpRequest) -> HttpResponse:
    """Asks for the password of the account that the person had before, since an address proves nothing about it."""
    try:
        said, purpose = signing.loads(request.session.get(UNDECIDED, ""), salt=UNDECIDED, max_age=SECONDS_TO_DECIDE)
    except signing.BadSignature:
        return redirect("login")
    profile = Profile(*said)
    if "new" in request.POST:
        return _finish(request, profile, identities.account_for(profile), purpose)
    form = ConnectForm(request, posted(request))
    if form.is_valid():
        with refusal_on(form):
            user = form.get_user()
            if user.has_second_factor:
                second_factor.use_code(user, form.cleaned_data["code"])
            identities.connect(profile, user)
            return _finish(request, profile, user, purpose, gave_code=user.has_second_factor)
    context = {"form": form, "profile": profile, "rules": _rules(), "connects": purpose["connects"]}
    return render(request, "rosters/connect.html", context)


def _finish(
    request: HttpRequest, profile: Profile, user: User, purpose: Purpose, *, gave_code: bool = False
) -> HttpResponse:
    request.session.pop(UNDECIDED, None)
    identities.take_places(profile, user)
    if member := invitee(purpose["invitation"]):
        with refusal_as_message(request):
            accept_as(user, member)
    sign_in(request, user)
    if gave_code:
        second_factor.admit(request)
    if purpose["connects"]:
        messages.success(request, f"You can now sign in with {_rules().provider}.")
    response = onward(request, purpose["next"])
    response.delete_cookie(SIGNED_OUT)
    return response


def _rules() -> SignInRules:
    if not (site := rules.stored()).issuer:
        raise Http404
    return site
