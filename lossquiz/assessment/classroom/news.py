"""Tells open exam pages of announcements, and that their clock may have moved.

Every such page asks every few seconds. So it is answered before any session is read, at an address that is signed for
one student, and from what each process has lately read for the whole class.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.core import signing
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, JsonResponse

from lossquiz.assessment.problemsets.models import Assignment, Event, ProblemSet
from lossquiz.core.ui.filters import when

PREFIX = "/exam-news/"
FRESH_SECONDS = 2


def address_for(assignment: Assignment) -> str:
    place = assignment.problem_set_id, assignment.member.user_id, _since(assignment)
    return PREFIX + signing.Signer(salt=__name__).sign_object(place)


def announcements_for(assignment: Assignment) -> list[dict[str, Any]]:
    problem_set = assignment.problem_set
    return announcements_since(_since(assignment), problem_set.announcements, problem_set.course.time_zone)


def _since(assignment: Assignment) -> float:
    """A latecomer is told what their own sitting was told, and not what an earlier one was."""
    opening = assignment.window.opens_at or assignment.problem_set.published_at
    return min((each.timestamp() for each in (opening, assignment.started_at) if each), default=0)


def announcements_since(since: float, announcements: list[dict[str, str]], zone: str) -> list[dict[str, Any]]:
    dated = ((datetime.fromisoformat(each["at"]), each["text"]) for each in announcements)
    return [{"at": at, "when": when(at, zone), "text": text} for at, text in dated if at.timestamp() >= since]


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    return lambda request: _news(request) if request.path_info.startswith(PREFIX) else get_response(request)


def _news(request: HttpRequest) -> HttpResponse:
    try:
        id, student_id, since = signing.Signer(salt=__name__).unsign_object(request.path_info.removeprefix(PREFIX))
        announcements, zone, changes = cache.get_or_set(f"exam-news-{id}", lambda: _read(id), FRESH_SECONDS)  # type: ignore[misc]
    except (signing.BadSignature, ProblemSet.DoesNotExist):
        return HttpResponse(status=404)
    except DatabaseError:
        return HttpResponse(status=503)
    changed_at = max(changes.get(None, 0), changes.get(student_id, 0))
    news = {"announcements": announcements_since(since, announcements, zone), "changed_at": changed_at}
    return JsonResponse(news, headers={"Cache-Control": "no-store"})


def _read(id: int) -> tuple[list[dict[str, str]], str, dict[int | None, float]]:
    """The announcements, the time zone, and when the class's history and each student's last grew."""
    announcements, zone = ProblemSet.objects.values_list("announcements", "course__time_zone").get(pk=id)
    latest = Event.objects.filter(problem_set=id).values_list("student").annotate(Max("at"))
    return announcements, zone, {student_id: at.timestamp() for student_id, at in latest}
