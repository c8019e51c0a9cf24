"""A line of a solution, as cases of which one must hold."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, product, repeat
from typing import NamedTuple, TypeVar

from sympy import Expr, S

from exercises.checker.read.domains import Shaped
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
    r"(?:there (?:is|are) |(?:it|this|the \w+) has )?no (?:real )?(?:solution|root|value)s?"
    r"(?: exists?)?(?: (?:for|of|in) \w+)?|(?:the system is )?inconsistent|never(?: true)?|always false"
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
_BRACED = re.compile(r"^(\s*\w+\s*)=(?=\s*\{[^{}]*\}\s*$)")
_NUMBERED_ROOT = re.compile(rf"(?<!\w)([^\W\d_]+)_?(?:[1-9]|\{{[1-9](?:[,/] ?[1-9])+\}})(?=[\s{BREAK}]*=)")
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
    other_readings: tuple["Statement", ...] = ()  # of a line with several `±`

    @property
    def relations(self) -> list[Relation]:
        return [relation for case in self.cases for relation in case]


_Cases = list[list[tuple[Node, str, Node]]]
_T = TypeVar("_T")


def sides_of(line: Term | Statement) -> list[Term]:
    return [line] if isinstance(line, Term) else [side for one in line.relations for side in (one.left, one.right)]


def in_words(text: str) -> Statement | None:
    """The statement that words such as "no solution" make, if they are such."""
    words = " ".join(respell(text).replace(BREAK, " ").split())
    if _NEVER.fullmatch(words):
        return Statement((), r"\text{no solution}")
    return Statement(((),), r"\text{all values}") if _ALWAYS.fullmatch(words) else None


def read_statement(text: str, names: Names) -> Statement:
    if said := in_words(text) or _partly_in_words(text, names):
        return said
    text = _listing_roots(_MINUS_PLUS.sub("-±", _SPARE_COMMA.sub(" ", respell(text))), names)
    if _DECIMAL_COMMA.search(text):
        raise InvalidAnswer("This comma could be a decimal point, or part two values. Write `.` or `or`.")
    tree = names.tree(text, is_set=bool(_MEMBERSHIP.search(text)))
    others = tuple(_statement(cases, names) for cases in _other_readings(tree))
    return Statement(_statement(_cases(tree), names).cases, latex(tree), others)


def _partly_in_words(text: str, names: Names) -> Statement | None:
    """As in `x = 1 or no solution`."""
    text = respell(text)
    for joint in ("or", "and"):
        pieces = re.split(rf"\b{joint}\b", text)
        if len(pieces) > 1 and any(map(in_words, pieces)):
            parts = [read_statement(piece, names) for piece in pieces]
            cases = (_any if joint == "or" else _all)([[*map(list, part.cases)] for part in parts])
            return Statement(tuple(map(tuple, cases)), rf" \text{{ {joint} }} ".join(part.latex for part in parts))
        if len(pieces) > 1:
            break
    return None


def _listing_roots(text: str, names: Names) -> str:
    """Reads `x = {1, 5}` and `x_1 = 1, x_2 = 5` as the values of `x`."""
    numbers = {name for name, domain in names.symbols if not (domain.is_series or isinstance(domain, Shaped))}
    if (found := _BRACED.match(text)) and found[1].strip() in numbers:
        return f"{found[1]}∈{text[found.end() :]}"
    letters = set(roots := _NUMBERED_ROOT.findall(text))
    if len(letters) != 1 or not letters <= numbers or len(roots) != text.count("="):
        return text
    if any(re.fullmatch(rf"{roots[0]}_?[0-9]", name) for name, _ in names.all):
        return text
    return re.sub(r"\band\b|;", " or ", _NUMBERED_ROOT.sub(r"\1", text))


def _other_readings(tree: Node) -> Iterator[_Cases]:
    """The signs of one relation go together, and apart from another's. But all may go together, or none."""
    counts = [[_both_signs(left, right) for left, _, right in case] for case in _cases(tree, split=False)]
    if any(sum(map(bool, case)) > 1 for case in counts):
        yield [case for sign in "+-" for case in _cases(_signed(tree, repeat(sign)))]
    if any(count > 1 for case in counts for count in case):
        with suppress(InvalidAnswer):  # there are too many cases
            yield _cases(tree, is_each_free=True)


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


def _cases(node: Node, *, split: bool = True, is_each_free: bool = False) -> _Cases:
    node, cases_of = node.bare, partial(_cases, split=split, is_each_free=is_each_free)
    if node.kind == "relation":
        if "∈" in node.text:
            return _membership(node)
        if equations := _by_letters(node):
            return _all([*map(cases_of, equations)])
        links = [link for link in zip(node.args, node.text, node.args[1:], strict=False) if not _is_endless(*link)]
        if not (split and _both_signs(node)):
            return [links]
        ways = [cases_of(_signed(node, chain(sign, repeat("±" if is_each_free else sign)))) for sign in "+-"]
        return _all(ways) if node.text == "≠" else _any(ways)
    if node.kind == "items" and set(node.text) == {"∪"} and node.args[0].text == "∈":
        first, *others = node.args
        return _any([_membership(first._replace(args=(first.args[0], where))) for where in (first.args[1], *others)])
    if node.kind != "items" or not set(node.text) <= set(",&∨"):
        raise InvalidAnswer("A line of a solution is an equation or an inequality, such as `2h = 6`.", node.at)
    items = _with_subjects(node.args)
    alternative = [node.text[:place].count("∨") for place in range(len(items))]
    groups = [[place for place, _ in group] for _, group in groupby(enumerate(alternative), key=lambda pair: pair[1])]
    return _any([_group([items[p] for p in group], node.text[group[0] : group[-1]], cases_of) for group in groups])


def _by_letters(relation: Node) -> list[Node]:
    """Reads `(x, y) = (2, 3)` as two equations."""
    letters, values = map(members, relation.args[:2])
    if relation.text == "=" and len(letters) == len(values) > 1 and all(each.kind == "symbol" for each in letters):
        return [branch("relation", "=", sides) for sides in zip(letters, values, strict=True)]
    return []


def _group(items: list[Node], joints: str, cases_of: Callable[[Node], _Cases]) -> _Cases:
    """Items with no `or` between them. Commas list the values of one letter, and otherwise mean `and`."""
    subjects = {outline(item.args[0]) if (item.kind, item.text) == ("relation", "=") else None for item in items}
    is_list = set(joints) == {","} and len(subjects) == 1 and None not in subjects and not items[0].args[0].args
    return (_any if is_list else _all)([*map(cases_of, items)])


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
    return [[link for link in ((low, signs[0], subject), (subject, signs[1], high)) if not _is_endless(*link)]]


def _is_endless(left: Node, sign: str, right: Node) -> bool:
    """Whether it is such as `x < ∞`, which says nothing."""
    low, high = ("".join(node.text for node in side.walk()).lstrip("+") for side in (left, right))
    return (sign in "<≤" and (low == "-inf" or high == "inf")) or (sign in ">≥" and (low == "inf" or high == "-inf"))


def _any(parts: list[list[list[_T]]]) -> list[list[_T]]:
    return _limited([case for part in parts for case in part])


def _all(parts: list[list[list[_T]]]) -> list[list[_T]]:
    cases: list[list[_T]] = [[]]
    for part in parts:
        cases = _limited([first + second for first, second in product(cases, part)])
    return cases


def _limited(cases: list[list[_T]]) -> list[list[_T]]:
    if len(cases) > MOST_CASES or sum(map(len, cases)) > MOST_RELATIONS:
        raise InvalidAnswer(f"A line may have {MOST_CASES} cases, and {MOST_RELATIONS} relations in them, at most.")
    return cases


def _both_signs(*trees: Node) -> int:
    return sum(node.text.count("±") for tree in trees for node in tree.walk() if node.kind in ("sum", "signed"))


def _signed(node: Node, signs: Iterator[str]) -> Node:
    """With the next of `signs` for each `±`."""
    if not node.args:
        return node
    text = re.sub("±", lambda _: next(signs), node.text)
    return node._replace(text=text, args=tuple(_signed(arg, signs) for arg in node.args))
