"""Feedback on numbers and sets."""

from collections.abc import Sequence

from sympy import Expr

from exercises.checker.compare.numbers import Places, is_close, required_places, value_of
from exercises.checker.compare.sets import is_member, is_point, same_ends, same_piece
from exercises.checker.explain import Feedback
from exercises.checker.explain.examples import shown
from exercises.checker.read.sets import Span
from exercises.checker.read.syntax import Node
from exercises.maths.nodes import negate


def explain_number(response: Expr, key: Expr, places: Places, tree: Node) -> Feedback:
    return Feedback(number_slip(response, key, places, tree), f"The right value is {shown(value_of(key))}.")


def number_slip(response: Expr, key: Expr, places: Places, tree: Node) -> str:
    if is_close(negate(response), key, places):
        return "Yours has the opposite sign."
    given = _places_given(tree)
    if given and response.is_Rational and is_close(response, key, given):
        return _more_places(required_places(key, places), given)
    if tree.kind in ("number", "signed") and response.is_Rational:
        return "That is not the right value."
    return f"Yours comes to {shown(value_of(response))}, which is not the right value."


def _places_given(tree: Node) -> int:
    decimals = [node.text.partition(".")[2] for node in tree.walk() if node.kind == "number"]
    return max((len(digits) for digits in decimals if digits.isdigit()), default=0)


def _more_places(needed: int | None, given: int) -> str:
    if needed is None:
        return "Right but for rounding: give the exact value, as a fraction or a root."
    if needed - given > 1:
        return f"Right as far as it goes: give {needed} decimal places, or the exact value."
    return "Right as far as it goes: give one more decimal place, or the exact value."


def explain_set(
    response: Sequence[Span], key: Sequence[Span], places: Places, tree: Node, *, any_one: bool
) -> Feedback:
    if any_one:
        is_one = len(response) == 1 and is_point(response[0])
        return Feedback("That is not one of the values asked for." if is_one else "Give one value that works.")
    return Feedback(_set_slip(response, key, places, _places_given(tree)))


def _set_slip(response: Sequence[Span], key: Sequence[Span], places: Places, given: int) -> str:
    if not response:
        return "The set asked for is not empty."
    if len(response) == len(key):
        pairs = list(zip(response, key, strict=True))
        if all(same_ends(mine, right, places) and not is_point(right) for mine, right in pairs):
            return "Check whether each end belongs to the set."
        if given and all(same_piece(mine, right, given) for mine, right in pairs):
            return "Right but for rounding: give exact values, or more decimal places."
    if len(response) > len(key) and all(map(is_point, key)):
        return "That is not the set asked for: it has too many members."
    if all(is_member(mine, key, places) or any(same_piece(mine, right, places) for right in key) for mine in response):
        return "What you give belongs to the set, but there is more."
    return "That is not the set asked for."
