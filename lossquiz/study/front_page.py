"""The first page: a person's courses, or for a visitor, what LossQuiz is and a question to try."""

from typing import Any, cast

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from exercises.families import catalogue
from exercises.questions.notation import USUAL
from lossquiz.accounts import rules, second_factor
from lossquiz.accounts.request import Request
from lossquiz.assessment.classroom.views.overview import home
from lossquiz.study.practice.tickets import Ticket
from lossquiz.study.practice.views import show
from lossquiz.study.practice.work import Work

FAMILY, LEVEL = "loss-at-w", 1
TEMPLATE = "study/front_page.html"


@login_not_required
def front_page(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return home(cast(Request, request))
    if second_factor.held_user(request):
        return redirect("give_code")
    context: dict[str, Any] = {"families": len(catalogue()), "rules": rules.stored()}
    if not settings.OPEN_TO_VISITORS:
        return render(request, TEMPLATE, context)
    return show(request, Ticket(FAMILY, LEVEL, USUAL, scope=""), Work(), {}, page=TEMPLATE, **context)
