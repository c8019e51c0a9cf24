"""Where work is kept: in the database for somebody signed in, and for a visitor in one cookie, for one question."""

from dataclasses import asdict, replace

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from lossquiz.study.practice.models import Round
from lossquiz.study.practice.tickets import Ticket
from lossquiz.study.practice.work import Work

COOKIE, LONGEST_COOKIE = "practice", 3800


def kept_work(request: HttpRequest, ticket: Ticket) -> Work:
    if request.user.is_authenticated and (kept := Round.objects.filter(user=request.user, nonce=ticket.nonce).first()):
        return Work(**kept.work)
    try:  # also for a visitor who has just signed in
        return Work(**signing.loads(request.COOKIES.get(COOKIE, ""), salt=ticket.nonce))
    except signing.BadSignature:
        return Work()


def keep_work(request: HttpRequest, response: HttpResponse, ticket: Ticket, work: Work) -> HttpResponse:
    if request.user.is_authenticated:
        fields = {"ticket": ticket.signed, "family": ticket.family, "level": ticket.level, "work": asdict(work)}
        Round.objects.update_or_create(fields, user=request.user, nonce=ticket.nonce)
        return response
    value = _signed(ticket, work)
    if len(value) > LONGEST_COOKIE:  # a browser would drop all of it, and the form sends the answers again anyway
        value = _signed(ticket, replace(work, answers={}))
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, value, path=reverse("practice"), secure=secure, httponly=True, samesite="Lax")
    return response


def unfinished(request: HttpRequest) -> Round | None:
    """The last question that was begun, if it was left open."""
    last = Round.objects.filter(user=request.user).order_by("pk").last() if request.user.is_authenticated else None
    return last if last and not last.work["finished"] else None


def _signed(ticket: Ticket, work: Work) -> str:
    return signing.dumps(asdict(work), salt=ticket.nonce, compress=True)
