from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.ops.operations import services


def status(request: Request) -> HttpResponse:
    return render(request, "operations/status.html", {"status": services.status(request.user)})


@require_POST
def retry(request: Request, kind: str) -> HttpResponse:
    count = services.retry(request.user, kind)
    messages.success(request, f"{count:,} job{pluralize(count)} will be tried again.")
    return redirect("status")


@require_POST
def resend(request: Request) -> HttpResponse:
    count = services.resend(request.user)
    messages.success(request, f"{count:,} score{pluralize(count)} will be sent again.")
    return redirect("status")
