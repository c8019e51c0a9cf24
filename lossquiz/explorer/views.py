from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from exercises.exploring.examples import EXAMPLES
from lossquiz.accounts.effort import metered
from lossquiz.accounts.visitors import limit_rate, open_to_visitors
from lossquiz.explorer import services
from lossquiz.explorer.forms import DEFAULTS, MODELS, ViewForm
from lossquiz.explorer.links import fields_from
from lossquiz.refusal import Refusal


@csrf_exempt  # it changes nothing, and inside an LMS's frame there may be no cookie
@open_to_visitors
def explore(request: HttpRequest) -> HttpResponse:
    context, status = _outcome(request)
    if "HX-Request" in request.headers:
        return render(request, "explorer/update.html", context)  # htmx shows only a success
    return render(request, "explorer/explore.html", context | {"examples": EXAMPLES}, status=status)


@open_to_visitors
def projected(request: HttpRequest) -> HttpResponse:
    context, status = _outcome(request)
    return render(request, "explorer/projected.html", context, status=status)


def _outcome(request: HttpRequest) -> tuple[dict[str, Any], int]:
    """Whatever goes wrong, the form comes back as it was filled."""
    form = ViewForm(request.POST, request.FILES) if request.method == "POST" else ViewForm(initial=DEFAULTS)
    context: dict[str, Any] = {"title": "Explorer"}
    try:
        if not form.is_bound:
            fields, context["example"] = fields_from(request.GET)
            form = ViewForm(fields)
        limit_rate(request, "views of the explorer", person=90, address_of_visitors=600)
        chosen = form.chosen()
        with metered(request):
            if chosen["file"]:
                text = services.text_of(chosen["file"], chosen["sheet"])
                form = ViewForm(chosen | {"readings": text})
                chosen, context["uploaded"] = form.chosen(), True
            view = services.explore(chosen)
    except Refusal as refusal:
        return context | {"form": form, "error": str(refusal)}, refusal.status
    link = view.query and f"{settings.PUBLIC_URL}{reverse('explore')}?{view.query}"
    return context | {"form": form, "view": view, "model": MODELS[chosen["model"]], "link": link}, 200
