"""A line of a solution, as cases of which one must hold."""

import re
from dataclasses import dataclass
from itertools import groupby, product
from typing import NamedTuple

from sympy import Expr, S

from exercises.checker.read.latex import latex
from exercises.checker.read.shapes import written
from exercises.checker.read.spelling import BREAK, respell
from exercises.checker.read.syntax import Node, branch
from exercises.checker.read.trees import members, outline
from exercises.checker.wording import InvalidAnswer
from exercises.checker.working.read.terms import Names, Term
from exercises.maths.arrays import NUMBER, difference, shape_of

MOST_CASES, MOST_RELATIONS = 16, 48
ONLY_NUMBERS = "Only numbers can be compared by an inequality, not vectors or matrices."

_SUBJECT = r"(?:[^\W\d]\w{0,9} )?"
_NEVER = re.compile(
    r"(?:there (?:is|are) )?no (?:real )?(?:solution|root|value)s?(?: exists?)?(?: (?:for|of) \w+)?"
    rf"|none|false|impossible|contradiction|(?:the )?empty set|{_SUBJECT}?(?:∈ ?)?(?:∅|\{{ ?\}})",
    re.IGNORECASE,
)
_ALWAYS = re.compile(
    rf"(?:(?:true|holds) for |{_SUBJECT}(?:is|can be) )?(?:all|any|every)"
    r"(?: real)?(?: (?:real|number|value)s?(?: of \w+)?| (?![a-z]{3}\b)\w{1,9})?"
    rf"|(?:always )?true|always|identity|real numbers|{_SUBJECT}?(?:(?:∈|in) ?)?reals",
    re.IGNORECASE,
)
_MEMBERSHIP = re.compile(r"∈|\bin\b")
_SPARE_COMMA = re.compile(rf",(?=[\s{BREAK}]*(?:and|or)\b)")
_MINUS_PLUS = re.compile(rf"∓|{BREAK}mp{BREAK}")
_DECIMAL_COMMA = re.compile(r"=\s*-?[0-9]+,[0-9]+\s*$")


class Relation(NamedTuple):
    left: Term
    sign: str
    right: Term

    @property
    def gap(self) -> Expr:
        return difference(self.left.value, self.right.value)


Case = tuple[Relation, ...]  # all of which hold


@dataclass(frozen=True, eq=False)
class Statement:
    cases: tuple[Case, ...]
    latex: str = ""
    matched: "Statement | None" = None  # the other reading of `x = ±1 and y = ±2`, in which the signs go together

    @property
    def relations(self) -> list[Relation]:
        return [relation for case in self.cases for relation in case]


_Cases = list[list[tuple[Node, str, Node]]]


def in_words(text: str) -> Statement | None:
    """The statement that words such as "no solution" make, if they are such."""
    words = " ".join(respell(text).replace(BREAK, " ").split())
    if _NEVER.fullmatch(words):
        return Statement((), r"\text{no solution}")
    return Statement(((),), r"\text{all values}") if _ALWAYS.fullmatch(words) else None


def read_statement(text: str, names: Names) -> Statement:
    if said := in_words(text):
        return said
    text = _MINUS_PLUS.sub("-±", _SPARE_COMMA.sub(" ", respell(text)))
    if _DECIMAL_COMMA.search(text):
        raise InvalidAnswer("This comma could be a decimal point, or part two values. Write `.` or `or`.")
    tree = names.tree(text, is_set=bool(_MEMBERSHIP.search(text)))
    cases, matched = _cases(tree), None
    if any(sum(_has_both_signs(left, right) for left, _, right in case) > 1 for case in _cases(tree, split=False)):
        matched = _statement([case for sign in "+-" for case in _cases(_signed(tree, sign))], names)
    return Statement(_statement(cases, names).cases, latex(tree), matched)


def _statement(cases: _Cases, names: Names) -> Statement:
    relations = {link: _relation(*link, names) for link in dict.fromkeys(link for case in cases for link in case)}
    return Statement(tuple(tuple(relations[link] for link in case) for case in cases))


def _relation(left: Node, sign: str, right: Node, names: Names) -> Relation:
    first = names.term(left)
    second = names.term(right, shape_of(first.value))
    shapes = [shape_of(side.value) for side in (first, second) if side.value is not S.Zero]
    if len(set(shapes)) > 1:
        raise InvalidAnswer("The sides do not fit: one is {}, and the other {}.".format(*map(written, shapes)), left.at)
    if sign != "=" and set(shapes) - {NUMBER}:
        raise InvalidAnswer(ONLY_NUMBERS, left.at)
    return Relation(first, sign, second)


def _cases(node: Node, *, split: bool = True) -> _Cases:
    node = node.bare
    if node.kind == "relation":
        if "∈" in node.text:
            return _membership(node)
        links = list(zip(node.args, node.text, node.args[1:], strict=False))
        if not (split and _has_both_signs(node)):
            return [links]
        ways = [_cases(_signed(node, sign)) for sign in "+-"]
        return _all(ways) if node.text == "≠" else _any(ways)
    if node.kind == "items" and set(node.text) == {"∪"} and node.args[0].text == "∈":
        first, *others = node.args
        return _any([_membership(first._replace(args=(first.args[0], where))) for where in (first.args[1], *others)])
    if node.kind != "items" or not set(node.text) <= set(",&∨"):
        raise InvalidAnswer("A line of a solution is an equation or an inequality, such as `2h = 6`.", node.at)
    items = _with_subjects(node.args)
    alternative = [node.text[:place].count("∨") for place in range(len(items))]
    groups = [[place for place, _ in group] for _, group in groupby(enumerate(alternative), key=lambda pair: pair[1])]
    return _any([_group([items[p] for p in group], node.text[group[0] : group[-1]], split) for group in groups])


def _group(items: list[Node], joints: str, split: bool) -> _Cases:
    """Items with no `or` between them. Commas list the values of one letter, and otherwise mean `and`."""
    subjects = {outline(item.args[0]) if (item.kind, item.text) == ("relation", "=") else None for item in items}
    is_list = set(joints) == {","} and len(subjects) == 1 and None not in subjects and not items[0].args[0].args
    return (_any if is_list else _all)([_cases(item, split=split) for item in items])


def _with_subjects(items: tuple[Node, ...]) -> list[Node]:
    """Reads `h = 1 or 5` as `h = 1 or h = 5`."""
    result: list[Node] = []
    for item in items:
        is_value = item.bare.kind not in ("relation", "items")
        if is_value and result and (result[-1].kind, result[-1].text) == ("relation", "="):
            item = branch("relation", "=", (result[-1].args[0], item))
        result.append(item)
    return result


def _membership(node: Node) -> _Cases:
    if node.text != "∈":
        raise InvalidAnswer("Write one value and one set, as in `h ∈ [1, 5]`.", node.at)
    subject, where = node.args
    if where.text == "{}":
        return _any([_cases(branch("relation", "=", (subject, member))) for member in members(where)])
    if not (where.is_group and where.args and where.args[0].is_list and len(where.args[0].args) == 2):
        raise InvalidAnswer("Write a set as `{1, 5}` or `[1, 5]`.", where.at)
    (low, high), signs = where.args[0].args, ["≤" if end in "[]" else "<" for end in where.text]
    ends = [((low, signs[0], subject), low, "-inf"), ((subject, signs[1], high), high, "inf")]
    return [[link for link, end, endless in ends if "".join(n.text for n in end.walk()).lstrip("+") != endless]]


def _any(parts: list[_Cases]) -> _Cases:
    return _limited([case for part in parts for case in part])


def _all(parts: list[_Cases]) -> _Cases:
    cases: _Cases = [[]]
    for part in parts:
        cases = _limited([first + second for first, second in product(cases, part)])
    return cases


def _limited(cases: _Cases) -> _Cases:
    if len(cases) > MOST_CASES or sum(map(len, cases)) > MOST_RELATIONS:
        raise InvalidAnswer(f"A line may have {MOST_CASES} cases, and {MOST_RELATIONS} relations in them, at most.")
    return cases


def _has_both_signs(*trees: Node) -> bool:
    return any(node.kind in ("sum", "signed") and "±" in node.text for tree in trees for node in tree.walk())


def _signed(node: Node, sign: str) -> Node:
    if not node.args:
        return node
    return node._replace(text=node.text.replace("±", sign), args=tuple(_signed(arg, sign) for arg in node.args))
