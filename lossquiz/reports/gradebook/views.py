from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import page_of, posted
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS
from lossquiz.courses.searching import sections
from lossquiz.courses.views import filters
from lossquiz.reports.gradebook import services
from lossquiz.reports.gradebook.exporting import Export
from lossquiz.reports.gradebook.forms import ExportForm, category_rows
from lossquiz.reports.gradebook.totals import Weighting
from lossquiz.reports.gradebook.weights import set_weightings, weightings_of

PAGE_SIZE = 100
FOR_EXCEL = "utf-8-sig"  # it misreads accents without the mark


def gradebook(request: Request, id: int) -> HttpResponse:
    book = services.gradebook(request.user, id, **filters(request))
    page = page_of(request, book.students, PAGE_SIZE)
    context = {"book": book, "page": page, "rows": book.rows(page), "sections": sections(id)}
    return _page(request, id, "gradebook", failures=services.failures(request.user, id).count(), **context)


def download(request: Request, id: int) -> HttpResponse:
    return Export(request.user, id, filters(request)["section"]).as_csv(encoding=FOR_EXCEL)


def export(request: Request, id: int) -> HttpResponse:
    form = ExportForm(services.gradebook(request.user, id).problem_sets, sections(id), posted(request), request.FILES)
    if form.is_valid():
        chosen = form.cleaned_data
        file, layout = Export(request.user, id, chosen.get("section", ""), chosen["problem_sets"]), chosen["layout"]
        with refusal_as_message(request):
            if layout == "blackboard" and chosen["download"]:
                return file.into_blackboard(chosen["download"])
            return (
                file.as_xlsx() if layout == "xlsx" else file.as_csv(layout, FOR_EXCEL if layout == "plain" else "utf-8")
            )
    return _page(request, id, "export", form=form)


def weights(request: Request, id: int) -> HttpResponse:
    membership(request.user, id, INSTRUCTORS)
    rows = category_rows(weightings_of(id), services.graded_sets(request.user, id), posted(request))
    if all(row.is_valid() for row in rows):
        with refusal_as_message(request):
            set_weightings(request.user, id, [Weighting(**row.cleaned_data) for row in rows if row.cleaned_data])
            messages.success(request, "The weights are saved.")
            return redirect("weights" if "more" in request.POST else "gradebook", id)
    return _page(request, id, "weights", rows=rows)


@require_POST
def retry(request: Request, id: int) -> HttpResponse:
    services.retry_failures(request.user, id)
    messages.success(request, "Those answers are being graded again.")
    return redirect("gradebook", id)


def _page(request: Request, id: int, name: str, **context: object) -> HttpResponse:
    context |= {"member": membership(request.user, id), "tab": "gradebook"}
    return render(request, f"gradebook/{name}.html", context)
