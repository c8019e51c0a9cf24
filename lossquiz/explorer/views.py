from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from lossquiz.accounts.visitors import limit_rate, open_to_visitors
from exercises.exploring.examples import EXAMPLES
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
    context: dict[str, Any] = {"title": "Explorer"}
    try:
        form = context["form"] = _form(request, context)
        limit_rate(request, "views of the explorer", person=90, address_of_visitors=600)
        if not form.is_valid():
            raise Refusal(" ".join(str(message) for messages in form.errors.values() for message in messages))
        chosen = form.cleaned_data
        text = chosen["readings"]
        if chosen["file"]:
            text = services.text_of(chosen["file"], chosen["sheet"])
            form.data = request.POST.copy()
            form.data["readings"], context["uploaded"] = text, True
        view = services.explore(text, chosen)
    except Refusal as refusal:
        context.setdefault("form", ViewForm(initial=DEFAULTS))
        return context | {"error": str(refusal)}, refusal.status
    link = view.query and f"{settings.PUBLIC_URL}{reverse('explore')}?{view.query}"
    return context | {"view": view, "model": MODELS[chosen["model"]], "link": link}, 200


def _form(request: HttpRequest, context: dict[str, Any]) -> ViewForm:
    if request.method == "POST":
        return ViewForm(request.POST, request.FILES)
    fields, context["example"] = fields_from(request.GET)
    return ViewForm(fields)
