from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.courses.access import membership
from lossquiz.gradebook import services
from lossquiz.gradebook.export import to_csv

PAGE_SIZE = 200


def gradebook(request: Request, id: int) -> HttpResponse:
    book = services.gradebook(request.user, id)
    page = Paginator(book.rows, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"member": membership(request.user, id), "book": book, "page": page}
    return render(request, "gradebook/gradebook.html", context)


def download(request: Request, id: int) -> HttpResponse:
    text = to_csv(services.gradebook(request.user, id))
    name = slugify(f"{membership(request.user, id).course.title} grades")
    return HttpResponse(
        text.encode("utf-8-sig"),  # Excel misreads accents without the mark
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


@require_POST
def retry(request: Request, id: int) -> HttpResponse:
    services.retry_failures(request.user, id)
    messages.success(request, "Those answers are being graded again.")
    return redirect("gradebook", id)
