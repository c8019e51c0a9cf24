from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lossquiz.accounts.request import Request
from lossquiz.core.ui.errors import refusal_as_message
from lossquiz.notices import services
from lossquiz.notices.calendar import calendar_of
from lossquiz.notices.models import Feed


@require_POST
def dismiss(request: Request, id: int | None = None) -> HttpResponse:
    """Dismisses a notice, and goes back to the first page or to a course's."""
    services.dismiss(request.user, request.POST.get("key", ""))
    return redirect("course", id) if id else redirect("home")


@never_cache
def choices(request: Request) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            for name, choose in ("email", services.want_email), ("calendar", services.want_calendar):
                if name in request.POST:
                    choose(request.user, request.POST[name] == "on")
        return redirect("notice_choices")
    context = {"sends_email": settings.SENDS_EMAIL, **services.choices_of(request.user)}
    return render(request, "notices/choices.html", context)


@never_cache
@login_not_required
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    feed = get_object_or_404(Feed.objects.select_related("user"), token=token, user__is_active=True)
    return HttpResponse(calendar_of(feed.user), content_type="text/calendar; charset=utf-8")
