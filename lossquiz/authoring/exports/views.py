from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_list_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from exercises.exports.paper import tidy_code
from lossquiz.accounts.request import Request
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.authoring.exports import orders, printings, responses
from lossquiz.authoring.exports.forms import FileForm, PaperForm
from lossquiz.authoring.exports.models import PAPER, Paper, Printing
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.forms import page_of, posted
from lossquiz.core.ui.htmx import is_htmx
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF

BATCH = 50  # papers that a browser lays out and prints without a long wait


def export(request: Request, id: int) -> HttpResponse:
    problem_set, member = problem_set_for(request.user, id, STAFF)
    is_file = "format" in request.POST
    paper_form, file_form = PaperForm(None if is_file else posted(request)), FileForm(request.POST if is_file else None)
    if (form := file_form if is_file else paper_form).is_valid():
        wanted = form.cleaned_data
        try:
            made = orders.start(
                request.user, id, wanted.get("format", PAPER), wanted["count" if is_file else "versions"]
            )
            return redirect("printing", made.printing_id) if made.printing_id else redirect("export_status", made.pk)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"member": member, "set": problem_set, "paper_form": paper_form, "file_form": file_form}
    exports = orders.exports_of(request.user, id).filter(printing=None)
    return render(request, "exports/export.html", {**context, "exports": exports})


def status(request: Request, id: int) -> HttpResponse:
    export = orders.export_for(request.user, id)
    if request.method == "POST":
        orders.remove(request.user, id)
        return redirect("export", export.problem_set_id)
    if is_htmx(request):
        is_running = export.state == "running"
        return (
            render(request, "exports/running.html", {"export": export}) if is_running else HttpResponseClientRefresh()
        )
    if export.printing_id:
        return redirect("printing", export.printing_id)
    member = membership(request.user, export.problem_set.course_id)
    return render(request, "exports/status.html", {"member": member, "set": export.problem_set, "export": export})


def download(request: Request, id: int) -> HttpResponse:
    return orders.fetch(request.user, id)


def papers(request: Request, id: int) -> HttpResponse:
    context = {"printings": printings.printings_of(request.user, id), "member": membership(request.user, id)}
    code, found, problem = request.GET.get("code", "").strip(), None, ""
    try:
        found = printings.look_up(request.user, id, code) if code else None
    except Refusal as refusal:
        problem = str(refusal)
    return render(request, "exports/papers.html", {**context, "code": code, "found": found, "problem": problem})


def printing(request: Request, id: int) -> HttpResponse:
    printing, member = printings.printing_for(request.user, id)
    page = page_of(request, printing.papers.defer("packed"), BATCH)
    return render(request, "exports/printing.html", {"member": member, "printing": printing, "page": page})


def print_papers(request: Request, id: int) -> StreamingHttpResponse:
    return responses.papers_document(*_chosen(request, id), "double_sided" in request.GET)


def print_keys(request: Request, id: int) -> StreamingHttpResponse:
    return responses.keys_document(*_chosen(request, id), "solutions" in request.GET)


@require_POST
def delete_printing(request: Request, id: int) -> HttpResponse:
    course_id = printings.printing_for(request.user, id)[0].course_id
    printings.delete_printing(request.user, id)
    messages.success(request, "The papers and their keys are deleted.")
    return redirect("papers", course_id)


def _chosen(request: Request, id: int) -> tuple[Printing, list[Paper]]:
    """The printing, and one paper by its code, one batch, or all."""
    printing, _ = printings.printing_for(request.user, id)
    if code := request.GET.get("code"):
        return printing, get_list_or_404(printing.papers.all(), code=tidy_code(code))
    if page := request.GET.get("page"):
        return printing, list(Paginator(printing.papers.all(), BATCH).get_page(page))
    return printing, list(printing.papers.all())
