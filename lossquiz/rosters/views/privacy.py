from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from lossquiz.accounts.models import User
from lossquiz.accounts.request import Request
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.courses.services import managed_member
from lossquiz.rosters import privacy


def own_data(request: Request) -> HttpResponse:
    return privacy.export_own(request.user)


def member_data(request: Request, id: int, member_id: int) -> HttpResponse:
    if "download" in request.GET:
        return privacy.export_member(request.user, id, member_id)
    member = managed_member(request.user, id, member_id)
    erase = partial(privacy.erase_member, request.user, id, member_id)
    return _page(request, member.user, erase, reverse("people", args=[id]), member.course.title)


def account_data(request: Request, id: int) -> HttpResponse:
    if "download" in request.GET:
        return privacy.export_account(request.user, id)
    erase = partial(privacy.erase_account, request.user, id)
    return _page(request, privacy.account_for(request.user, id), erase, reverse("accounts"))


def _page(request: Request, person: User, erase: Callable[[str], None], back: str, course: str = "") -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            erase(request.POST.get("confirm", ""))
            messages.success(request, "The data is erased.")
            return redirect(back)
    return render(request, "rosters/data.html", {"person": person, "back": back, "course": course})
