"""Turns a syntax tree into an unevaluated SymPy expression. No arithmetic happens here."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import repeat

from sympy import Expr, Integer, Rational, S, Symbol
from sympy.core.symbol import Str

from exercises.checker.read import linear, sums
from exercises.checker.read.ambiguity import plain
from exercises.checker.read.domains import Domain, Shaped
from exercises.checker.read.pieces import condition_of, in_pieces
from exercises.checker.read.shapes import Misfit, Shapes, is_column, is_open, is_row
from exercises.checker.read.syntax import NOTHING, VARYING, Node
from exercises.checker.read.vocabulary import FILLERS, OF_DATA, Vocabulary
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths.arrays import (
    EACH,
    NUMBER,
    Array,
    Grid,
    Named,
    Shape,
    entry,
    negated,
    product,
    rows_of,
    shape_of,
    size_named,
    transposed,
)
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
    power,
)

DEEPEST_SUMS = 4
_MISPLACED = {
    "items": "Give one answer, not a list. A decimal takes a point, as in `1.5`.",
    "relation": "Give one expression, without `=` or another comparison.",
    "between": "Give one expression, not a range.",
    "word": "Give a finite value here.",
}


@lru_cache(maxsize=1024)
def symbol(name: str, domain: Domain | Shaped) -> Symbol:
    if isinstance(domain, Domain) and domain.is_whole:
        return Symbol(name, integer=True)
    is_positive = domain in (Domain.POSITIVE, Domain.UNIT, Domain.POSITIVE_DATA)
    return Symbol(name, positive=True) if is_positive else Symbol(name, real=True)


@lru_cache(maxsize=1024)
def declared(name: str, domain: Domain | Shaped) -> Named:
    return Named(symbol(name, domain), *map(size_named, domain.shape))


@lru_cache(maxsize=1024)
def _rational(text: str) -> Expr:
    if text.isdigit():
        return Integer(int(text))
    exact = Fraction(text.rstrip("%"))
    return Rational(exact.numerator, exact.denominator * (100 if text.endswith("%") else 1))


def whole_symbol(name: str, domain: Domain | Shaped) -> Expr:
    """The number, vector or matrix that a declared name stands for."""
    if not domain.is_series:
        return symbol(name, domain)
    whole = declared(name, domain)
    return entry(whole, S.One) if whole.shape == NUMBER else whole


class Interpreter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._scopes: list[sums.Scope] = []
        self._shapes = Shapes(self._dot)

    def whole(self, tree: Node, like: Shape | None = None) -> Expr:
        """The value of a whole formula, with each `I` and `ones` sized by its place, or else by `like`."""
        try:
            value, shapes = self.value(tree), self._shapes
        except Misfit as error:
            slip = "" if self._scopes or tree.has("grid") else linear.stray_array(tree, self._vocabulary)
            raise (InvalidAnswer(slip, error.at) if slip else error) from None
        if not shapes.opened:
            return value
        if like:
            shapes.alike(shape_of(value), like)
        for size in filter(is_open, map(shapes.settled, shapes.opened)):
            sizes = self._vocabulary.sizes
            if len(sizes) != 1 and size not in map(shapes.settled, shape_of(value)):
                raise InvalidAnswer("Nothing here says how large `I` or `ones` is. Give its size, as in `I_d`.")
            shapes.agree(size_named(sizes[0] if len(sizes) == 1 else "?"), size)
        shapes.opened.clear()
        return self.value(tree)

    def value(self, node: Node) -> Expr:
        match node.kind:
            case "number":
                return _rational(node.text)
            case "symbol" | "index":
                return self._letter(node)
            case "sum":
                signed = zip("+" + node.text, node.args, strict=True)
                terms = [self._signed(sign, term) for sign, term in signed]
                return self._shapes.sum(terms, node) if _has_array(terms) else add(*terms)
            case "signed":
                return self._signed(node.text, node.args[0])
            case "product":
                return self._product(node)
            case "fraction":
                above, below = map(self.value, node.args)
                return self._shapes.quotient(above, below, node.args[1])
            case "power":
                return self._power(node)
            case "grid":
                return self._grid(node)
            case "bracket":
                return self._bracket(node)
            case "constant" if node.text in FILLERS:
                return linear.filler(FILLERS[node.text], self._shapes.open_size())
            case "constant":
                return S.Exp1 if node.text == "e" else S.Pi
            case "size":
                return SIZE
            case "series":
                return whole_symbol(node.text, self._vocabulary.domains[node.text])
            case "element":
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
            return self._entrywise(lambda *sides: Holds(Str(node.text), *sides), node.args, node)
        return self.value(node)

    def _signed(self, sign: str, node: Node) -> Expr:
        if sign == "±":
            raise InvalidAnswer("`±` gives two answers. Choose one.", node.at)
        return negated(self.value(node)) if sign == "-" else self.value(node)

    def _entrywise(self, formula: Callable[..., Expr], operands: Sequence[Node], node: Node) -> Expr:
        return self._shapes.entrywise(formula, [*map(self.value, operands)], node)

    def _product(self, node: Node) -> Expr:
        def of_numbers(*values: Expr) -> Expr:
            signed = zip("*" + node.text, values, strict=True)
            return multiply(*[invert(factor) if operator == "/" else factor for operator, factor in signed])

        factors = list(map(self.value, node.args))
        if not _has_array(factors):
            return of_numbers(*factors)
        # Where a sum names its entries, a whole vector is meant as one.
        is_dot = "·" in node.text and any(body.has("element") for scope in self._scopes[-1:] for body in scope.bodies)
        goes_by_entry = bool(self._scopes) and not is_dot
        if goes_by_entry and "@" not in node.text and all(is_column(each) for each in factors if _has_array([each])):
            return self._shapes.entrywise(of_numbers, factors, node)
        return self._shapes.product(factors, node, goes_by_entry=goes_by_entry)

    def _dot(self, left: Expr, right: Expr) -> Expr:
        """The dot product of two columns. That of data is a plain sum, so that datasets of any length are tried."""
        if self._vocabulary.arrays or self._shapes.settled(shape_of(left)[0]) is not SIZE:
            return product(transposed(left), right)
        index = sums.index_at(len(self._scopes))
        return Over(Str("sum"), multiply(entry(left, index), entry(right, index)), index, S.One, SIZE)

    def _power(self, node: Node) -> Expr:
        below, exponent = node.args[0].bare, self.value(node.args[1])
        is_even = exponent.is_Integer and exponent.p > 0 and exponent.p % 2 == 0
        if is_even and below.text == "||" and not self._scopes:  # |w|^2 can only be a squared length
            below = Node("call", "norm", (Node("bracket", "()", below.args, below.at), NOTHING, NOTHING), below.at)
        base = self.value(below if below.text == "norm" else node.args[0])
        if base is S.Exp1:
            return self._shapes.entrywise(lambda each: call("exp", each), [exponent], node)
        if is_even and below.text == "norm" and base.is_Pow and base.exp is S.Half:
            return base.base if exponent == 2 else power(base.base, exponent / 2)
        return self._shapes.power(base, exponent, node) if _has_array([base, exponent]) else power(base, exponent)

    def _grid(self, node: Node) -> Expr:
        entries = list(map(self._value_or_condition, node.args))
        for each, part in zip(entries, node.args, strict=True):
            if isinstance(each, Array):
                raise InvalidAnswer(f"An entry must be a number, and this is {self._shapes.of(each)}.", part.at)
        return Grid(Integer(node.text), *entries) if len(entries) > 1 else entries[0]

    def _letter(self, node: Node) -> Expr:
        for scope in reversed(self._scopes):
            if scope.name == node.text:
                scope.is_used = True
                return scope.index
        if node.text in self._vocabulary.domains:
            return whole_symbol(node.text, self._vocabulary.domains[node.text])
        if node.text in self._vocabulary.sizes:
            return size_named(node.text)
        if self._vocabulary.sizes:
            raise InvalidAnswer(f"The index {code(node.text)} is outside any sum. Check where the sum ends.", node.at)
        raise InvalidAnswer(self._vocabulary.unknown(node.text), node.at)

    def _bracket(self, node: Node) -> Expr:
        if not node.args:
            raise InvalidAnswer("These brackets are empty.", node.at)
        if node.text in ("(]", "[)"):
            raise InvalidAnswer(f"{code(node.text[0])} is closed by {code(node.text[1])}.", node.at)
        if node.text == "||":
            return self._bars(node)
        return self._value_or_condition(node.args[0])

    def _bars(self, node: Node) -> Expr:
        is_double = node.args[0].text == "||" and bool(node.args[0].args)
        inside = self.value(node.args[0].args[0] if is_double else node.args[0])
        if isinstance(inside, Array) and not self._scopes:
            if not is_double:
                raise Misfit("Bars round a vector could mean `norm(…)` or `abs(…)`. Write the one you mean.", node.at)
            return linear.norm(self._shapes, node, inside, None, sums.index_at(0))
        return self._shapes.entrywise(lambda each: call("abs", each), [inside], node)

    def _value_or_condition(self, node: Node) -> Expr:
        """A value, or a relation as 1 or 0. One between constants, as in `(7/5 = 1.4)`, is more likely working."""
        return self.condition(node) if node.kind == "relation" and node.has(*VARYING) else self.value(node)

    def _element(self, node: Node) -> Expr:
        domain, position = self._vocabulary.domains[node.text], node.args[0]
        if position.is_group and position.args and position.args[0].text == "()" and not position.bare.args:
            raise InvalidAnswer("Sorted readings cannot be named. Use `min`, `max` or `median`.", node.at)
        single = self._vocabulary.single_readings.get((node.text, position.bare.text))
        if single and all(scope.name != position.bare.text for scope in self._scopes):
            return symbol(single, self._vocabulary.domains[single])
        if not self._vocabulary.arrays:
            return Element(symbol(node.text, domain), self._whole_number(position))
        positions = position.bare.args if position.bare.is_list else [position]
        return self._entry(declared(node.text, domain), positions, node)

    def _entry(self, array: Expr, positions: Sequence[Node], node: Node) -> Expr:
        if len(positions) == 1 and is_row(array):
            array = transposed(array)
        if not isinstance(array, Array) or len(positions) != (1 if is_column(array) else 2):
            needs = "A vector's entry has one subscript, and a matrix's two, as in `X_{i,j}`."
            raise InvalidAnswer(f"This is {self._shapes.of(array)}. {needs}", node.at)
        places = []
        for size, position in zip(array.shape, positions, strict=False):
            places.append(linear.position_in(size, self._whole_number(position), position))
            for scope in self._scopes:
                if places[-1].has(scope.index):
                    scope.sizes.append(size)
        return entry(array, *places)

    def _whole_number(self, node: Node) -> Expr:
        """A position or a limit, which must be known once the number of readings is."""
        bound = {*[scope.name for scope in self._scopes], *self._vocabulary.sizes}
        for part in node.walk():
            if part.kind in ("series", "statistic", "element") or (part.kind == "symbol" and part.text not in bound):
                raise InvalidAnswer("A position or a limit may use only whole numbers, `n` and indices.", part.at)
        return self._number(node)

    def _number(self, node: Node) -> Expr:
        if isinstance(value := self.value(node), Array):
            raise InvalidAnswer(f"A number is needed here, and this is {self._shapes.of(value)}.", node.at)
        return value

    def _call(self, node: Node) -> Expr:
        name, (_, lower, upper), arguments = node.text, node.args, list(node.arguments)
        if name in ("min", "max") and len(arguments) > 1 and lower is upper is NOTHING:
            if len(arguments) > 2 and not self._vocabulary.domains:
                raise InvalidAnswer(f"Work out {code(plain(node))} yourself, and give the number.", node.at)
            return self._entrywise(Least if name == "min" else Greatest, arguments, node)
        if name in (*linear.OPERATIONS, "norm", "entry", "cases") and upper is NOTHING:
            return self._of_arrays(node, arguments, lower)
        if name in ("sum", "prod") and len(arguments) == 4:
            start = Node("relation", "=", (arguments[1], arguments[2]), node.at)
            return self._over_data(name, node, arguments[:1], start, arguments[3])
        if upper is not NOTHING and name not in ("min", "max"):  # ln^2(x)
            if not upper.bare.text.isdigit():
                raise InvalidAnswer(f"Put the power after the bracket, as in {code(f'{name}(…)^2')}.", upper.at)
            return self._power(Node("power", "", (node._replace(args=(node.args[0], lower, NOTHING)), upper), node.at))
        if name in OF_DATA:
            return self._over_data(name, node, arguments, lower, upper)
        if name == "root" and len(arguments) == 2 and lower is NOTHING:
            lower = arguments.pop()
        if len(arguments) != 1:
            raise InvalidAnswer(f"{code(name)} takes one value in its brackets.", node.at)
        if lower is NOTHING and name != "root":
            return self._entrywise(lambda x: call(name, x), arguments, node)
        if name == "log":
            return self._entrywise(lambda x: divide(call("log", x), call("log", self._number(lower))), arguments, node)
        if name == "root" and lower is not NOTHING:
            return self._entrywise(lambda x: power(x, invert(self._number(lower))), arguments, node)
        raise InvalidAnswer("Only `log` takes a base, as in `log_2(x)`, and `root` a degree: `root(x, 3)`.", node.at)

    def _of_arrays(self, node: Node, arguments: list[Node], lower: Node) -> Expr:
        if node.text == "cases":
            return self._cases(node, arguments)
        if node.text == "entry":
            return self._entry(self.value(arguments[0]), arguments[1:], node)
        if node.text == "norm" and arguments and len(orders := arguments[1:] + [lower] * (lower is not NOTHING)) < 2:
            orders = [order.bare for order in orders]
            order = next((each.text if each.text in ("inf", "F") else self._number(each) for each in orders), None)
            return linear.norm(self._shapes, node, self.value(arguments[0]), order, sums.index_at(len(self._scopes)))
        if lower is not NOTHING or node.text == "norm":
            raise InvalidAnswer(f"{code(node.text)} is used as in {code(f'{node.text}(…)')}.", node.at)
        return linear.operation(self._shapes, node, list(map(self.value, arguments)))

    def _cases(self, node: Node, arguments: list[Node]) -> Expr:
        vectors = []

        def each(part: Node) -> Expr:
            vectors.append(value := self.value(part))
            return entry(transposed(value) if is_row(value) else value, EACH)

        body = in_pieces([condition_of(part, each) for part in arguments[1::2]], *map(each, arguments[::2]))
        return self._shapes.entrywise(lambda *_: self._shapes.bounded(body), vectors, node)

    def _over_data(
        self, name: str, node: Node, bodies: list[Node], lower: Node = NOTHING, upper: Node = NOTHING
    ) -> Expr:
        if not self._vocabulary.sizes and (upper is NOTHING or not self._vocabulary.domains):
            raise InvalidAnswer(f"There are no data here for {code(name)}. Work it out, and give the result.", node.at)
        if len(bodies) != (2 if name in ("cov", "corr") else 1):
            example = f"{name}(x, y)" if name in ("cov", "corr") else f"{name}(y_i)"
            raise InvalidAnswer(f"{code(name)} is used as in {code(example)}.", node.at)
        if len(self._scopes) == DEEPEST_SUMS:
            raise InvalidAnswer(f"Sums and statistics may nest {DEEPEST_SUMS} deep at most.", node.at)
        if name == "count":
            bodies, lower = sums.counted(bodies[0].bare, lower)
        elif name == "sum":
            bodies, lower = sums.restricted(bodies[0], lower)
        letter, first = self._start(lower.bare)
        if upper is not NOTHING and name not in ("sum", "prod", "min", "max"):
            raise InvalidAnswer(f"{code(name)} takes no limits.", node.at)
        scope = sums.Scope(letter or sums.implied_index(bodies, self._scopes), sums.index_at(len(self._scopes)), bodies)
        self._scopes.append(scope)
        self._shapes.in_sum = True
        values = [self._value_or_condition(body) for body in bodies]
        self._scopes.pop()
        self._shapes.in_sum = bool(self._scopes)
        if first is not S.One and name not in ("sum", "prod", "min", "max", "count"):
            raise InvalidAnswer(f"{code(name)} takes no limits.", node.at)
        # In sum(e_i [1, x_i]) the terms are vectors. Any other vector gives one entry to each term.
        has_vector_terms = scope.is_used and _has_array(values) and name in ("sum", "mean") and bodies[0].has("grid")
        if not (has_vector_terms := has_vector_terms and all(size.is_Integer for size in shape_of(values[0]))):
            values = [sums.term(value, scope, node, self._shapes, self._vocabulary) for value in values]
        last = self._last(scope, upper, node)

        def over(*terms: Expr) -> Expr:
            return sums.statistic(name, terms, lambda how, body: Over(Str(how), body, scope.index, first, last), last)

        if has_vector_terms:
            return Grid(shape_of(values[0])[1], *[over(each) for row in rows_of(values[0]) for each in row])
        return over(*values)

    def _last(self, scope: sums.Scope, upper: Node, node: Node) -> Expr:
        """Where a sum ends: at its limit, or else at the end of what its index runs along."""
        last = None if upper is NOTHING else self._whole_number(upper)
        sizes = [last, *scope.sizes] if last is not None and last.is_Dummy else scope.sizes
        for size in sizes[1:]:
            if not self._shapes.agree(sizes[0], size):
                ends = " and to ".join(code(str(each).lstrip("_")) for each in (sizes[0], size))
                raise InvalidAnswer(f"The index of this {code(node.text.split()[0])} would run to {ends}.", node.at)
        if last is not None or sizes:
            return self._shapes.settled(sizes[0]) if last is None else last
        if "n" not in self._vocabulary.sizes and len(self._vocabulary.sizes) > 1:
            raise InvalidAnswer("Give the limits of this sum, as in `sum_{j=1}^d`.", node.at)
        return SIZE if "n" in self._vocabulary.sizes else size_named(self._vocabulary.sizes[0])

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


def _has_array(values: Sequence[Expr]) -> bool:
    return any(map(isinstance, values, repeat(Array)))
