"""Tables and text files on their way in and out."""

from typing import Any, get_args

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from exercises.authoring.text.reading import BadFile, read_document
from lossquiz.accounts.request import Request
from lossquiz.authoring import exporting, images, publishing, services, uploads
from lossquiz.authoring.access import self_test_for
from lossquiz.authoring.drafts import Draft
from lossquiz.authoring.forms import ImportForm, UploadForm
from lossquiz.authoring.models import State
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables import DecimalMark
from lossquiz.core.ui.forms import posted, refusal_on
from lossquiz.core.ui.htmx import is_htmx
from lossquiz.core.ui.uploads import Sent, sent_file
from lossquiz.courses.access import membership
from lossquiz.courses.files import uploaded_sheets
from lossquiz.courses.models import INSTRUCTORS

SHOWN_NOTES = 5
_MARKS: dict[str, DecimalMark] = {mark: mark for mark in get_args(DecimalMark)}


def upload(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id, INSTRUCTORS)
    form, sent = UploadForm(posted(request), request.FILES or None), None
    if form.is_valid():
        with refusal_on(form, "file"):
            sent = _required(request)
            sheets = uploaded_sheets(sent.file, uploads.LIMITS, sent.encoding, form.cleaned_data["sheet"])
            sent.guess = sheets[0].guess
            if not (sent.guess and sent.is_new and sent.carried):
                question, notes = services.start_from_table(
                    request.user, id, sheets, form.cleaned_data["decimal"] or None
                )
                _tell(request, [str(sent.guess), *notes] if sent.guess and sent.is_new else notes)
                return redirect("edit_own_question", question.pk)
    return render(request, "authoring/upload.html", {"member": member, "form": form, "sent": sent})


def take_upload(request: Request, id: int, draft: Draft, place: str) -> None:
    """Takes the file of one box of the editor. If it is refused, the draft is saved without it."""
    file = request.FILES.get(f"{place}-file")
    figures = {f"figures-{number}": figure for number, figure in enumerate(draft["figures"])}
    try:
        if place in figures:
            figures[place]["image"] = services.add_image(request.user, id, file)
        elif place == "table" and file is None:
            raise Refusal("Choose a table.")
        elif place == "table":
            sheets, mark = uploaded_sheets(file, uploads.LIMITS), _MARKS.get(request.POST.get("decimal", ""))
            notes = services.replace_table(request.user, id, sheets, mark)
            _tell(request, [str(sheets[0].guess), *notes] if sheets[0].guess else notes)
    except Refusal as refusal:
        messages.error(request, str(refusal))


def import_text(request: Request, id: int) -> HttpResponse:
    """The import page. A guessed encoding, or a question that would take another's place, is shown first."""
    member = membership(request.user, id, INSTRUCTORS)
    form = ImportForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"member": member, "form": form}
    if form.is_valid():
        try:
            sent = _required(request)
            text, sent.guess = publishing.text_in(sent.file, sent.encoding)
            replaced = publishing.replaced_by(request.user, id, document := read_document(text))
            if not (sent.is_new and (sent.guess or replaced) and sent.carried):
                return redirect("self_test", publishing.import_document(request.user, id, document).pk)
            context |= {"sent": sent, "replaced": replaced}
        except BadFile as error:
            context["problems"] = error.problems
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return render(request, "authoring/import.html", context)


def _required(request: Request) -> Sent:
    if not (sent := sent_file(request)):
        raise Refusal("Choose a file.")
    return sent


def _tell(request: Request, notes: list[str]) -> None:
    if notes:
        more = f" There are {len(notes) - SHOWN_NOTES} more like these." if notes[SHOWN_NOTES:] else ""
        messages.info(request, " ".join(f"{note.rstrip('.')}." for note in notes[:SHOWN_NOTES]) + more)


def self_test(request: Request, id: int) -> HttpResponse:
    test, member = self_test_for(request.user, id)
    context = {"member": member, "progress": (progress := publishing.progress(test))}
    if is_htmx(request):
        is_running = progress.state == State.RUNNING
        return render(request, "authoring/running.html", context) if is_running else HttpResponseClientRefresh()
    if test.question_id:
        return redirect("own_question", test.question_id)
    return render(request, "authoring/imported.html", context)


def image(request: Request, name: str) -> HttpResponse:
    return images.response(request.user, name)


def course_text(request: Request, id: int) -> HttpResponse:
    return exporting.of_course(request.user, id)


def problem_set_text(request: Request, id: int) -> HttpResponse:
    return exporting.of_problem_set(request.user, id)


def revision_text(request: Request, id: int, number: int) -> HttpResponse:
    return exporting.of_revision(request.user, id, number)
