from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from lossquiz.accounts.request import Request
from lossquiz.courses.access import membership
from lossquiz.courses.files import uploaded_sheets
from lossquiz.courses.models import INSTRUCTORS, Membership
from lossquiz.refusal import Refusal
from lossquiz.rosters.forms import ColumnsForm, SourceForm, packed, unpacked
from lossquiz.rosters.importing import Outcome, Plan, import_roster, plan_import
from lossquiz.rosters.reading.people import read_people
from lossquiz.rosters.reading.table import find_table
from lossquiz.ui.errors import refusal_as_message
from lossquiz.ui.forms import posted

SHOWN_LINES = 100


def roster(request: Request, id: int) -> HttpResponse:
    member, form = membership(request.user, id, INSTRUCTORS), SourceForm(posted(request), request.FILES or None)
    with refusal_as_message(request):
        if "table" in request.POST:
            return _preview(request, member, request.POST["table"])
        if form.is_valid():
            return _preview(request, member, _table_of(form))
    return render(request, "rosters/source.html", {"member": member, "form": form})


def _table_of(form: SourceForm) -> str:
    file, text = form.cleaned_data["file"], form.cleaned_data["text"]
    if (file is None) == (not text):
        raise Refusal("Choose a file or paste a list, but not both." if text else "Choose a file, or paste a list.")
    table = packed(find_table(uploaded_sheets(file or SimpleUploadedFile("list", text.encode("utf-8-sig")))))
    if len(table) > 0.9 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise Refusal("The table is too large to preview. Delete the columns that do not describe people.")
    return table


def _preview(request: Request, member: Membership, carried: str) -> HttpResponse:
    table = unpacked(carried)
    form = ColumnsForm(table, request.POST if "table" in request.POST else None)
    table = form.applied_to(table)
    shown = " ".join(f"{meaning}:{column}" for meaning, column in sorted(table.columns.items()))
    context = {"member": member, "form": form, "table": carried, "shown": shown}
    try:
        people = read_people(table)
        # Only what was previewed is imported, so a change of columns is shown first.
        if request.POST.get("import") == shown:
            drop_missing = "drop_missing" in request.POST
            plan = import_roster(request.user, member.course_id, people, drop_missing=drop_missing)
            messages.success(request, _summary(plan, drop_missing))
            return redirect("invitations" if plan.counts[Outcome.NEW] else "people", member.course_id)
        plan = plan_import(request.user, member.course_id, people)
        lines = sorted(plan.lines, key=lambda line: line.outcome == Outcome.UNCHANGED)[:SHOWN_LINES]
        context |= {"plan": plan, "lines": lines, "counts": plan.counts.items()}
    except Refusal as refusal:
        context["fault"] = str(refusal)
    return render(request, "rosters/preview.html", context)


def _summary(plan: Plan, drop_missing: bool) -> str:
    dropped = f", {len(plan.missing)} dropped" if drop_missing else ""
    return f"{plan.added} student{pluralize(plan.added)} added, {plan.counts[Outcome.UPDATED]} updated{dropped}."
