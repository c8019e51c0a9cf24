"""Any environment as a plain matrix, whose cells say by their classes how they are aligned and ruled."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, cycle, repeat

from exercises.markup.latex.groups import BREAK, Item, is_space, skip_spaces, take_argument, take_option, written

_BRACKETS = {
    **{"pmatrix": "()", "bmatrix": "[]", "Bmatrix": (r"\{", r"\}"), "vmatrix": "||", "Vmatrix": (r"\|", r"\|")},
    **{"cases": (r"\{", "."), "dcases": (r"\{", "."), "rcases": (".", r"\}")},
}
_ALIGNED = {"align", "aligned", "alignat", "alignedat", "flalign", "split"}
_WITH_COLUMNS = {"array", "darray", "subarray", "tabular"}
_SIDES = {"l": "left", "c": "centre", "r": "right", "p": "left"}
_RULES = (r"\hline", r"\hdashline")
_GAP = r" ?-?[\d.]+ ?(?:pt|e[mx]|[cm]m|in) ?"

Row = list[list[Item]]


def as_matrix(environment: str, body: list[Item], rewritten: Callable[[list[Item]], str]) -> str:
    name, rest = environment.removesuffix("*"), deque(body)
    side = take_option(rest, "[lcr]" if name.endswith("matrix") else "[tbc]") if "cases" not in name else ""
    if name.endswith("at"):
        take_argument(rest)
    spec = written(take_argument(rest)) if name in _WITH_COLUMNS else ""
    rows = _rows(rest)
    is_lines = name not in _WITH_COLUMNS and not name.endswith(("matrix", "cases", "substack"))
    style = r"\displaystyle " if is_lines or name in ("dcases", "darray") else r"\textstyle "
    if name in ("smallmatrix", "subarray", "substack"):
        style = r"\scriptstyle "
    if is_lines and len(rows) == len(rows[0]) == 1:
        return f"{{{rewritten(rows[0][0])}}}"

    ruled = [any(rule in row[0] for rule in _RULES) for row in rows]
    is_closed = False
    if len(rows) > 1 and len(rows[-1]) == 1 and all(is_space(each) or each in _RULES for each in rows[-1][0]):
        is_closed = ruled[-1]
        rows.pop()
    width = max(map(len, rows)) if any(ruled) or "|" in spec else 0
    lines = []
    for row, is_ruled in zip(rows, ruled, strict=False):
        edges = " above" * is_ruled + " below" * (is_closed and row is rows[-1])
        cells = []
        for cell, column in zip(row + [[]] * (width - len(row)), _columns(name, side, spec), strict=False):
            # An empty group gives a sign at the start of `&+ b` its left operand.
            content = "{}" * ("joined" in column) + rewritten([each for each in cell if each not in _RULES])
            cells.append(rf"\class{{{column}{edges}}}{{{style}{content}}}")
        lines.append("&".join(cells))
    kind = "small" if "script" in style else "lines" if is_lines else "cases" if "cases" in name else "grid"
    matrix = rf"\class{{table {kind}}}{{\begin{{matrix}}{BREAK.join(lines)}\end{{matrix}}}}"
    return r"{{\left{1}{0}\right{2}}}".format(matrix, *_BRACKETS[name]) if name in _BRACKETS else matrix


def _rows(rest: deque[Item]) -> list[Row]:
    rows: list[Row] = [[[]]]
    while rest:
        item = rest.popleft()
        if item in (BREAK, r"\cr"):
            take_option(rest, _GAP)
            skip_spaces(rest)
            rows.append([[]])
        elif item == "&":
            rows[-1].append([])
        else:
            rows[-1][-1].append(item)
    return rows


def _columns(name: str, side: str, spec: str) -> Iterator[str]:
    """The classes of each column in turn."""
    if name in _ALIGNED:
        return cycle(["right pair", "left joined"])
    if name == "eqnarray":
        return chain(["right", "centre"], repeat("left"))
    found = re.findall(r"([|:]*)([lcrp])([|:]*)", re.sub(r"[@!<>]?\{[^{}]*\}|\s", "", spec))
    given = [_SIDES[letter] + " before" * bool(before) + " after" * bool(after) for before, letter, after in found]
    return chain(given, repeat("left" if "cases" in name else _SIDES.get(side, "centre")))
