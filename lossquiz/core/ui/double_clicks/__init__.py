"""Makes every form act once, however often it is sent. A view needs nothing from here unless it is an exception."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest

View = TypeVar("View", bound=Callable[..., Any])


def idempotent(view: View) -> View:
    """Marks a view that has its own way of telling a repeat, which spares it the queries."""
    view.is_idempotent = True  # type: ignore[attr-defined]
    return view


def judge_again(request: HttpRequest | None, **_: object) -> None:
    """Notes that the form was refused, though the reply's status will not say so. A repeat then gets a new try."""
    if request:
        request.was_refused = True  # type: ignore[attr-defined]
