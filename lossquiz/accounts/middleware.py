from collections.abc import Callable
from typing import Any

from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware, LoginRequiredMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.signals import user_logged_in
from django.core.exceptions import PermissionDenied
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.functional import SimpleLazyObject

from lossquiz.accounts import second_factor, spraying, throttle
from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refused
from lossquiz.core.ui.htmx import is_htmx
from lossquiz.core.work.jobs import OUTAGE


class UserMiddleware(AuthenticationMiddleware):
    """Finds the request's user. Somebody who owes a second factor is a visitor, however they signed in."""

    def process_request(self, request: HttpRequest) -> None:
        def admitted() -> User | AnonymousUser:
            user = auth.get_user(request)
            return user if isinstance(user, User) and not second_factor.owes_code(request, user) else AnonymousUser()

        request.user = SimpleLazyObject(admitted)  # type: ignore[assignment]


class SignInMiddleware(LoginRequiredMiddleware):
    """Requires a sign-in for every page that is not exempt. The API has its tokens instead."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        return None if request.path_info.startswith("/api/") else super().process_view(request, *view)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # A script would follow a redirect, and take the sign-in page for a saved answer.
        if is_htmx(request):
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Answers 409, and not 500, when a request failed because its user's rows were erased or merged under it."""
        user = request.user
        if isinstance(error, (Refusal, Http404, PermissionDenied, *OUTAGE)) or not isinstance(user, User):
            return None
        if User.objects.filter(pk=user.pk, removals=user.removals).exists():
            return None
        return refused(
            request, Refusal("This account's work was merged or erased just now. Open the course again.", 409)
        )

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Cache-Control", "private, no-cache")
        if user := getattr(request, "just_signed_in", None):
            throttle.remember_browser(request, response, user)
        return response


@receiver(user_logged_in)
def _signed_in(request: HttpRequest, user: User, **_: Any) -> None:
    spraying.forgive(throttle.spelling(user.username), throttle.address(request))
    request.session.pop(second_factor.PASSED, None)
    request.just_signed_in = user  # type: ignore[attr-defined]
