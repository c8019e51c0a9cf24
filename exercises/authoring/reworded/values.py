"""The values of a built-in question's version, under the names by which an author's text and parts may use them."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache

from exercises.authoring.template.scope import Scope
from exercises.authoring.template.values import is_free
from exercises.kinds import EDITORS
from exercises.maths.numbers import Rounded
from exercises.questions.model import Content, Part


def scope_of(content: Content) -> Scope:
    """The table's columns, and the numbers that the student is given."""
    scope = Scope()
    for name, value in [*content["data"].items(), *content["given"].items()]:
        with suppress(ValueError, ZeroDivisionError):
            if _is_usable(name, scope):
                scope.values[name] = Fraction(value) if isinstance(value, str) else [*map(Fraction, value)]
    return scope


def words_of(content: Content) -> dict[str, str]:
    """What the student is given as words, such as the name of a loss."""
    return {name: value for name, value in content["given"].items() if re.fullmatch(r"[a-z][a-z -]+", value)}


def add_keys(scope: Scope, parts: Iterable[Part]) -> Mapping[str, str]:
    """Names each part's key that is a number by the part's id, without hyphens. Gives the ids by those names."""
    ids = {}
    for part in parts:
        name, editor = part["id"].replace("-", ""), EDITORS.get(part["kind"])
        is_number = editor and editor.key_is_value and re.fullmatch(r"-?\d+(?:[./]\d+)?", part["key"])
        if is_number and len(name) > 1 and _is_usable(name, scope):
            # A key that is exact is a fraction, unless its decimals end early.
            is_rounded = len(part["key"].partition(".")[2]) > part.get("places", 0) + 2
            scope.values[name], ids[name] = (Rounded if is_rounded else Fraction)(part["key"]), part["id"]
    return ids


def _is_usable(name: str, scope: Scope) -> bool:
    return _is_a_name(name) and is_free(name, scope)


@cache
def _is_a_name(name: str) -> bool:
    with suppress(ValueError):
        return bool(re.fullmatch(r"\w+", name)) and Scope({name: Fraction(7)}).result(name) == 7
    return False
