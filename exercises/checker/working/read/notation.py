"""What a working adds to the notation: derivatives, and the names of `let`.

A derivative reaches to the end of its term, so it is parsed as a sum sign is. The tree gains two kinds of node. The
text of a `derivative` is its sign and its letter. That of an `applied` is a function's name, and then the letter of
each derivative that is taken of it.
"""

import re
from collections.abc import Mapping

from lark import Token

from exercises.checker.read.ambiguity import plain, refuse_ambiguity
from exercises.checker.read.grids import Gaps, with_grids
from exercises.checker.read.rewriting import rewritten
from exercises.checker.read.shorthand import written_out
from exercises.checker.read.spelling import BREAK
from exercises.checker.read.syntax import BESIDE, NOTHING, Node, branch, parse
from exercises.checker.read.tokens import tokenise
from exercises.checker.read.vocabulary import Vocabulary
from exercises.checker.wording import InvalidAnswer, code

Functions = Mapping[str, tuple[str, ...]]  # the parameters of each

_GAP = rf"[\s{BREAK}]*+"
_NAME = r"[^\W\d_ΣΠ]++[0-9]*+(?:_[^\W_]++)?"
_GROUP = r"\((?>(?:[^()]++|\((?>(?:[^()]++|\([^()]*+\))*)\))*)\)"
_SQUARED = r"\^(?:2|\{2\})"
_ABOVE = rf"{_GAP}(?P<sign>[d∂]){_GAP}(?P<twice>{_SQUARED})?{_GAP}(?P<name>{_NAME}(?:{_GAP}{_GROUP})?|{_GROUP})?{_GAP}"
_BELOW = rf"{_GAP}[d∂]{_GAP}(?P<letter>[^\W\d_ΣΠ]+?[0-9]*+(?:_[^\W_]+?)?)"
_SECOND = rf"(?(twice){_GAP}(?:{_SQUARED}|[d∂]{_GAP}(?P<other>{_NAME}))|(?![^\WΣΠ]))"
_OPERATORS = [
    re.compile(pattern)
    for pattern in (
        rf"{BREAK}frac{_GAP}\{{{_ABOVE}\}}{_GAP}\{{{_BELOW}{_SECOND}{_GAP}\}}",
        rf"\({_ABOVE}/{_BELOW}{_SECOND}{_GAP}\)",
        rf"(?<![^\W\d]){_ABOVE}/{_GAP}\({_BELOW}{_SECOND}{_GAP}\)",
        rf"(?<![^\W\d]){_ABOVE}/{_BELOW}{_SECOND}",
        rf"(?P<sign>[∇∂])(?:_(?P<letter>{_NAME}))?",
    )
]
_NABLA = re.compile(rf"{BREAK}?\b(?:nabla|grad)(?![^\W_])")
_PRIMES = re.compile(rf"(?<![^\W\d])({_NAME})({_GAP}(?:'++|\^\{{'++\}}|\^'))")


def tree_of(text: str, vocabulary: Vocabulary, functions: Functions, variable: str, *, is_set: bool = False) -> Node:
    """The tree of respelled text. Names of functions are symbols in `vocabulary`. A bare `∇` is by `variable`."""
    reader = _Reader(vocabulary, functions, variable)
    text = reader.marked(text)
    tokens = tokenise(text, 0, vocabulary, is_set=is_set)
    gaps = None if is_set else Gaps.BEFORE_SIGNS if ";" in text else Gaps.NONE
    tree = parse(rewritten(reader.retyped(tokens), text, vocabulary, gaps, is_matrix=False))
    tree = reader.converted(tree) if functions or reader.marks else tree
    refuse_ambiguity(tree, text, vocabulary.arrays)
    return written_out(tree) if is_set else _with_grids(written_out(tree))


def is_claim(node: Node) -> bool:
    """Whether it is a relation, or several. One in square brackets is a value, 1 or 0."""
    node = node if node.text == "[]" else node.bare
    return node.kind == "relation" or (node.kind == "items" and any(map(is_claim, node.args)))


def differentiated_by(tree: Node) -> set[str]:
    """The letters of its derivatives."""
    return {one for node in tree.walk() if node.kind in ("derivative", "applied") for one in node.text.split()[1:]}


def has_derivative(tree: Node) -> bool:
    return bool(differentiated_by(tree))


def _with_grids(node: Node) -> Node:
    return node._replace(args=tuple(map(_with_grids, node.args))) if is_claim(node) else with_grids(node)


class _Reader:
    def __init__(self, vocabulary: Vocabulary, functions: Functions, variable: str) -> None:
        self._vocabulary, self._functions, self._variable = vocabulary, functions, variable
        self.marks: dict[int, list[str]] = {}  # for a place in the text, the sign and letters of its derivative
        self._closed: set[int] = set()  # the places of those such as `dL/dz`, which reach no further

    def marked(self, text: str) -> str:
        """The text with each derivative's sign noted and blanked out, so that all else stays in its place."""
        text = _NABLA.sub(lambda word: "∇".rjust(len(word[0])), text)
        if "d" in text or "∂" in text or "∇" in text:
            for pattern in _OPERATORS:
                text = pattern.sub(self._operator, text)
        return _PRIMES.sub(self._primes, text) if "'" in text else text

    def _declared(self, word: str) -> str:
        length, meaning = self._vocabulary.match(word) or (0, ())
        return meaning[0][1] if meaning and length == len(word) and meaning[0][0] in ("SYMBOL", "SERIES") else ""

    def _operator(self, found: re.Match[str]) -> str:
        parts = found.groupdict()
        typed = [parts["letter"], *([parts["other"] or parts["letter"]] if parts.get("twice") else [])]
        letters = [self._declared(letter) for letter in typed if letter]
        name = parts.get("name") or ""
        if not all(letters):
            if found["sign"] == "d" and (name or "d" in self._vocabulary.domains):
                return found[0]
            raise InvalidAnswer(f"A derivative is taken by one of the question's letters, not by {code(typed[0])}.")
        at = found.start()
        if self._declared(re.split(rf"[\s{BREAK}(]", name)[0]) in self._functions:
            self.marks[at] = ["", *letters]
            return name.ljust(len(found[0]))
        if name and found["sign"] == "d" and "d" in dict(self._vocabulary.domains):  # a product, divided by another
            return found[0]
        self.marks[at] = [found["sign"], *letters]
        self._closed.update([at] if name else [])
        return f"Σ{f'({name})' * bool(name)}".ljust(len(found[0]))

    def _primes(self, found: re.Match[str]) -> str:
        parameters = self._functions.get(self._declared(found[1]))
        if not parameters:
            return found[0]
        if len(parameters) > 1:
            raise InvalidAnswer(f"Say which derivative you mean, as in {code(f'∂{found[1]}/∂{parameters[0]}')}.")
        self.marks[found.start()] = ["", *parameters * found[2].count("'")]
        return found[1].ljust(len(found[0]))

    def retyped(self, tokens: list[Token]) -> list[Token]:
        result = []
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            at = token.start_pos or 0
            sign, *letters = self.marks.get(at, [""])
            if sign:
                token = Token("SUM_SIGN", " ".join([sign, *letters, ""]), at)
            elif token.type == "SYMBOL" and token.value in self._functions:
                is_called = following is not None and following.value == "("
                token = Token("FUNCTION" if is_called else "SYMBOL", " ".join([token.value, *letters, ""]), at)
            result.append(token)
        return result

    def converted(self, node: Node) -> Node:
        """With a node of its own for each token that `retyped` has made, whose text ends in a space."""
        args = [self.converted(arg) for arg in node.args]
        node = node._replace(args=tuple(args)) if args else node
        if node.kind not in ("symbol", "call", "sum_sign") or not node.text.endswith(" "):
            return node
        if args[1:] not in ([], [NOTHING, NOTHING]):
            raise InvalidAnswer("A derivative is written as in `d/dh (…)` or `∇_w (…)`.", node.at)
        if node.kind != "sum_sign":
            return branch("applied", node.text.strip(), node.arguments if args else (), node.at)
        sign, *letters = node.text.split()
        return self._derivative(sign, letters or [self._only_letter(args[0])], args[0], node.at)

    def _only_letter(self, body: Node) -> str:
        """The variable of a gradient that names none."""
        named = {self._functions[node.text.split()[0]] for node in body.walk() if node.kind == "applied"}
        if len(named) == 1 and len(parameters := named.pop()) == 1:
            return parameters[0]
        if not self._variable:
            raise InvalidAnswer("Say what the derivative is taken by, as in `∇_w (…)`.", body.at)
        return self._variable

    def _derivative(self, sign: str, letters: list[str], body: Node, at: int) -> Node:
        first = body.args[0] if body.kind == "product" else NOTHING
        is_closed = first is not NOTHING and at in self._closed
        is_grouped = first.is_group or first.kind == "applied"
        if is_closed or (is_grouped and _has(first, letters) and _has_later(body, letters)):
            if not is_closed and first.text == "()" and first.args[0].kind == "sum" and body.text[0] != "*":
                whole, alone = f"d/d{letters[0]} [{plain(body)}]", f"(d/d{letters[0]} {plain(first)}) …"
                raise InvalidAnswer(f"This could mean {code(whole)} or {code(alone)}. Write the one you mean.", at)
            return body._replace(args=(self._derivative(sign, letters, first, at), *body.args[1:]), at=at)
        for letter in reversed(letters):
            body = self._inner(sign, letter, body, at)
        return body

    def _inner(self, sign: str, letter: str, body: Node, at: int) -> Node:
        """`∇R(v)` is the gradient of `R` taken at `v`, whatever `R` calls its parameter."""
        if sign == "∇" and body.kind == "applied" and self._functions[body.text.split()[0]] == (letter,):
            return body._replace(text=f"{body.text} {letter}", at=at)
        return branch("derivative", f"{sign} {letter}", (body,), at)


def _has(node: Node, letters: list[str]) -> bool:
    return any(part.text in letters or (part.kind == "applied" and not part.args) for part in node.walk())


def _has_later(product: Node, letters: list[str]) -> bool:
    return product.text[0] in ("*", BESIDE, "/") and any(_has(factor, letters) for factor in product.args[1:])
