"""No code outside `exercises/kinds` tells kinds apart by their names, or by the fields that only some of them have."""

import ast
import re
from inspect import get_annotations
from pathlib import Path

import pytest

from exercises.kinds import KINDS
from exercises.kinds.part import Part

ROOT = Path(__file__).parents[2]
# The checker and its command are below the kinds, with a grammar for some of their names.
EXEMPT = "exercises/kinds/", "exercises/checker/", "lossquiz/ops/cli/check.py"
OWN_FIELDS = {
    field
    for kind in KINDS.values()
    for each in kind.__mro__
    for field in get_annotations(get_annotations(each).get("part", Part))
} - set(get_annotations(Part))
NAMES, FIELDS = "|".join(KINDS), "|".join(OWN_FIELDS)
IN_PAGES = re.compile(
    rf"""kind\s*[!=]=+\s*["']({NAMES})["']|part\.kind (not )?in |\bpart\.({FIELDS})\b|\[value="({NAMES})"\]"""
)


def strings_in(*nodes):
    """Those that stand there alone, or in a collection."""
    for node in nodes:
        if isinstance(node, ast.Constant):
            yield node.value
        yield from strings_in(*getattr(node, "elts", []), *(node.keys if isinstance(node, ast.Dict) else []))


def is_branch(node):
    match node:
        case ast.Compare(left=left, ops=[ast.In() | ast.NotIn()]) if OWN_FIELDS & {*strings_in(left)}:
            return "part" in ast.unparse(node.comparators[0])
        case ast.Compare(left=left, comparators=others):
            sides = list(map(ast.unparse, [left, *others]))
            if any(re.fullmatch(r"(part|written)(\['kind'\]|\.kind)", side) for side in sides):
                return True
            names = KINDS.keys() & {*strings_in(left, *others)}
            if any(side.endswith(".kind") for side in sides):  # a syntax tree has a kind `number` too
                names -= {"number"}
            return bool(names) and any("kind" in side for side in sides)
        case ast.MatchValue(value=value):
            return bool({*strings_in(value)} & (KINDS.keys() - {"number"}))
        case ast.Dict() | ast.Tuple() | ast.Set() | ast.List():  # a table of kinds
            return len({*strings_in(node)} & KINDS.keys()) > 1
        case (
            ast.Subscript(value=of, slice=field) | ast.Call(func=ast.Attribute(value=of, attr="get"), args=[field, *_])
        ):
            return bool(OWN_FIELDS & {*strings_in(field)}) and "part" in ast.unparse(of)
        case ast.ImportFrom(module=module, names=names):  # a kind's class, as for `isinstance`
            classes = {kind.__name__ for kind in KINDS.values()} | {"KIND"}
            is_of_folder = re.fullmatch(rf"exercises\.kinds\.({NAMES})", module or "")
            return bool(is_of_folder and classes & {each.name for each in names})
    return False


def branches_in(text, suffix):
    if suffix == ".py":
        without_exports = re.sub(r"(?m)^__all__ = .*\]$", "", text)  # builders are named after their kinds
        return [node.lineno for node in ast.walk(ast.parse(without_exports)) if is_branch(node)]
    return [number for number, line in enumerate(text.splitlines(), 1) if IN_PAGES.search(line)]


def test_no_line_outside_the_folders_branches_on_a_kind():
    found = [
        f"{name}:{line}"
        for package in ("exercises", "lossquiz")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".html", ".css", ".js")
        and "migrations" not in path.parts  # a column may have a kind's name
        and not (name := path.relative_to(ROOT).as_posix()).startswith(EXEMPT)
        for line in branches_in(path.read_text("utf-8"), path.suffix)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("line", "suffix"),
    [
        ('part["kind"] == "drag"', ".py"),
        ('each["kind"] in ("number", "set")', ".py"),
        ('part["kind"] in KEYED', ".py"),
        ('written.kind != "number"', ".py"),
        ('"choices" in part', ".py"),
        ('part.get("conditions", [])', ".py"),
        ('GUIDANCE = {"list": 1, "order": 2}', ".py"),
        ("from exercises.kinds.drag import Drag", ".py"),
        ('{% if part.kind == "multi" %}', ".html"),
        ("{% if box.part.choices %}", ".html"),
        ('.part:has([value="written"]:checked)', ".css"),
    ],
)
def test_the_search_finds_each_way_of_branching(line, suffix):
    assert branches_in(line, suffix)
