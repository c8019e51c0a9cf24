from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from lossquiz.accounts.request import Request
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import posted
from lossquiz.core.ui.uploads import Sent, sent_file
from lossquiz.courses.access import membership
from lossquiz.courses.files import uploaded_sheets
from lossquiz.courses.models import INSTRUCTORS, Membership
from lossquiz.rosters.forms import ColumnsForm, SourceForm, packed, unpacked
from lossquiz.rosters.importing import Outcome, Plan, import_roster, plan_import
from lossquiz.rosters.reading.people import read_people
from lossquiz.rosters.reading.table import find_table
from lossquiz.rosters.reading.unread import doubts

SHOWN_LINES = 100


def roster(request: Request, id: int) -> HttpResponse:
    member, form = membership(request.user, id, INSTRUCTORS), SourceForm(posted(request), request.FILES or None)
    with refusal_as_message(request):
        sent = sent_file(request)
        if sent and not sent.is_new:  # only a file whose encoding was guessed is carried
            table = _table_in(sent)
            return _preview(request, member, table, sent, is_checked=not sent.is_recoded or _is_remapped(request))
        if "table" in request.POST:
            return _preview(request, member, request.POST["table"], None, is_checked=True)
        if form.is_valid():
            sent = _source(sent, form.cleaned_data["text"])
            return _preview(request, member, _table_in(sent), sent, is_checked=False)
    return render(request, "rosters/source.html", {"member": member, "form": form})


def _source(sent: Sent | None, text: str) -> Sent:
    if (sent is None) == (not text):
        raise Refusal("Choose a file or paste a list, but not both." if text else "Choose a file, or paste a list.")
    return sent or Sent(SimpleUploadedFile("list", text.encode("utf-8-sig")))


def _table_in(sent: Sent) -> str:
    sheets = uploaded_sheets(sent.file, encoding=sent.encoding)
    table, sent.guess = packed(find_table(sheets)), sheets[0].guess
    if len(table) + len(sent.carried if sent.guess else "") > 0.9 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise Refusal("The table is too large to preview. Delete the columns that do not describe people.")
    return table


def _is_remapped(request: Request) -> bool:
    """Whether the instructor set the columns by hand. If not, they are found afresh in another encoding."""
    found = unpacked(request.POST.get("table", ""))
    return ColumnsForm(found, request.POST).applied_to(found).columns != found.columns


def _preview(request: Request, member: Membership, carried: str, sent: Sent | None, is_checked: bool) -> HttpResponse:
    """The preview page. `is_checked` says that the instructor has seen what the columns mean, and sent it back."""
    table = unpacked(carried)
    form = ColumnsForm(table, request.POST if is_checked else None)
    table = form.applied_to(table)
    sent = sent if sent and sent.guess else None
    meanings = " ".join(f"{meaning}:{column}" for meaning, column in sorted(table.columns.items()))
    shown = f"{meanings} {sent.guess.encoding}" if sent and sent.guess and sent.carried else meanings
    context = {"member": member, "form": form, "table": carried, "shown": shown, "sent": sent}
    try:
        people = read_people(table)
        if not is_checked and (doubtful := doubts(table)):
            raise Refusal(" ".join([*doubtful, "Choose it below, or leave it unread, and update the preview."]))
        # Only what was previewed is imported, so a change of columns or encoding is shown first.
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
