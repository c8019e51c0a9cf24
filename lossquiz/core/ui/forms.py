from functools import partial
from typing import Any

from django.core.paginator import Page, Paginator
from django.forms import BaseForm, Form
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from lossquiz.core.ui.errors import showing_refusal


class EditingForm(Form):
    """Remembers what its page showed, so that a page left open does not undo what others have changed since."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class Renderer(TemplatesSetting):
    field_template_name = "ui/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to: none when the page is only being opened."""
    return request.POST if request.method == "POST" else None


def form_page(request: HttpRequest, form: BaseForm, title: str, button: str, **context: Any) -> HttpResponse:
    return render(request, "ui/form.html", {"form": form, "title": title, "button": button, **context})


def refusal_on(form: BaseForm, field: str | None = None) -> showing_refusal:
    """Shows a refusal among the form's errors."""
    return showing_refusal(partial(form.add_error, field))


def page_of(request: HttpRequest, rows: Any, size: int) -> "Page[Any]":
    """The page of rows that a link in `ui/pages.html` asks for."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
