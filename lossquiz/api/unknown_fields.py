"""Refuses a field that a call does not take, which would otherwise be ignored without a word."""

import json
from collections.abc import Callable, Iterator
from functools import wraps
from inspect import signature
from typing import Any, get_args, get_origin

from django.http import HttpRequest
from ninja.decorators import decorate_view
from pydantic import BaseModel

from lossquiz.core.refusal import Refusal

MOST_NAMED, LONGEST_NAME = 10, 60


def declaring_fields(view: Callable[..., Any]) -> Callable[..., Any]:
    """Has each request to the view carry the types of its parameters. A JSON body's is named `body`."""
    types = {name: each.annotation for name, each in signature(view).parameters.items()}

    def declare(run: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(run)
        def declared(request: HttpRequest, **path: Any) -> Any:
            vars(request)["parameter_types"] = types
            return run(request, **path)

        return declared

    return decorate_view(declare)(view)


def require_known_fields(request: HttpRequest) -> None:
    if unknown := list(_unknown(request, vars(request)["parameter_types"])):
        names = ", ".join(repr(name[:LONGEST_NAME]) for name in unknown[:MOST_NAMED])
        raise Refusal(f"This call does not take {names}, so nothing was done.")


def _unknown(request: HttpRequest, types: dict[str, Any]) -> Iterator[str]:
    if request.content_type != "multipart/form-data":
        try:
            sent = json.loads(request.body)
        except (ValueError, RecursionError):
            if "body" in types:  # its parser refuses it
                return
        else:
            yield from _outside(types.get("body", BaseModel), sent)
            return
    # A value for the address or the query is not read from a form.
    taken = {name for name, kind in types.items() if hasattr(kind, "__metadata__")}
    yield from (name for name in (*request.POST, *request.FILES) if name not in taken)


def _outside(kind: Any, sent: Any, path: str = "") -> Iterator[str]:
    """The paths in `sent` for which the type has no place, such as `items.0.point`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (list, dict):
        if isinstance(sent, origin):
            for key, value in sent.items() if isinstance(sent, dict) else enumerate(sent):
                yield from _outside(arguments[-1], value, f"{path}{key}.")
    elif origin:  # such as an optional record
        for each in arguments:
            yield from _outside(each, sent, path)
    elif isinstance(kind, type) and issubclass(kind, BaseModel) and isinstance(sent, dict):
        fields = {field.alias or name: field.annotation for name, field in kind.model_fields.items()}
        for name, value in sent.items():
            yield from _outside(fields[name], value, f"{path}{name}.") if name in fields else [f"{path}{name}"]
