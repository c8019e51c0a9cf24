"""Giving a second factor's code, and setting one up."""

from urllib.parse import urlsplit

import pyotp
import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache

from lossquiz.accounts import rules, second_factor
from lossquiz.accounts.forms import CodeForm, OwnPasswordField
from lossquiz.accounts.models import User
from lossquiz.accounts.request import Request
from lossquiz.accounts.views.signing_in import next_page
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.forms import posted, refusal_on

NEW_SECRET = "new_second_factor"  # in the session, until a code shows that the app has it


@never_cache
@login_not_required
def give_code(request: HttpRequest) -> HttpResponse:
    """The last step of signing in, for somebody who has a second factor or must have one."""
    if not (user := second_factor.held_user(request)):
        onward = next_page(request)
        return redirect(onward) if request.user.is_authenticated else redirect_to_login(onward)
    form = CodeForm(posted(request))
    if not user.has_second_factor:
        return _set_up(request, user, form)
    if form.is_valid():
        with refusal_on(form, "code"):
            second_factor.use_code(user, form.cleaned_data["code"])
            second_factor.admit(request)
            return redirect(next_page(request))
    form.fields["code"].widget.attrs["autofocus"] = True
    return render(request, "accounts/give_code.html", {"form": form, "person": user})


@never_cache
def manage(request: Request) -> HttpResponse:
    user, form = request.user, CodeForm(posted(request))
    if not user.has_second_factor:
        if not second_factor.is_staff(user):
            raise PermissionDenied("A second factor is for staff.")
        if user.has_usable_password() and rules.stored().allows_passwords:
            form.fields["current_password"] = OwnPasswordField(request)
        return _set_up(request, user, form)
    is_required = second_factor.is_required(user)
    if form.is_valid():
        with refusal_on(form, "code"):
            if "remove" in request.POST and is_required:
                raise Refusal("This site requires a second factor of its staff.")
            second_factor.use_code(user, form.cleaned_data["code"])
            if "renew" in request.POST:
                return _show(request, second_factor.renew_recovery_codes(user))
            second_factor.remove(user)
            messages.success(request, "Your second factor is removed.")
            return redirect("account" if "remove" in request.POST else "second_factor")
    context = {"form": form, "left": len(user.second_factor.recovery_codes), "is_required": is_required}
    return render(request, "accounts/second_factor.html", context)


def _set_up(request: HttpRequest, user: User, form: CodeForm) -> HttpResponse:
    secret = request.session.setdefault(NEW_SECRET, pyotp.random_base32())
    if form.is_valid():
        with refusal_on(form, "code"):
            codes = second_factor.set_up(user, secret, form.cleaned_data["code"])
            del request.session[NEW_SECRET]
            second_factor.admit(request)
            request.user = user
            return _show(request, codes)
    account = f"{user.username} at {urlsplit(settings.PUBLIC_URL).hostname}"
    link = pyotp.TOTP(secret).provisioning_uri(account, issuer_name="LossQuiz")
    picture = mark_safe(segno.make_qr(link).svg_inline(scale=4, light="white", title="QR code of the key"))
    context = {"form": form, "person": user, "secret": secret, "link": link, "picture": picture}
    return render(request, "accounts/set_up_second_factor.html", context)


def _show(request: HttpRequest, codes: list[str]) -> HttpResponse:
    return render(request, "accounts/recovery_codes.html", {"codes": codes, "next": next_page(request)})
