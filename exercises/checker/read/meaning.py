"""Turns a syntax tree into an unevaluated SymPy expression. No arithmetic happens here."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import sympy
from sympy import Expr, Integer, Rational, S, Symbol
from sympy.core.symbol import Str

from exercises.checker.read.ambiguity import plain
from exercises.checker.read.syntax import NOTHING, VARYING, Node
from exercises.checker.read.vocabulary import OF_DATA, Domain, Vocabulary
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.functions import call
from exercises.maths.nodes import (
    SIZE,
    Element,
    Greatest,
    Holds,
    Least,
    Over,
    add,
    divide,
    invert,
    multiply,
    negate,
    power,
    subtract,
)

DEEPEST_SUMS = 4
_MISPLACED = {
    "items": "Give one answer, not a list. A decimal takes a point, as in `1.5`.",
    "relation": "Give one expression, without `=` or another comparison.",
    "between": "Give one expression, not a range.",
    "word": "Give a finite value here.",
}


@lru_cache(maxsize=1024)
def symbol(name: str, domain: Domain) -> Symbol:
    if domain is Domain.INTEGER:
        return Symbol(name, integer=True)
    return Symbol(name, real=True) if domain in (Domain.REAL, Domain.DATA) else Symbol(name, positive=True)


class _Scope(NamedTuple):
    name: str  # the letter that it binds, or "" if it has none
    index: Symbol


class Interpreter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._scopes: list[_Scope] = []

    def value(self, node: Node) -> Expr:
        match node.kind:
            case "number":
                exact = Fraction(node.text.rstrip("%")) if not node.text.isdigit() else int(node.text)
                return Rational(exact.numerator, exact.denominator * (100 if node.text.endswith("%") else 1))
            case "symbol" | "index":
                return self._letter(node)
            case "sum":
                signed = zip("+" + node.text, node.args, strict=True)
                return add(*[self._signed(sign, term) for sign, term in signed])
            case "signed":
                return self._signed(node.text, node.args[0])
            case "product":
                factors = zip("*" + node.text, map(self.value, node.args), strict=True)
                return multiply(*[invert(factor) if operator == "/" else factor for operator, factor in factors])
            case "fraction":
                return divide(*map(self.value, node.args))
            case "power":
                base, exponent = map(self.value, node.args)
                return call("exp", exponent) if base is S.Exp1 else power(base, exponent)
            case "bracket":
                return self._bracket(node)
            case "constant":
                return S.Exp1 if node.text == "e" else S.Pi
            case "size":
                return SIZE
            case "series" | "element":
                return self._element(node)
            case "statistic":
                name, *series = node.text.split()
                return self._over_data(name, node, [Node("series", one, (), node.at) for one in series])
            case "call":
                return self._call(node)
            case "sum_sign":
                return self._over_data(node.text, node, [node.args[0]], *node.args[1:])
        raise InvalidAnswer(_MISPLACED[node.kind], node.at)

    def condition(self, node: Node) -> Expr:
        """A relation as 1 where it holds and 0 elsewhere. Anything else keeps its value."""
        if node.kind == "relation" and "∈" not in node.text:
            return Holds(Str(node.text), *map(self.value, node.args))
        return self.value(node)

    def _signed(self, sign: str, node: Node) -> Expr:
        if sign == "±":
            raise InvalidAnswer("`±` gives two answers. Choose one.", node.at)
        return negate(self.value(node)) if sign == "-" else self.value(node)

    def _letter(self, node: Node) -> Expr:
        for scope in reversed(self._scopes):
            if scope.name == node.text:
                return scope.index
        if node.text in self._vocabulary.domains:
            return symbol(node.text, self._vocabulary.domains[node.text])
        if self._vocabulary.series:
            raise InvalidAnswer(f"The index {code(node.text)} is outside any sum. Check where the sum ends.", node.at)
        raise InvalidAnswer(self._vocabulary.unknown(node.text), node.at)

    def _bracket(self, node: Node) -> Expr:
        if not node.args:
            raise InvalidAnswer("These brackets are empty.", node.at)
        if node.text in ("(]", "[)"):
            raise InvalidAnswer(f"{code(node.text[0])} is closed by {code(node.text[1])}.", node.at)
        if node.text == "||":
            return call("abs", self.value(node.args[0]))
        return self._value_or_condition(node.args[0])

    def _value_or_condition(self, node: Node) -> Expr:
        """A value, or a relation as 1 or 0. One between constants, as in `(7/5 = 1.4)`, is more likely working."""
        return self.condition(node) if node.kind == "relation" and node.has(*VARYING) else self.value(node)

    def _element(self, node: Node) -> Expr:
        series = symbol(node.text, self._vocabulary.domains[node.text])
        if node.kind == "element":
            position = node.args[0]
            if position.is_group and position.args and position.args[0].text == "()" and not position.bare.args:
                raise InvalidAnswer("Sorted readings cannot be named. Use `min`, `max` or `median`.", node.at)
            single = self._vocabulary.single_readings.get((node.text, position.bare.text))
            if single and all(scope.name != position.bare.text for scope in self._scopes):
                return symbol(single, self._vocabulary.domains[single])
            return Element(series, self._whole_number(position))
        if not self._scopes:
            uses = f"{code(f'mean({node.text})')} or {code(f'sum({node.text}_i)')}"
            raise InvalidAnswer(f"{code(node.text)} is a whole series. Use it as in {uses}.", node.at)
        return Element(series, self._scopes[-1].index)

    def _whole_number(self, node: Node) -> Expr:
        """A position or a limit, which must be known once the number of readings is."""
        bound = {scope.name for scope in self._scopes}
        for part in node.walk():
            if part.kind in ("series", "statistic", "element") or (part.kind == "symbol" and part.text not in bound):
                raise InvalidAnswer("A position or a limit may use only whole numbers, `n` and indices.", part.at)
        return self.value(node)

    def _call(self, node: Node) -> Expr:
        name, (_, lower, upper), arguments = node.text, node.args, list(node.arguments)
        if name in ("min", "max") and len(arguments) > 1 and lower is upper is NOTHING:
            if len(arguments) > 2 and not self._vocabulary.domains:
                raise InvalidAnswer(f"Work out {code(plain(node))} yourself, and give the number.", node.at)
            return (Least if name == "min" else Greatest)(*map(self.value, arguments))
        if name in ("sum", "prod") and len(arguments) == 4:
            start = Node("relation", "=", (arguments[1], arguments[2]), node.at)
            return self._over_data(name, node, arguments[:1], start, arguments[3])
        if upper is not NOTHING and name not in ("min", "max"):  # ln^2(x)
            if not upper.bare.text.isdigit():
                raise InvalidAnswer(f"Put the power after the bracket, as in {code(f'{name}(…)^2')}.", upper.at)
            return power(self._call(node._replace(args=(node.args[0], lower, NOTHING))), self.value(upper))
        if name in OF_DATA:
            return self._over_data(name, node, arguments, lower, upper)
        if name == "root" and len(arguments) == 2 and lower is NOTHING:
            lower = arguments.pop()
        if len(arguments) != 1:
            raise InvalidAnswer(f"{code(name)} takes one value in its brackets.", node.at)
        argument = self.value(arguments[0])
        if lower is NOTHING and name != "root":
            return call(name, argument)
        if name == "log":
            return divide(call("log", argument), call("log", self.value(lower)))
        if name == "root" and lower is not NOTHING:
            return power(argument, invert(self.value(lower)))
        raise InvalidAnswer("Only `log` takes a base, as in `log_2(x)`, and `root` a degree: `root(x, 3)`.", node.at)

    def _over_data(
        self, name: str, node: Node, bodies: list[Node], lower: Node = NOTHING, upper: Node = NOTHING
    ) -> Expr:
        if not self._vocabulary.series and (upper is NOTHING or not self._vocabulary.domains):
            raise InvalidAnswer(f"There are no data here for {code(name)}. Work it out, and give the result.", node.at)
        if len(bodies) != (2 if name in ("cov", "corr") else 1):
            example = f"{name}(x, y)" if name in ("cov", "corr") else f"{name}(y_i)"
            raise InvalidAnswer(f"{code(name)} is used as in {code(example)}.", node.at)
        if len(self._scopes) == DEEPEST_SUMS:
            raise InvalidAnswer(f"Sums and statistics may nest {DEEPEST_SUMS} deep at most.", node.at)
        if name == "count":
            bodies, lower = _counted(bodies[0].bare, lower)
        elif name == "sum":
            bodies, lower = _restricted(bodies[0], lower)
        letter, first = self._start(lower.bare)
        if upper is not NOTHING and name not in ("sum", "prod", "min", "max"):
            raise InvalidAnswer(f"{code(name)} takes no limits.", node.at)
        last = SIZE if upper is NOTHING else self._whole_number(upper)
        index = _index(len(self._scopes))
        self._scopes.append(_Scope(letter or self._implied_index(bodies), index))
        values = [self._value_or_condition(body) for body in bodies]
        self._scopes.pop()
        if first is not S.One and name not in ("sum", "prod", "min", "max", "count"):
            raise InvalidAnswer(f"{code(name)} takes no limits.", node.at)
        return _statistic(name, values, lambda operation, body: Over(Str(operation), body, index, first, last))

    def _start(self, lower: Node) -> tuple[str, Expr]:
        """The index and its first value, from a subscript such as `i` or `i = 1`."""
        if lower is NOTHING:
            return "", S.One
        if lower.kind == "number":
            return "", self.value(lower)
        letter, *first = lower.args if (lower.kind, lower.text) == ("relation", "=") else (lower,)
        if letter.kind not in ("index", "symbol"):
            raise InvalidAnswer("Write the limits as in `sum_{i=1}^n`, with the index `i`, `j` or `k`.", lower.at)
        return letter.text, self._whole_number(first[0]) if first else S.One

    def _implied_index(self, bodies: list[Node]) -> str:
        """The index of a sum that names none: one of its own in preference to one that an outer sum has."""
        taken = {scope.name for scope in self._scopes}
        direct = {letter for body in bodies for letter in _indices(body, nested=False)}
        if direct:
            return max(direct - taken or direct)
        # As in sum(sum(x_i y_j)): the inner sum has two indices to choose from, so this one takes the first.
        shared = {letter for body in bodies for letter in _indices(body, nested=True)}
        return min(shared - taken, default="")


def _indices(node: Node, *, nested: bool) -> Iterator[str]:
    """The indices used directly in `node`, or with `nested` those that the sums inside it leave unbound."""
    is_over_data = node.kind == "sum_sign" or (
        node.kind == "call" and node.text in OF_DATA and (node.text not in ("min", "max") or len(node.arguments) == 1)
    )
    if node.kind == "index":
        yield node.text
    elif not is_over_data:
        for arg in node.args:
            yield from _indices(arg, nested=nested)
    elif nested:
        inside = set(_indices(node.args[0], nested=True))
        limits = node.arguments[1:2] if node.kind == "call" and len(node.arguments) == 4 else node.args[1:2]
        named = [part.text for limit in limits for part in limit.walk() if part.kind == "index"]
        yield from inside - {named[0] if named else max(inside, default="")}


@lru_cache
def _index(depth: int) -> Symbol:
    return sympy.Dummy(f"i{depth}", integer=True)


def _counted(body: Node, lower: Node) -> tuple[list[Node], Node]:
    if (body.kind, body.text) == ("items", ":"):  # #{i : y_i < h}
        lower, body = body.args
    if body.kind != "relation":
        raise InvalidAnswer("A count needs a comparison, as in `count(y_i < h)`.", body.at)
    return [body], lower


def _restricted(body: Node, lower: Node) -> tuple[list[Node], Node]:
    """Turns a condition under the sign, as in `sum_{y_i < h}`, into a factor that is 1 or 0."""
    condition = lower.bare
    if (condition.kind, condition.text) == ("items", ":"):
        index, condition = condition.args
    elif condition.kind == "relation" and (condition.text != "=" or condition.args[0].args):
        index = NOTHING
    else:
        return [body], lower
    if condition.kind != "relation":
        raise InvalidAnswer("A condition needs a comparison, as in `sum_{y_i < h}`.", condition.at)
    return [Node("product", "*", (Node("bracket", "[]", (condition,), condition.at), body), body.at)], index


def _statistic(name: str, values: list[Expr], over: Callable[[str, Expr], Expr]) -> Expr:
    def mean(value: Expr) -> Expr:
        return divide(over("sum", value), SIZE)

    def centred(value: Expr) -> Expr:
        return subtract(value, mean(value))

    def variance(value: Expr) -> Expr:
        return mean(power(centred(value), Integer(2)))

    match name:
        case "mean" | "bar":
            return mean(values[0])
        case "var":
            return variance(values[0])
        case "sd":
            return power(variance(values[0]), S.Half)
        case "cov":
            return mean(multiply(*map(centred, values)))
        case "corr":
            spreads = [power(variance(value), S.Half) for value in values]
            return divide(_statistic("cov", values, over), multiply(*spreads))
    return over("sum" if name == "count" else name, values[0])
