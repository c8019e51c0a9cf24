"""Before a page's form moves anybody's score or running clock, shows whose, and asks."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from lossquiz.accounts.request import Request
from lossquiz.assessment.grading.previews import effects_of

CONFIRMED, MOST_SHOWN = "confirmed", 200


def moves_scores(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Makes a view ask before it moves scores. The view is tried first and rolled back, so it may only write rows."""

    @wraps(view)
    def asking(request: Request, **place: Any) -> HttpResponse:
        act = partial(view, request, **place)
        if request.method != "POST" or CONFIRMED in request.POST:
            return act()
        level = messages.get_level(request)
        messages.set_level(request, messages.ERROR + 1)  # they would tell of what was rolled back
        try:
            effects = [effect for effect in effects_of(request.user, act) if effect.matters]
        finally:
            messages.set_level(request, level)
        if not effects:
            return act()
        posted = [(name, value) for name, values in request.POST.lists() for value in values]
        fields = [(name, value) for name, value in posted if name != "csrfmiddlewaretoken"]
        context = {"effects": effects, "fields": [*fields, (CONFIRMED, "yes")], "shown": f":{MOST_SHOWN}"}
        return render(request, "building/confirm.html", context | {"set": effects[0].problem_set})

    return asking
