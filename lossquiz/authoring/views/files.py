"""Tables and text files on their way in and out."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from exercises.authoring.text.reading import BadFile
from lossquiz.accounts.request import Request
from lossquiz.authoring import exporting, publishing, services
from lossquiz.authoring.access import self_test_for
from lossquiz.authoring.forms import ImportForm, UploadForm
from lossquiz.authoring.models import State
from lossquiz.courses.access import membership
from lossquiz.courses.files import download
from lossquiz.courses.models import INSTRUCTORS
from lossquiz.refusal import Refusal
from lossquiz.ui.forms import posted

SHOWN_NOTES = 5


def upload(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id, INSTRUCTORS)
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file, sheet, mark = (form.cleaned_data[name] for name in ("file", "sheet", "decimal"))
        try:
            question, notes = services.start_from_table(request.user, id, file, sheet, mark or None)
            if notes:
                more = f" There are {len(notes) - SHOWN_NOTES} more like these." if notes[SHOWN_NOTES:] else ""
                messages.info(request, " ".join(f"{note.rstrip('.')}." for note in notes[:SHOWN_NOTES]) + more)
            return redirect("edit_own_question", question.pk)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return render(request, "authoring/upload.html", {"member": member, "form": form})


def import_text(request: Request, id: int) -> HttpResponse:
    member = membership(request.user, id, INSTRUCTORS)
    form, problems = ImportForm(posted(request), request.FILES or None), list[str]()
    if form.is_valid():
        try:
            return redirect("self_test", publishing.import_file(request.user, id, form.cleaned_data["file"]).pk)
        except BadFile as error:
            problems += error.problems
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return render(request, "authoring/import.html", {"member": member, "form": form, "problems": problems})


def self_test(request: Request, id: int) -> HttpResponse:
    test, member = self_test_for(request.user, id)
    context = {"member": member, "progress": (progress := publishing.progress(test))}
    if "HX-Request" in request.headers:
        is_running = progress.state == State.RUNNING
        return render(request, "authoring/running.html", context) if is_running else HttpResponseClientRefresh()
    if test.question_id:
        return redirect("own_question", test.question_id)
    return render(request, "authoring/imported.html", context)


def course_text(request: Request, id: int) -> HttpResponse:
    return as_download(exporting.of_course(request.user, id))


def problem_set_text(request: Request, id: int) -> HttpResponse:
    return as_download(exporting.of_problem_set(request.user, id))


def revision_text(request: Request, id: int, number: int) -> HttpResponse:
    return as_download(exporting.of_revision(request.user, id, number))


def as_download(file: exporting.File) -> HttpResponse:
    return download(file.text, "application/toml; charset=utf-8", file.title, "toml")
