"""What exams ask of every request: where it is from, and that it is not for a study page while one runs.

Those pages work out keys and show solutions.
"""

import re
from hashlib import sha256
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import get_script_prefix
from django.utils.deprecation import MiddlewareMixin

from lossquiz.accounts.models import User
from lossquiz.accounts.origin import Origin
from lossquiz.accounts.throttle import address, browser_id
from lossquiz.assessment.problemsets.models import Assignment
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import notice, refused
from lossquiz.core.ui.htmx import is_htmx

STUDY = re.compile(r"(/api/v1)?/(learn|explore|practice|cards|decks|questions/\d+/another)(/|$)")
BROWSER_HASHES = "HTTP_X_SAFEEXAMBROWSER_CONFIGKEYHASH", "HTTP_X_SAFEEXAMBROWSER_REQUESTHASH"


def note_origin(request: HttpRequest) -> None:
    """Tells the service functions, which get only the user, where the request is from."""
    if isinstance(user := request.user, User):
        hashes = tuple(request.META[name] for name in BROWSER_HASHES if name in request.META)
        url = request.build_absolute_uri() if hashes else ""
        user.origin = Origin(address(request), sha256(_device(request, user).encode()).hexdigest()[:12], hashes, url)


def _device(request: HttpRequest, user: User) -> str:
    """The token, the launch or the browser. A browser stays the same device when it signs in again."""
    if request.path_info.startswith("/api/"):
        return request.headers.get("Authorization", "")
    return get_script_prefix().strip("/") or browser_id(request, user.username) or request.session.session_key or ""


def require_no_exam(request: HttpRequest) -> None:
    if not (STUDY.match(request.path_info) and request.user.is_authenticated):
        return
    for assignment in _started(request.user.pk):
        if assignment.problem_set.is_exam and not (assignment.member.is_staff or assignment.terms_for().is_closed):
            text = "Lessons, the explorer, practice and cards open again when you hand it in, or your time ends."
            raise Refusal(f"Your exam “{assignment.problem_set.title}” is running. {text}", 403)


class ExamLockMiddleware(MiddlewareMixin):
    """Refuses the study pages during an exam. The API knows its caller only later, and checks then."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        try:
            if not request.path_info.startswith("/api/"):
                note_origin(request)
                require_no_exam(request)
        except Refusal as refusal:
            if is_htmx(request):
                return refused(request, refusal)
            return notice(request, "Closed during your exam", str(refusal), refusal.status)
        return None


def _started(user_id: int) -> QuerySet[Assignment]:
    own = Assignment.objects.filter(member__user_id=user_id, member__dropped_at=None, problem_set__open_book=False)
    unfinished = own.filter(started_at__isnull=False, handed_in_at=None, ended_at=None, excused=False)
    return unfinished.select_related("member", "problem_set__course")
