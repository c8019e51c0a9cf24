from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from lossquiz.accounts.request import Request
from lossquiz.assessment.corrections import regrading
from lossquiz.assessment.corrections.forms import RegradeForm
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import page_of, posted, refusal_on
from lossquiz.courses.models import INSTRUCTORS

PAGE_SIZE = 100


def new_regrade(request: Request, id: int) -> HttpResponse:
    problem_set, _ = problem_set_for(request.user, id, INSTRUCTORS)
    named = request.GET.get("item", "")[:18]
    item = get_object_or_404(problem_set.items, pk=named) if named.isdecimal() else None
    form = RegradeForm(posted(request), item)
    if form.is_valid():
        with refusal_on(form):
            return redirect("regrade_report", regrading.preview(request.user, id, **form.wanted()).pk)
    return render(request, "corrections/new_regrade.html", {"set": problem_set, "item": item, "form": form})


def regrade(request: Request, id: int) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            regrading.apply(request.user, id, may_lower=request.POST.get("lower") == "yes")
        return redirect("regrade_report", id)
    report = regrading.report(request.user, id)
    page = page_of(request, report.outcomes, PAGE_SIZE)
    context = {"set": report.regrade.problem_set, "regrade": report.regrade, "report": report, "page": page}
    return render(request, "corrections/regrade.html", context)
