"""What a part asks for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Any, Literal, Self, TypeVar

from sympy import Expr, Rational

from exercises.checker.compare.numbers import MOST_PLACES, Places, required_places, value_of
from exercises.checker.compare.sets import merged
from exercises.checker.read import Answer, Formula, Kind, read
from exercises.checker.read.domains import Shaped
from exercises.checker.read.forms import Form
from exercises.checker.read.shapes import is_open
from exercises.checker.read.syntax import Node
from exercises.checker.read.vocabulary import Symbols, symbols_of
from exercises.checker.wording import InvalidAnswer, code, listed
from exercises.maths.arrays import Array, rows_of, shape_of

_PLAIN_FRACTION = re.compile(r"(-?[0-9]{1,18})(?:/([1-9][0-9]{0,17}))?")
_GRADIENT = re.compile(r"\W*(?:\\nabla|∇)(?!\s*\^)")
_Choice = TypeVar("_Choice", bound=StrEnum)


@dataclass(frozen=True)
class Spec:
    kind: Kind
    key: Formula
    symbols: Symbols = ()
    places: Places = None
    match: Literal["all", "any"] = "all"
    off_data: bool = False
    form: Form | None = None
    size: Literal["n", "m"] = "n"  # what feedback calls the number of readings
    called: str = "the answer"  # and what it calls the key, to say its shape

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Self:
        """Makes one from the fields of `lossquiz check --jsonl`. Raises `ValueError` for a bad field or key."""
        kind, symbols, form = notation_of(fields)
        key, places, match, off_data = map(fields.get, ("key", "places", "match", "off_data"))
        if isinstance(key, bool) or not isinstance(key, Formula | int | Decimal):
            raise ValueError("`key` must be a formula, as text.")
        if places not in (None, "exact") and not (type(places) is int and 0 <= places <= MOST_PLACES):
            raise ValueError(f"`places` must be `exact` or a whole number from 0 to {MOST_PLACES}.")
        if match not in (None, "all", "any"):
            raise ValueError("`match` must be `all` or `any`.")
        if off_data is not None and not isinstance(off_data, bool):
            raise ValueError("`off_data` must be true or false.")
        key = key if isinstance(key, Node) else str(key)
        size: Literal["n", "m"] = "m" if fields.get("size") == "m" else "n"
        called = "a gradient" if _GRADIENT.match(str(fields.get("label", ""))) else "the answer"
        spec = cls(kind, key, symbols, places, match or "all", bool(off_data), form, size, called)
        if kind is Kind.EQUATION and any(isinstance(domain, Shaped) for _, domain in symbols):
            raise ValueError("An equation cannot have vectors or matrices. Ask for an expression, or for working.")
        try:
            answer = spec.right_answer
            if kind is Kind.MATRIX and not all(size.is_Integer for size in shape_of(answer.value)):
                raise InvalidAnswer("It must be written out, as in `[[1, 2], [3, 4]]`.")
            if kind is Kind.SET:
                merged(answer.spans)
            elif spec.is_of_numbers:
                for number in chain(*rows_of(answer.value)) if kind is Kind.MATRIX else [answer.value]:
                    value_of(number)
                    required_places(number, places)
        except InvalidAnswer as error:
            raise ValueError(f"The key cannot be read. {error}") from None
        return spec

    @cached_property
    def right_answer(self) -> Answer:
        # A wrong answer meets the key of every named mistake, and most of those need no grammar.
        if self.kind is Kind.NUMBER and isinstance(self.key, str) and (plain := _PLAIN_FRACTION.fullmatch(self.key)):
            return Answer(self.key, Node("number", self.key), Rational(int(plain[1]), int(plain[2] or 1)))
        return read(self.key, self.kind, self.symbols)

    @property
    def is_of_numbers(self) -> bool:
        return self.kind is Kind.NUMBER or (self.kind is Kind.MATRIX and not self.symbols)

    def read(self, source: Formula) -> Answer:
        """A response, read as the shape of the key suggests where it could be read in several ways."""
        like = None if self._is_sized_by_place else shape_of(self.right_answer.value)
        return read(source, self.kind, self.symbols, like)

    def key_for(self, answer: Answer) -> Expr:
        """The key's value. If it is such as `2I`, it takes its size from the answer."""
        if self._is_sized_by_place:
            return read(self.key, self.kind, self.symbols, shape_of(answer.value)).value
        return self.right_answer.value

    @property
    def _is_sized_by_place(self) -> bool:
        key = self.right_answer.value
        return isinstance(key, Array) and any(map(is_open, key.shape))


def notation_of(fields: Mapping[str, Any]) -> tuple[Kind, Symbols, Form | None]:
    """The fields that decide how an answer is read, none of which says anything of the key."""
    symbols = fields.get("symbols")
    form = _chosen(Form, "form", fields["form"]) if fields.get("form") else None
    return _chosen(Kind, "kind", fields.get("kind")), () if symbols is None else symbols_of(symbols), form


def _chosen(choices: type[_Choice], field: str, value: object) -> _Choice:
    try:
        return choices(str(value))
    except ValueError:
        raise ValueError(f"{code(field)} must be one of {listed(map(code, choices))}.") from None
