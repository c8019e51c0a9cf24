"""Getting in: the first administrator, and forgotten passwords."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordResetForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from lossquiz.accounts import first_run
from lossquiz.accounts.forms import NewPasswordForm, SignUpForm
from lossquiz.accounts.models import User
from lossquiz.accounts.reset_mail import mail_reset_links
from lossquiz.accounts.throttle import forget_attempts
from lossquiz.accounts.visitors import limit_rate
from lossquiz.core.ui.errors import notice
from lossquiz.core.ui.forms import form_page, posted

PASSWORD_BACKEND = "lossquiz.accounts.sessions.Backend"


def sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, PASSWORD_BACKEND)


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

    def form_valid(self, form: Any) -> HttpResponse:
        forget_attempts(form.user)
        return super().form_valid(form)
