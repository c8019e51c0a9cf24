"""Gives each request a slot, and has it wait for the turn of whoever sent it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from lossquiz.accounts.throttle import address
from lossquiz.accounts.tokens import owner_of
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refused
from lossquiz.core.work.ledger import Share, share_of
from lossquiz.core.work.slots import Slots
from lossquiz.core.work.turns import turn

SLOTS = 4
HEAD_START = 0.025  # seconds. Threads that interleave hold SQLite's one write lock several times as long
CROWDED = 8  # requests that wait for a slot, from which on previews give way
PREVIEW = re.compile(r"/questions/[^/]+/preview/[^/]+/$")
LARGE = 250_000  # bytes, which is more than any page's answers
HELD = "lossquiz.held"  # in the WSGI environment: what is given back once the reply has been made


def with_slots(handler: WSGIHandler) -> Callable[..., Iterable[bytes]]:
    """Runs each request in a slot. It is no middleware, since a streamed reply is made after those have returned."""
    slots = Slots(SLOTS, 0 if settings.DATABASE_URL else HEAD_START)

    def in_a_slot(environ: dict[str, Any], start_response: Any) -> Iterator[bytes]:
        with slots.taken(), ExitStack() as environ[HELD], closing(handler(environ, start_response)) as response:
            if response.streaming:
                yield from response
                return
        yield from response

    def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if slots.queued >= CROWDED and PREVIEW.search(environ["PATH_INFO"]):
            return _no_reading(start_response)
        # A file needs no database, and would keep its slot for as long as a slow network takes to carry it.
        is_file = environ["PATH_INFO"].startswith(settings.STATIC_URL)
        return handler(environ, start_response) if is_file else in_a_slot(environ, start_response)

    return application


def _no_reading(start_response: Any) -> list[bytes]:
    """An empty preview, which clears the reading of the earlier text and takes nothing from answers and drafts."""
    start_response("200 OK", [("Content-Type", "text/html; charset=utf-8"), ("Content-Length", "0")])
    return []


class TurnMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        try:
            if share := HELD in request.META and _share(request, view):
                # Read first, or an upload that stalls would hold the turn against its own second try.
                _ = request.POST if request.content_type == "multipart/form-data" else request.body
            request.arrived_at = timezone.now()  # type: ignore[attr-defined]  # so that no wait makes an answer late
            if share:
                request.META[HELD].enter_context(turn(_of_its_kind(share, request)))
        except UnreadablePostError:
            raise BadRequest from None
        except Refusal as refusal:
            return refused(request, refusal)
        return None


def _share(request: HttpRequest, view: Any) -> Share | None:
    """Whose turn the request takes.

    Visitors at one address share a turn, since they could pose as any number of browsers.
    """
    if user_id := _user_id(request):
        return share_of(user_id)
    if request.path_info.startswith(("/lti/", "/accounts/sso/")):  # a class arrives at once, and waits for other sites
        return None
    who = address(request)
    if request.method == "POST" and not hasattr(view, "is_for_visitors"):  # people on their way to an account
        who += f" {request.path} {request.POST.get('username', '')}"
    return Share(who)


def _user_id(request: HttpRequest) -> int | None:
    if not request.path_info.startswith("/api/"):
        return request.user.pk
    owner = owner_of(request.headers.get("Authorization", "").partition(" ")[2])
    return owner.pk if owner else None


def _of_its_kind(share: Share, request: HttpRequest) -> Share:
    """Classes the request by route and rough size.

    Rough size is part of the kind, so that somebody's long answers or tables hold up no short ones.
    """
    assert request.resolver_match
    length = request.META.get("CONTENT_LENGTH", "")
    size = len(request.META.get("QUERY_STRING", "")) + (int(length) if length.isdecimal() else 0)
    kind = f"{request.method == 'GET'} {request.resolver_match.route} {size.bit_length()}"
    return replace(share, kind=kind, looks_costly=size > LARGE)
