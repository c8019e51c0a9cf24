"""A visit is known by a token in its address, since a frame may have no cookies. Only its hash is stored."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from lossquiz.lti.models import Visit, new_code

PREFIX = "/lti/in/"
LASTS = timedelta(hours=12)
WINDOW_COOKIE = "lti-window"


def begin(request: HttpRequest, visit: Visit, path: str, status: int = 303) -> HttpResponse:
    """Saves the visit, and redirects to its address.

    In a window the address is on show, so there it also takes a cookie, and is of no use to an onlooker.
    """
    token, now = secrets.token_urlsafe(24), timezone.now()
    Visit.objects.filter(expires_at__lt=now).delete()
    visit.pk, visit.digest, visit.expires_at = None, _digest(token), visit.expires_at or now + LASTS
    visit.window_secret = new_code() if is_in_window(request) else ""
    visit.save()
    response = HttpResponseRedirect(f"{PREFIX}{token}{path}", status=status)
    if visit.window_secret:
        own, secure = f"{PREFIX}{token}/", settings.BEHIND_PROXY
        response.set_cookie(
            WINDOW_COOKIE, visit.window_secret, LASTS, path=own, secure=secure, httponly=True, samesite="Lax"
        )
    return response


def find(request: HttpRequest, token: str) -> Visit | None:
    current = Visit.objects.filter(expires_at__gte=timezone.now(), user__is_active=True)
    visit = current.select_related("user", "context", "link").filter(digest=_digest(token)).first()
    shown = request.COOKIES.get(WINDOW_COOKIE, "")
    return visit if visit and (not visit.window_secret or constant_time_compare(shown, visit.window_secret)) else None


def is_in_window(request: HttpRequest) -> bool:
    return request.headers.get("Sec-Fetch-Dest") == "document"


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
