"""What django-axes needs to know to throttle failed sign-ins."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from lossquiz.accounts.models import User
from lossquiz.ui.errors import notice

PAUSE_MINUTES = 5


def pause(request: HttpRequest | None) -> timedelta:
    return timedelta(minutes=PAUSE_MINUTES)


def username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling that signs in to one account shares one count."""
    typed = (credentials or request.POST).get("username", "")
    return User.normalize_username(typed.strip()).lower()


def address(request: HttpRequest) -> str:
    # Only the last entry is the proxy's own; the client can write the others.
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")[-1].strip() if settings.BEHIND_PROXY else ""
    return forwarded or str(request.META.get("REMOTE_ADDR", ""))


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    text = f"Too many wrong passwords were tried for this account. Wait {PAUSE_MINUTES} minutes, then try again."
    return notice(request, "Too many attempts", text, 429)
