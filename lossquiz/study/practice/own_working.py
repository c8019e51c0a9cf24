"""Checks any working that somebody brings. Nothing is stored."""

from typing import cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from exercises.authoring.template.parts import letters_in
from exercises.kinds.working.making import FIELDS, read_fields, task_of
from exercises.questions.marking import mark
from exercises.questions.model import Part
from lossquiz.accounts.visitors import open_to_visitors
from lossquiz.answering.boxes import Box
from lossquiz.answering.forms import posted_texts, storable
from lossquiz.answering.views import show_reading
from lossquiz.core.ui.double_clicks import idempotent

ID = "working"
_AS_TYPED = {"class": "formula", "spellcheck": "false", "autocapitalize": "none", "autocomplete": "off"}


def _box(label: str, help_text: str, initial: str = "", rows: int = 0) -> forms.Field:
    widget = forms.Textarea({**_AS_TYPED, "rows": rows}) if rows else forms.TextInput(_AS_TYPED)
    return forms.CharField(
        label=label, help_text=help_text, initial=initial, required=False, max_length=500, widget=widget
    )


class Givens(forms.Form):
    start = _box("Start from", "An expression, an equation or an inequality.", "1/n sum((y_i - h)^2)")
    symbols = _box("Letters", "As in: w, h positive, y data", "h, w, w0, w1, a, b, c, x data, y data")
    goal = _box(FIELDS["goal"].label, FIELDS["goal"].help)
    solve_for = _box(FIELDS["solve_for"].label, FIELDS["solve_for"].help)
    names = _box("Names", FIELDS["names"].help, rows=2)
    assume = _box(FIELDS["assume"].label, FIELDS["assume"].help)

    def part(self) -> Part:
        """Raises `ValueError`, in Markdown, if the givens cannot be read."""
        typed = {field.name: (field.value() or "").strip() for field in self}
        if self.errors:
            raise ValueError(" ".join(f"{field.label}: {error}" for field in self for error in field.errors))
        if not typed["start"]:
            raise ValueError("Say what the working starts from.")
        symbols = letters_in(typed.pop("symbols"))
        fields = read_fields(**typed) | {"symbols": symbols, "every_step": bool(typed["goal"])}
        task_of(fields)
        return cast(Part, {"id": ID, "kind": "working", "prompt": "Your working", "key": "", "mistakes": [], **fields})


@open_to_visitors
@idempotent
def check(request: HttpRequest) -> HttpResponse:
    givens = Givens(request.POST if request.method == "POST" else None)
    text, problem = storable({ID: "\n".join(posted_texts(request, ID))})[ID], ""
    try:
        part = givens.part()
    except ValueError as error:
        part, problem = Givens().part(), str(error)  # any will do, to hold the text
    feedback = mark([part], {ID: text})[ID] if text.strip() and not problem else None
    context = {
        "givens": givens,
        "boxes": [Box(part, text, text, feedback)],
        "problem": problem,
        "offers_hints": True,
        "practice": True,
        "has_more": any(givens[name].value() for name in ("goal", "solve_for", "names", "assume")),
        "preview_url": reverse("own_working_preview"),
        "preview_fields": "".join(f",{name}" for name in givens.fields),
    }
    return render(request, "practice/own_working.html", context, status=422 if problem else 200)


@open_to_visitors
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    try:
        return show_reading(request, [Givens(request.POST).part()], ID)
    except ValueError as error:
        lines = [{"text": line, "message": error.args[0]} for line in request.POST.get(ID, "").splitlines()[:1]]
        return render(request, "answering/lines.html", {"lines": lines})
