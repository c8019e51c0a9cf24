"""Who is trying to sign in, and what else django-axes needs to know to throttle guesses at one account."""

import secrets
from datetime import timedelta
from typing import Any

from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from lossquiz.accounts.models import User
from lossquiz.core.ui.errors import notice

BROWSER_COOKIE, BROWSER_KNOWN_FOR = "known_browser", timedelta(days=180)
IN_OWN_BROWSER = "Own browser of "  # no name in lower case can pass for this


def username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that guesses count under. A browser that has signed in has its own, which no classmate can use up."""
    name = spelling((credentials or request.POST).get("username", ""))
    return f"{IN_OWN_BROWSER}{name}" if is_own_browser(request, name) else name


def spelling(typed: str) -> str:
    """A username in its normal form, so that every spelling of one account shares one count."""
    return User.normalize_username(typed.strip()).lower()


def is_own_browser(request: HttpRequest, name: str) -> bool:
    return bool(browser_id(request, name))


def browser_id(request: HttpRequest, name: str) -> str:
    """What tells this browser from the others in which that name has signed in. Empty if it never has, here."""
    salt = f"{__name__} {spelling(name)}"
    return request.get_signed_cookie(BROWSER_COOKIE, None, salt=salt, max_age=BROWSER_KNOWN_FOR) or ""


def remember_browser(request: HttpRequest, response: HttpResponseBase, user: User) -> None:
    """Marks the browser as this user's. The name is only in the signature, so the next person cannot read it."""
    options = {"httponly": True, "samesite": "Lax", "secure": settings.BEHIND_PROXY, "max_age": BROWSER_KNOWN_FOR}
    id = browser_id(request, user.username) or secrets.token_hex(8)
    response.set_signed_cookie(BROWSER_COOKIE, id, salt=f"{__name__} {spelling(user.username)}", **options)


def forget_attempts(user: User) -> None:
    for prefix in "", IN_OWN_BROWSER:
        reset(username=prefix + spelling(user.username))


def address(request: HttpRequest) -> str:
    # Only the last entry is the proxy's own; the client can write the others.
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")[-1].strip() if settings.BEHIND_PROXY else ""
    return forwarded or str(request.META.get("REMOTE_ADDR", ""))


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME // timedelta(minutes=1)
    text = f"Too many wrong passwords were tried for this account. Wait {minutes} minutes, then try again."
    return notice(request, "Too many attempts", text, 429)
