from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_list_or_404, redirect, render
from django.views.decorators.http import require_POST

from exercises.exports.paper import tidy_code
from lossquiz.accounts.request import Request
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.authoring.exports import files, printings, responses
from lossquiz.authoring.exports.forms import FileForm, PaperForm
from lossquiz.authoring.exports.models import Paper, Printing
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.forms import page_of, posted
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF

BATCH = 50  # papers that a browser lays out and prints without a long wait


def export(request: Request, id: int) -> HttpResponse:
    problem_set, member = problem_set_for(request.user, id, STAFF)
    paper_form, file_form = PaperForm(posted(request)), FileForm(request.GET if "format" in request.GET else None)
    made = None
    try:
        if paper_form.is_valid():
            printing = printings.make_printing(request.user, id, paper_form.cleaned_data["versions"])
            return redirect("printing", printing.pk)
        if file_form.is_valid():
            made = files.export(request.user, id, **file_form.cleaned_data)
            if "download" in request.GET:
                return responses.export_file(made)
    except Refusal as refusal:
        (paper_form if paper_form.is_valid() else file_form).add_error(None, str(refusal))
    context = {"member": member, "set": problem_set, "paper_form": paper_form, "file_form": file_form, "export": made}
    return render(request, "exports/file.html" if made else "exports/export.html", context)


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
