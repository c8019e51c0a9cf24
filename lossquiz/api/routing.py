"""What every router shares: lists come in pages, and most calls only pass their address on to a service function."""

import re
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from ninja import Field, Schema
from ninja.pagination import LimitOffsetPagination, RouterPaginated

from lossquiz.accounts.request import Request
from lossquiz.api.unknown_fields import declaring_fields

NO_CONTENT = {204: None}


class Paging(LimitOffsetPagination):
    """Paging by limit and offset, bounded since a database cannot skip more rows than fit its integers."""

    class Input(Schema):
        limit: int = Field(100, ge=1, lt=2**31)
        offset: int = Field(0, ge=0, lt=2**31)


class Router(RouterPaginated):
    def __init__(self, module: str, tags: list[str]) -> None:
        super().__init__(tags=tags)
        self.module = module  # with a call's name, it makes the `operationId`

    def add_api_operation(self, path: str, methods: list[str], view_func: Callable[..., Any], **options: Any) -> None:
        super().add_api_operation(path, methods, declaring_fields(view_func), **options)

    def forward(
        self, route: str, name: str, service: Callable[..., object], response: Any = None, body: Any = None
    ) -> None:
        """Adds a call such as `GET /regrades/{id:id}`. `service` gets the user, the path's values and the body's."""
        method, path = route.split()
        kinds = {key: int if converter == "id:" else str for converter, key in re.findall(r"{(\w+:)?(\w+)}", path)}

        def view(request: Request, body: Schema | None = None, **values: Any) -> object:
            return service(request.user, *(values[key] for key in kinds), **dict(body or {}))

        taken = kinds | ({"body": body} if body else {})
        signature = Signature([Parameter(key, Parameter.KEYWORD_ONLY, annotation=kind) for key, kind in taken.items()])
        vars(view)["__signature__"], view.__module__, view.__name__ = signature, self.module, name
        self.api_operation([method], path, **({"response": response} if response else {}))(view)
