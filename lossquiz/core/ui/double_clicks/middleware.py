"""Gives a form that is sent twice the reply of its first sending.

Django masks the CSRF token afresh for each page, so the token names the page that a form was on. The same token,
address, values and files are a repeat, until that browser sends something else.
"""

import hashlib
import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_login_failed
from django.core.exceptions import BadRequest
from django.db import DatabaseError, IntegrityError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase, UnreadablePostError
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from lossquiz.core.ui.double_clicks import judge_again
from lossquiz.core.ui.double_clicks.sealing import seal, unseal
from lossquiz.core.ui.errors import notice
from lossquiz.core.ui.htmx import is_htmx
from lossquiz.core.ui.models import SentForm

REMEMBERED = timedelta(minutes=2)
LEASE = timedelta(minutes=30)  # for a process that dies. A form that is opened afresh does not wait for it
WAIT_SECONDS, POLL_SECONDS = 20, 0.05

logger = logging.getLogger(__name__)
user_login_failed.connect(judge_again)


class FormRequest(HttpRequest):
    form_key: bytes  # only if this is the sending that acts
    first_reply: HttpResponse  # only if it is a repeat


class DoubleClickMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: FormRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if hasattr(request, "form_key"):
            try:
                _finish(request, response)
            except DatabaseError:  # the form has acted, so this must not pass for its failure
                logger.exception("The reply to a form could not be stored")
        return getattr(request, "first_reply", response)

    def process_view(self, request: FormRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if not _is_from_a_page(request, view):
            return None
        key, deadline = _key(request), time.monotonic() + WAIT_SECONDS
        digest, sender = _digest(key), _sender(request)
        earlier = Q(sender_after=sender) & ~Q(pk=digest)  # so that sending A, then B, then A again ends as A
        SentForm.objects.filter(earlier | Q(expires_at__lt=timezone.now())).delete()
        while time.monotonic() < deadline:
            with suppress(IntegrityError):  # the first came and was refused, all between two of our queries
                claim = {"sender_before": sender, "expires_at": timezone.now() + LEASE}
                sent, is_first = SentForm.objects.get_or_create(claim, digest=digest)
                if is_first:
                    request.form_key = key
                    return None
                if sent.reply is not None:
                    # A stranger is left to the CSRF check, or another site could sign its visitors in here as itself.
                    if sender not in (sent.sender_before, sent.sender_after):
                        return None
                    request.first_reply = unseal(bytes(sent.reply), key)
                    return HttpResponse()  # a stand-in, from which the middleware below may clear an ended session
            time.sleep(POLL_SECONDS)
        text = "You sent this form twice, and the first has not finished. Reload this page to see how it went."
        return notice(request, "Still working on it", text, 409)


def _is_from_a_page(request: HttpRequest, view: Callable[..., Any]) -> bool:
    """Whether a browser sent a page's form. Scripts repeat on purpose, and other programs send the bare CSRF token."""
    is_exempt = getattr(view, "csrf_exempt", False) or getattr(view, "is_idempotent", False)
    if request.method != "POST" or is_exempt or is_htmx(request):
        return False
    try:
        return bool(len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH)
    except UnreadablePostError:  # as when a second click cuts off the first one's upload
        raise BadRequest from None


def _key(request: HttpRequest) -> bytes:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append([name, upload.name, content.hexdigest()])
    address = request.get_full_path()
    return salted_hmac(__name__, json.dumps([address, list(request.POST.lists()), files]), algorithm="sha256").digest()


def _sender(request: HttpRequest, response: HttpResponse | None = None) -> str:
    """A digest of who sent the form: the browser's CSRF cookie or, in an LMS's frame, which has none, the user."""
    name = settings.CSRF_COOKIE_NAME
    if name not in request.COOKIES:
        return _digest(f"user {request.user.pk}".encode())
    given = response.cookies.get(name) if response else None
    return _digest((given.value if given else request.COOKIES[name]).encode())


def _digest(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def _finish(request: FormRequest, response: HttpResponseBase) -> None:
    """Stores the reply for a repeat. A refusal or a download changed nothing, so its repeat may run again."""
    sent = SentForm.objects.filter(pk=_digest(request.form_key))
    is_refusal = response.status_code >= 400 or hasattr(request, "was_refused")
    if is_refusal or not isinstance(response, HttpResponse) or "Content-Disposition" in response:
        sent.delete()
    else:
        reply = seal(response, request.form_key)
        sent.update(sender_after=_sender(request, response), reply=reply, expires_at=timezone.now() + REMEMBERED)
