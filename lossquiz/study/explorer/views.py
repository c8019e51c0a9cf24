from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from exercises.exploring.examples import EXAMPLES
from lossquiz.accounts.visitors import open_to_visitors
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.htmx import is_htmx
from lossquiz.core.ui.links import public_url
from lossquiz.core.ui.uploads import sent_file
from lossquiz.core.work.children import Busy
from lossquiz.study.explorer import services
from lossquiz.study.explorer.forms import DEFAULTS, LARGEST_FILE, MODELS, ViewForm, stale_settings
from lossquiz.study.explorer.links import fields_from


@csrf_exempt  # it changes nothing, and inside an LMS's frame there may be no cookie
@open_to_visitors
def explore(request: HttpRequest, depth: services.Depth = "full") -> HttpResponse:
    """Each depth has its own route, so that the cost of one does not put a quicker one among the costly requests."""
    context, status = _outcome(request, depth)
    if depth == "brief":
        return render(request, "explorer/in_sight.html", context)
    if is_htmx(request):
        return render(request, "explorer/update.html", context)  # htmx shows only a success
    return render(request, "explorer/explore.html", context | {"examples": EXAMPLES}, status=status)


@open_to_visitors
def projected(request: HttpRequest) -> HttpResponse:
    context, status = _outcome(request, "full")
    return render(request, "explorer/explore.html", context | {"is_projected": True}, status=status)


def _outcome(request: HttpRequest, depth: services.Depth) -> tuple[dict[str, Any], int]:
    """The page's context and status. Whatever goes wrong, the form comes back as it was filled."""
    fields: dict[str, Any] = request.POST.dict() | {"loss": request.POST.getlist("loss")}
    context: dict[str, Any] = {"title": "Explorer", "uploaded": bool(request.FILES)}
    try:
        if request.method != "POST":
            fields |= DEFAULTS
            fields, context["example"] = fields_from(request.GET)
        is_new_table = _take_file(request, fields, context)
        context["cleared"] = stale_settings(fields, is_new_table)
        fields |= dict.fromkeys(context["cleared"], "")
        chosen = ViewForm(fields).chosen()
        try:
            view = services.explore(chosen, depth)
        except Busy:
            view, context["is_busy"] = services.explore(chosen, "full"), True
    except Refusal as refusal:
        context |= {"error": str(refusal), "is_undecided": isinstance(refusal, services.Undecided)}
        return context | {"form": ViewForm(fields)}, refusal.status
    link = view.query and f"{public_url('explore')}?{view.query}"
    return context | {"form": ViewForm(fields), "view": view, "model": MODELS[chosen["model"]], "link": link}, 200


def _take_file(request: HttpRequest, fields: dict[str, Any], context: dict[str, Any]) -> bool:
    """Puts a file in the box if it is new, or if another sheet or encoding is chosen. Says if the table is another."""
    if not (sent := sent_file(request, LARGEST_FILE)):
        return False
    if (sent.file.size or 0) > LARGEST_FILE:
        raise Refusal(f"The file is larger than {LARGEST_FILE // 1000} kB.")
    sheet, sheet_in_box = fields.get("sheet", ""), fields.get("sheet_in_box", "")
    is_another = sent.is_new or sheet != sheet_in_box
    if not (is_another or sent.is_recoded):
        if is_htmx(request):  # the page keeps its menus
            return False
    elif sent.is_new and sheet == sheet_in_box:
        sheet = ""  # it was the last file's
    context["uploaded"] = True
    sheets = services.sheets_of(sent.content, sent.encoding)
    sent.guess = sheets[0].guess
    if sheets[1:] or sent.guess:
        context |= {"sent": sent, "sheets": [each.name for each in sheets if sheets[1:]]}
    if is_another or sent.is_recoded:
        fields["readings"] = services.text_of(sheets, sheet)
    context["sheet"] = sheet
    return is_another
