"""Getting in by a password, and out: the first administrator, the sign-in page and forgotten passwords."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordResetForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from lossquiz.accounts import first_run, rules, second_factor
from lossquiz.accounts.forms import NewPasswordForm, SignInForm, SignUpForm
from lossquiz.accounts.models import User
from lossquiz.accounts.reset_mail import mail_reset_links
from lossquiz.accounts.throttle import forget_attempts
from lossquiz.accounts.visitors import limit_rate
from lossquiz.core.ui.errors import notice
from lossquiz.core.ui.forms import form_page, posted

PASSWORD_BACKEND = "lossquiz.accounts.sessions.Backend"
SIGNED_OUT = "signed_out"  # a cookie, which has the provider ask who is there and not let the last person in again


def sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, PASSWORD_BACKEND)


def next_page(request: HttpRequest) -> str:
    """Where on this site to go once signed in."""
    asked = request.GET.get("next", "")
    return asked if asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None) else reverse("home")


class SignIn(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if second_factor.held_user(request):
            return auth_views.redirect_to_login(next_page(request), "give_code")
        return super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rules.require_passwords()
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        sign_in(self.request, form.get_user())
        return onward(self.request, self.get_success_url())

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(rules=rules.stored(), **context)


def onward(request: HttpRequest, page: str) -> HttpResponse:
    """Sends somebody who has just signed in to the page, by way of their second factor."""
    assert isinstance(request.user, User)
    if second_factor.owes_code(request, request.user):
        return auth_views.redirect_to_login(page, "give_code")
    return redirect(page)


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    response = redirect("login")
    response.set_cookie(SIGNED_OUT, "1", httponly=True, samesite="Lax", secure=settings.BEHIND_PROXY)
    return response


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not first_run.is_setup_link(request.path):
        return notice(request, "This link no longer works", "It is mistyped, or it has been used already.", 404)
    form = SignUpForm(posted(request), instance=User(is_admin=True, can_teach=True))
    if form.is_valid():
        sign_in(request, form.save())
        return redirect("home")
    intro = "This account manages people and can create courses."
    return form_page(request, form, "Create the administrator", "Create account", intro=intro)


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    rules.require_passwords()
    title = "Reset your password"
    if not settings.SENDS_EMAIL:
        return notice(request, title, "This site sends no email. Ask your instructor or an administrator for a link.")
    form = PasswordResetForm(posted(request))
    if form.is_valid():
        limit_rate(request, "requests for a link", person=20, address_of_visitors=300)
        mail_reset_links(form.cleaned_data["email"])
        text = "If an account with a password has that address, a link went to it within the last five minutes."
        return notice(request, "Check your email", f"{text} If you never chose a password, open your invitation.")
    intro = "If your account has no email address, ask your instructor or an administrator for a link."
    return form_page(request, form, title, "Send me a link", intro=intro)


class SetPassword(auth_views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/set_password.html"
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    success_url = reverse_lazy("home")

    def get_form(self, form_class: Any = None) -> Any:
        rules.require_passwords()
        return super().get_form(form_class)

    def form_valid(self, form: Any) -> HttpResponse:
        forget_attempts(form.user)
        super().form_valid(form)
        return onward(self.request, str(self.success_url))
