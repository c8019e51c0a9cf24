from typing import Any

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render


class Renderer(TemplatesSetting):
    field_template_name = "ui/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to: none when the page is only being opened."""
    return request.POST if request.method == "POST" else None


def form_page(request: HttpRequest, form: BaseForm, title: str, button: str, **context: Any) -> HttpResponse:
    return render(request, "ui/form.html", {"form": form, "title": title, "button": button, **context})
