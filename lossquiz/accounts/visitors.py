"""Pages that need no sign-in, and limits on what one person or address may ask of them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django_ratelimit.core import is_ratelimited

from lossquiz.accounts.throttle import address
from lossquiz.core.refusal import Refusal

View = Callable[..., HttpResponse]


def open_to_visitors(view: View) -> View:
    """Lets anybody open the page, unless the administrator has closed the site to visitors."""

    @login_not_required
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return (view if settings.OPEN_TO_VISITORS else login_required(view))(request, **arguments)

    guarded.is_for_visitors = True  # type: ignore[attr-defined]
    return guarded


def limit_rate(request: HttpRequest, what: str, *, person: int, address_of_visitors: int | None = None) -> None:
    """Refuses too many of `what` in a minute. It is for what is stored or sent, since calculation takes turns.

    A lecture hall of visitors shares an address, so its limit is wider, or there is none.
    """
    who, most = (request.user.pk, person) if request.user.is_authenticated else (address(request), address_of_visitors)
    if most and is_ratelimited(request, group=what, key=lambda *_: str(who), rate=(most, 60), increment=True):
        raise Refusal(f"That is more than {most} {what} in a minute. Wait a moment, then try again.", 429)
