"""The editor. Whatever was typed is saved, right or wrong, before anything else is done with it."""

import secrets
from typing import Any
from urllib.parse import urlencode

from csp.decorators import csp_update
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from exercises.authoring.faults import Fault, Faults, place_of
from exercises.authoring.preview import preview
from lossquiz.accounts.request import Request
from lossquiz.authoring import editing, publishing, services
from lossquiz.authoring.access import question_for
from lossquiz.authoring.drafts import definition_of
from lossquiz.authoring.forms import FORMS, PART_STYLE
from lossquiz.authoring.models import OwnQuestion
from lossquiz.authoring.views.files import take_upload
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.htmx import is_htmx
from lossquiz.core.ui.policy import style_source

PREVIEW_SECONDS = 1  # a page holds one of few threads, and the next save waits for it


@csp_update({"style-src": ["'self'", style_source(PART_STYLE)]})  # type: ignore[arg-type]  # it knows of no id
def edit(request: Request, id: int) -> HttpResponse:
    question, member = question_for(request.user, id)
    seed, conflict = max(_number(request.POST or request.GET, "seed"), 1), ""
    from_script = is_htmx(request)
    if request.method == "POST" and "untouched" not in request.POST:
        action, kind = request.POST.get("action", ""), request.POST.get("kind", "")
        draft = editing.posted_draft(kind if kind in FORMS else question.draft["kind"], request.POST)
        place, editor = editing.rearrange(draft, action[:60]), request.POST.get("editor", "")
        if action.startswith("upload ") and draft["kind"] == "template":
            take_upload(request, id, draft, action.removeprefix("upload "))
        try:
            editor = editor if editor.isalnum() and len(editor) <= 32 else ""
            saves = _number(request.POST, "saves")
            question = services.save_draft(request.user, id, draft, editor, saves, by_button=not from_script)
        except Refusal as refusal:
            question.draft, conflict = draft, str(refusal)
        if not conflict and not from_script:
            return _onward(request, question, action, seed + (action == "next"), place)
    context: dict[str, Any] = {"member": member, "question": question, "seed": seed, "conflict": conflict}
    context |= _preview(question, seed, member.course.full_notation)
    if from_script:
        return render(request, "authoring/preview.html", context)
    context |= {"whole": editing.sections(question.draft, question.columns), "editor": secrets.token_hex(8)}
    at_fault = [fault["anchor"] for fault in context.get("faults", [])]
    context["opened"] = editing.open_folds(question.draft, [*(request.POST or request.GET).getlist("open"), *at_fault])
    return render(
        request, "authoring/editor.html", context | {"part_style": PART_STYLE}, status=409 if conflict else 200
    )


def _onward(request: Request, question: OwnQuestion, action: str, seed: int, place: str) -> HttpResponse:
    if action == "publish":
        try:
            publishing.publish_draft(request.user, question.pk)
            return redirect("own_question", question.pk)
        except Faults as faults:
            places = "; ".join(dict.fromkeys(place_of(fault.path) for fault in faults.found[:3]))
            messages.error(request, f"The draft is saved, but cannot be tested yet. Check: {places}.")
        except Refusal as refusal:
            messages.error(request, str(refusal))
    elif action == "save":
        messages.success(request, "The draft is saved.")
    elif action.startswith("upload "):
        place = "" if messages.get_messages(request) else f"id_{action.removeprefix('upload ')}"
    query = urlencode({"seed": seed, "open": place or request.POST.getlist("open")[:50]}, doseq=True)
    place = "preview" if action in ("preview", "next") else place
    return redirect(f"{reverse('edit_own_question', args=[question.pk])}?{query}{place and '#'}{place}")


def _preview(question: OwnQuestion, seed: int, notation: str) -> dict[str, Any]:
    try:
        shown = preview(definition_of(question.draft, question.columns), seed, notation, PREVIEW_SECONDS)
    except Faults as faults:
        return {"faults": _listed([(None, fault) for fault in faults.found])}
    if shown is None:
        return {"is_deriving": True}
    faults_found = [(version.seed, fault) for version in shown.versions for fault in version.faults]
    return {"preview": shown, "sample": shown.versions[0].question, "faults": _listed([*faults_found])}


def _listed(faults: list[tuple[int | None, Fault]]) -> list[dict[str, Any]]:
    """The faults to list on the page: the first for each box."""
    listed: dict[str, dict[str, Any]] = {}
    for seed, fault in faults:
        anchor = editing.anchor(fault.path)
        listed.setdefault(
            anchor, {"anchor": anchor, "place": place_of(fault.path), "message": str(fault), "seed": seed}
        )
    return list(listed.values())


def _number(data: QueryDict, name: str) -> int:
    text = data.get(name, "")[:9]
    return int(text) if text.isdecimal() else 0
