"""Before a page's form moves anybody's score or running clock, shows whose, and asks."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from lossquiz.accounts.request import Request
from lossquiz.assessment.corrections.previews import effects_of
from lossquiz.core.refusal import Refusal

CONFIRMED, MOST_SHOWN = "confirmed", 200


class ConfirmationMiddleware:
    """For the views that `ui.forms.moves_scores` marks. It goes last, after the checks of sign-in and of CSRF."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: Request, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        if not (hasattr(view, "moves_scores") and request.method == "POST") or CONFIRMED in request.POST:
            return None
        found, level = [], messages.get_level(request)
        messages.set_level(request, messages.ERROR + 1)  # they would tell of what was rolled back
        with suppress(Refusal, Http404, PermissionDenied):  # the view will raise it again
            found = effects_of(request.user, lambda: view(request, *args, **kwargs))
        messages.set_level(request, level)
        effects = [effect for effect in found if effect.matters]
        if not effects:
            return None
        posted = [(name, value) for name, values in request.POST.lists() for value in values]
        fields = [(name, value) for name, value in posted if name != "csrfmiddlewaretoken"]
        context = {"effects": effects, "fields": [*fields, (CONFIRMED, "yes")], "shown": f":{MOST_SHOWN}"}
        return render(request, "corrections/confirm.html", context | {"set": effects[0].problem_set})
