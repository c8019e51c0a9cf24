"""The syntax tree, which keeps the student's order and brackets, and the parser that builds it."""

from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedToken
from lark.lexer import Lexer

from exercises.checker.wording import InvalidAnswer, code

TALLEST_TREE = 100
VARYING = ("symbol", "series", "element", "statistic", "size", "index")  # the kinds of node that are not constant
BESIDE = " "  # the operator between factors written side by side


class Node(NamedTuple):
    """A node of the tree. `text` is a name, a number, a pair of brackets, or one operator for each gap in `args`.

    A `call` and a `sum_sign` have three args: the operand, the subscript and the superscript.
    """

    kind: str
    text: str = ""
    args: tuple["Node", ...] = ()
    at: int = 0
    height: int = 0

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if node.args:
                pending += node.args[::-1]

    def has(self, *kinds: str) -> bool:
        pending = [self]
        for node in pending:
            if node.kind in kinds:
                return True
            pending += node.args
        return False

    @property
    def is_group(self) -> bool:
        return self.kind == "bracket" and self.text != "||"

    @property
    def is_list(self) -> bool:
        return self.kind == "items" and set(self.text) == {","}

    @property
    def bare(self) -> "Node":
        """The node without the brackets round it."""
        return self.args[0].bare if self.is_group and self.args else self

    @property
    def arguments(self) -> tuple["Node", ...]:
        """What a call is applied to."""
        operand = self.args[0]
        if not operand.is_group:
            return (operand,)
        inside = operand.args
        if not (inside and inside[0].is_list):
            return inside
        *first, last = inside[0].args
        has_limits = self.text in ("sum", "prod") and last.bare.is_list  # sum(y_i, (i, 1, n))
        return (*first, *last.bare.args) if has_limits else (*first, last)


NOTHING = Node("nothing")
_HEIGHT = attrgetter("height")
_SEPARATORS = {"and": "&", "or": "∨", ";": ","}


def branch(kind: str, text: str, args: Any, at: int | None = None) -> Node:
    height = 1 + max(map(_HEIGHT, args)) if args else 1
    if height > TALLEST_TREE:
        raise InvalidAnswer(f"Operations may nest {TALLEST_TREE} deep at most.")
    return Node(kind, text, tuple(args), args[0].at if at is None else at, height)


class _Builder(Transformer[Token, Node]):
    def leaf(self, parts: list[Any]) -> Node:
        (token,) = parts
        return Node(token.type.lower(), token.value, (), token.start_pos)

    def items(self, parts: list[Any]) -> Node:
        return branch("items", "".join(_SEPARATORS.get(word, word) for word in parts[1::2]), parts[::2])

    def relation(self, parts: list[Any]) -> Node:
        return branch("relation", "".join(parts[1::2]), parts[::2])

    def between(self, parts: list[Any]) -> Node:
        return branch("between", "", (parts[-3], parts[-1]))

    def sum(self, parts: list[Any]) -> Node:
        return branch("sum", "".join(parts[1::2]), parts[::2])

    def signed(self, parts: list[Any]) -> Node:
        return branch("signed", parts[0].value, parts[1:], parts[0].start_pos)

    def product(self, parts: list[Any]) -> Node:
        operators, factors = "", parts[:1]
        for before, part in pairwise(parts):
            if type(part) is Node:
                operators += BESIDE if type(before) is Node else before.value
                factors.append(part)
        return branch("product", operators, factors)

    def power(self, parts: list[Any]) -> Node:
        return branch("power", "", parts[::2])

    def scripts(self, parts: list[Any]) -> tuple[Node, Node]:
        scripts = {mark.value: script for mark, script in zip(parts[::2], parts[1::2], strict=True)}
        if 2 * len(scripts) < len(parts):
            raise InvalidAnswer("There is one subscript or superscript too many.", parts[-2].start_pos)
        return scripts.get("_", NOTHING), scripts.get("^", NOTHING)

    def call(self, parts: list[Any]) -> Node:
        name, scripts, operand = parts
        if operand.kind == "power" and operand.args[0].is_group:  # in ln(x)^2 the power is of the logarithm
            return branch("power", "", (self.call([name, scripts, operand.args[0]]), operand.args[1]))
        return branch("call", name.value, (operand, *scripts), name.start_pos)

    def sum_sign(self, parts: list[Any]) -> Node:
        name, scripts, body = parts
        return branch("sum_sign", name.value, (body, *scripts), name.start_pos)

    def element(self, parts: list[Any]) -> Node:
        return branch("element", parts[0].value, parts[1:], parts[0].start_pos)

    def fraction(self, parts: list[Any]) -> Node:
        return branch("fraction", "", parts[1:], parts[0].start_pos)

    def bracket(self, parts: list[Any]) -> Node:
        return branch("bracket", parts[0] + parts[-1], parts[1:-1], parts[0].start_pos)


class _ReadyTokens(Lexer):
    def __init__(self, _: object) -> None: ...

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


def _parser() -> Any:
    """Saving and loading turns the names of its rules from tokens into plain text, which is quicker to look up."""
    built = Lark.open("grammar.lark", __file__, parser="lalr", start="items", lexer=_ReadyTokens, transformer=_BUILDER)
    built.save(saved := BytesIO())
    return Lark.load(BytesIO(saved.getvalue()))


_BUILDER = _Builder()
_PARSER = _parser()


def parse(tokens: list[Token]) -> Node:
    if not tokens:
        raise InvalidAnswer("The answer is empty.")
    if len(tokens) == 1 and tokens[0].type == "NUMBER":  # the commonest answer of all
        return _BUILDER.leaf(tokens)
    try:
        tree: Node = _PARSER.parse(tokens)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise InvalidAnswer(f"The answer stops too early: something is missing after {code(tokens[-1])}.") from None
        raise InvalidAnswer(
            f"{code(error.token)} cannot stand here: something is missing before it.", error.token.start_pos
        ) from None
    return tree
