"""Renders a piece of a template once for each content, and keeps the HTML.

    {% kept autofocus part=box.part %} … {% fresh %}{{ box.text }}{% endfresh %} … {% endkept %}

The values that `kept` names are the key, so they must be plain data. A piece that reads any other variable is rendered
but not kept, so nobody can be shown what was made from another person's values. What is `fresh` is rendered every time,
with the variables that stand outside `kept`.
"""

import pickle
import secrets
from collections.abc import Collection
from typing import Any
from urllib.parse import quote

from django import template
from django.template import Context, Node, NodeList, TemplateSyntaxError
from django.template.base import FilterExpression, Parser, Token
from django.template.loader_tags import BlockNode
from django.urls import get_script_prefix, set_script_prefix

MOST_CHARACTERS = 2_000_000  # in each process, and then all is forgotten

_HOLES = "fresh holes"  # a name that no template can write
_HOLE, _PREFIX = secrets.token_hex(16), f"/{secrets.token_hex(16)}/"  # and marks that no text can hold

register = template.Library()


class _Piece:
    """HTML that is finished but for its holes, and for the script prefix, which holds the secret of an LMS's launch."""

    def __init__(self, html: str, holes: list[NodeList]) -> None:
        self.start, *after = html.split(_HOLE)
        self.rest = [(holes[int(number)], text) for number, text in zip(after[::2], after[1::2], strict=True)]
        self.has_addresses = _PREFIX in html

    def render(self, context: Context) -> str:
        html = self.start
        for hole, text in self.rest:
            html += hole.render(context) + text
        return html.replace(_PREFIX, quote(get_script_prefix())) if self.has_addresses else html


class _Store(dict[tuple[Node, bytes], _Piece]):
    characters = 0

    def keep(self, key: tuple[Node, bytes], piece: _Piece, size: int) -> None:
        self.characters += size
        self[key] = piece
        if self.characters > MOST_CHARACTERS:
            self.characters = 0
            self.clear()


_store = _Store()


class _Outside(dict[str, Any]):
    """The variables outside a piece, which note whether any was asked for that is not among the `named`."""

    def __init__(self, context: Context, named: Collection[str]) -> None:
        self.context, self.named, self.was_read = context, {*named, "True", "False", "None", "forloop"}, False

    def __contains__(self, name: Any) -> bool:
        self.was_read |= name not in self.named
        return name != "forloop" and name in self.context  # every loop asks for it, whether or not it is used

    def __missing__(self, name: str) -> Any:
        return self.context[name]


class _Kept(Node):
    child_nodelists = ()  # it holds no blocks, so `extends` need not search it

    def __init__(self, names: list[str], values: dict[str, FilterExpression], body: NodeList) -> None:
        self.names, self.values, self.body = names, values, body

    def render(self, context: Context) -> str:
        given = {name: context[name] for name in self.names if name in context}
        for name, value in self.values.items():
            given[name] = value.resolve(context)
        key = self, pickle.dumps(given)  # never loaded: it is the quickest exact spelling of a value
        if piece := _store.get(key):
            return piece.render(context)
        holes: list[NodeList] = []
        outside, prefix = _Outside(context, self.names), get_script_prefix()
        inside = Context(outside, context.autoescape)  # not a copy, which would hold the request
        inside.template = context.template
        inside.push({**given, _HOLES: holes})
        set_script_prefix(_PREFIX)
        try:
            html = self.body.render(inside)
        finally:
            set_script_prefix(prefix)
        piece = _Piece(html, holes)
        if not outside.was_read:
            _store.keep(key, piece, len(key[1]) + len(html))
        return piece.render(context)


class _Fresh(Node):
    child_nodelists = ()

    def __init__(self, body: NodeList) -> None:
        self.body = body

    def render(self, context: Context) -> str:
        if (holes := context.get(_HOLES)) is None:
            return self.body.render(context)
        holes.append(self.body)
        return f"{_HOLE}{len(holes) - 1}{_HOLE}"


@register.tag
def kept(parser: Parser, token: Token) -> Node:
    arguments = [each.partition("=") for each in token.split_contents()[1:]]
    values = {name: parser.compile_filter(value) for name, _, value in arguments if value}
    return _Kept([name for name, _, value in arguments if not value], values, _body(parser, "kept"))


@register.tag
def fresh(parser: Parser, _: Token) -> Node:
    return _Fresh(_body(parser, "fresh"))


def _body(parser: Parser, tag: str) -> NodeList:
    body = parser.parse([f"end{tag}"])
    parser.delete_first_token()
    if body.get_nodes_by_type(BlockNode):
        raise TemplateSyntaxError(f"'{tag}' cannot hold a block, which differs from page to page.")
    return body
