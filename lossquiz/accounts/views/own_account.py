"""A person's own details, password and API tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lossquiz.accounts import rules, second_factor
from lossquiz.accounts.forms import ChangePasswordForm, ProfileForm, TokenForm
from lossquiz.accounts.request import Request
from lossquiz.accounts.tokens import new_token
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.forms import form_page, posted

MOST_TOKENS = 100


@never_cache
def account(request: Request) -> HttpResponse:
    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        if request.user.tokens.count() >= MOST_TOKENS:
            raise Refusal(f"An account may have {MOST_TOKENS} API tokens. Revoke one first.", 429)
        token, secret = new_token(request.user, form.cleaned_data["name"])
        token.save()
        form = TokenForm()
    user, site = request.user, rules.stored()
    context = {
        "form": form,
        "secret": secret,
        "tokens": user.tokens.order_by("pk"),
        "rules": site,
        "identity": user.identities.filter(issuer=site.issuer).first(),
        "offers_second_factor": user.has_second_factor or second_factor.is_staff(user),
    }
    return render(request, "accounts/account.html", context)


@require_POST
def revoke_token(request: Request, id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=id)
    token.delete()
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("account")


def profile(request: Request) -> HttpResponse:
    form = ProfileForm(request)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your details are saved.")
        return redirect("account")
    return form_page(request, form, "Your details", "Save")


def change_password(request: Request) -> HttpResponse:
    form = ChangePasswordForm(request)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    intro = "This signs you out everywhere else, and revokes your API tokens."
    if request.user.identities.exists():
        intro += " If your campus sign-in has another address than this account, you will have to connect it again."
    return form_page(request, form, "Change your password", "Change password", intro=intro)
