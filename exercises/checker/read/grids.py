"""Written-out vectors and matrices. Their tokens become lists of lists, and in the tree those become `grid` nodes."""

import re
from enum import IntEnum
from itertools import pairwise
from typing import TypeGuard

from lark import Token

from exercises.checker.read.environments import MATRIX_OPENER
from exercises.checker.read.groups import Group, Item, bracket, flattened, is_sign, is_value, split
from exercises.checker.read.spelling import BREAK
from exercises.checker.read.syntax import Node, branch
from exercises.checker.wording import InvalidAnswer

MOST_ENTRIES = 200
_STARTS_A_VALUE = ("ELEMENT", "FUNCTION", "SUM_SIGN", "FRAC")


class Gaps(IntEnum):
    """Which spaces separate entries, beside commas."""

    NONE = 0
    BETWEEN_VALUES = 1  # [1 2], but [1 -2] is a difference
    BEFORE_SIGNS = 2  # [1 -2] too


def enclosed(items: list[Item], text: str, gaps: Gaps) -> list[Item]:
    """An answer in brackets, if it is entries that were typed or pasted without any."""
    has_grid = any(token.type == "SEPARATOR" or token in ("[", MATRIX_OPENER) for token in flattened(items))
    is_bare = _are_rows(items, gaps) or any(is_sign(item, ",", ";") for item in items)
    is_bare = is_bare or not (
        has_grid or any(isinstance(item, Group) and is_written_out(item, text, gaps) for item in items)
    )
    return [bracket([items], items[0].start_pos, "[]")] if is_bare and len(items) > 1 else items


def is_written_out(group: Group, text: str, gaps: Gaps) -> bool:
    items = group.items
    if group.opener not in ("(", "[") or any(item.type in ("RELATION", "IF", "ELSE") for item in items):
        return is_sign(group.opener, MATRIX_OPENER)
    if any(is_sign(item, ",", ";") for item in items):
        return True
    if group.opener == "(":  # which is more often a product, as in (2 a)
        return all(item.type in ("NUMBER", "SIGN", "TIMES") for item in items) and len(_entries(items, text, gaps)) > 1
    return len(_entries(items, text, gaps)) > 1 or _are_rows(items, gaps)


def as_lists(group: Group, text: str, gaps: Gaps) -> Group:
    """The same vector or matrix with a comma between entries, and each row in square brackets."""
    is_latex, at = group.opener == MATRIX_OPENER, group.start_pos
    if _are_rows(group.items, gaps):
        return bracket([[row] for row in group.items], at, "[]")
    lines = split(group.items if is_latex else with_line_ends(group.items, text), ";")
    rows = [
        [
            entry
            for cell in _trimmed(split(line, ","))
            for entry in _entries(cell, text, Gaps.NONE if is_latex else gaps)
        ]
        for line in _trimmed(lines)
    ]
    if not all(entry for row in rows for entry in row):
        raise InvalidAnswer("An entry is missing.", at)
    if len(rows) == 1 and not is_latex:
        return bracket(rows[0], at, "[]" if len(rows[0]) == 1 else group.opener + group.closer)
    if all(len(row) == 1 and _are_rows(row[0] * 2, Gaps.NONE) for row in rows):  # [[1, 2]; [3, 4]]
        return bracket([row[0] for row in rows], at, "[]")
    return bracket([[bracket(row, at, "[]")] for row in rows], at, "[]")


def _trimmed(parts: list[list[Item]]) -> list[list[Item]]:
    return parts[:-1] if len(parts) > 1 and not parts[-1] else parts


def _are_rows(items: list[Item], gaps: Gaps) -> bool:
    """Whether they are rows side by side with nothing between, as NumPy prints them."""
    rows = [item for item in items if _is_square_bracket(item) and (gaps or "," in item.items)]
    return len(rows) == len(items) > 1 and not any(_is_square_bracket(entry) for row in rows for entry in row.items)


def _is_square_bracket(item: Item) -> TypeGuard[Group]:
    return isinstance(item, Group) and item.opener == "[" and not item.head


def _space_before(item: Item, text: str) -> str:
    start = end = item.start_pos or 0
    while start and (text[start - 1].isspace() or text[start - 1] == BREAK):
        start -= 1
    return text[start:end].replace(BREAK, "")


def with_line_ends(items: list[Item], text: str) -> list[Item]:
    done = items[:1]
    for before, item in pairwise(items):
        ends_line = is_value(before) and item.type not in ("SEPARATOR", "IF", "ELSE")
        if ends_line and "\n" in _space_before(item, text):
            done.append(Token("SEPARATOR", ";", item.start_pos))
        done.append(item)
    return done


def _entries(items: list[Item], text: str, gaps: Gaps) -> list[list[Item]]:
    entries = [items[:1]]
    for before, item in pairwise(items):
        space = _space_before(item, text) if gaps and is_value(before) else ""
        if item.type == "SIGN":
            is_loose = re.match(r".\s", text[item.start_pos : (item.start_pos or 0) + 2])
            starts = "\t" in space or (gaps is Gaps.BEFORE_SIGNS and not is_loose)
        else:
            is_braced = isinstance(item, Group) and item.opener == "{" and not item.head
            starts = (is_value(item) or item.type in _STARTS_A_VALUE) and not is_braced
        if space and starts:
            entries.append([])
        entries[-1].append(item)
    return entries


def with_grids(node: Node, *, lying: bool = False) -> Node:
    """The tree with `grid` nodes for bracketed lists. With `lying`, the list in `[1, 2]^T` is taken for a row."""
    return _gridded(node, lying) if node.has("items") else node


def _gridded(node: Node, lying: bool) -> Node:
    if not node.args or node.kind == "element":
        return node
    if node.text == "∈":  # its right side is an interval
        return node
    if rows := _rows(node):
        if len({len(row) for row in rows}) > 1:
            raise InvalidAnswer("The rows of a matrix must be equally long.", node.at)
        if len(rows) * len(rows[0]) > MOST_ENTRIES:
            raise InvalidAnswer(f"A matrix may have {MOST_ENTRIES} entries at most.", node.at)
        return branch("grid", str(len(rows[0])), [_gridded(entry, False) for row in rows for entry in row], node.at)
    if node.kind not in ("call", "sum_sign"):
        return node._replace(args=tuple(_gridded(arg, lying) for arg in node.args))
    operand, *scripts = node.args
    if node.kind == "sum_sign" or not (operand.is_group and operand.args):
        return node._replace(args=(_gridded(operand, lying), *scripts))
    (inside,) = operand.args  # the arguments, which are no vector, and neither are the limits in sum(y_i, (i, 1, n))
    new = inside if inside.is_list and node.text in ("sum", "prod") else _gridded(inside, lying)
    if lying and node.text == "transpose" and new.kind == "grid" and not _is_row(inside.args[0].args[0]):
        new = new._replace(text=str(len(new.args)))
    return node._replace(args=(operand._replace(args=(new,)), *scripts))


def _is_row(node: Node) -> bool:
    return node.is_group and bool(node.args) and (node.text == "[]" or node.args[0].is_list)


def _members(node: Node) -> tuple[Node, ...]:
    return node.args[0].args if node.args[0].is_list else node.args


def _rows(node: Node) -> list[tuple[Node, ...]]:
    """The rows that a bracket holds, or none if it only groups."""
    if not node.is_group or node.text in ("(]", "[)"):
        return []
    inside = node.args[0]
    if not inside.is_list:
        is_one_row = node.text == inside.text == "[]" and inside.args and inside.args[0].is_list
        return [_members(inside)] if is_one_row and not any(map(_is_row, _members(inside))) else []
    return [_members(each) if _is_row(each) else (each,) for each in inside.args]
