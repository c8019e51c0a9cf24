"""The questions that colleagues share."""

import secrets

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from lossquiz.accounts.request import Request
from lossquiz.authoring import sharing
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.core.ui.forms import page_of
from lossquiz.courses.access import membership

PAGE = 50


def index(request: Request, id: int) -> HttpResponse:
    page = page_of(request, sharing.offers(request.user, id, request.GET.get("search", "")), PAGE)
    return render(request, "authoring/shared.html", {"member": membership(request.user, id), "page": page})


def offer(request: Request, id: int, question_id: int) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            copy = sharing.take_copy(request.user, id, question_id)
            messages.success(request, "This copy is your course's own. Edits to it and to the original stay apart.")
            return redirect("own_question", copy.pk)
    title, sample = sharing.sample(request.user, id, question_id, secrets.randbits(64))
    context = {"member": membership(request.user, id), "title": title, "sample": sample}
    return render(request, "authoring/offer.html", context)
