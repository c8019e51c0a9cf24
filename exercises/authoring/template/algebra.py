"""Derivatives and products of matrices in a template's letters, written tidily in the checker's notation."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

from sympy import Add, Expr, Integer, Mul, Rational, S, Symbol, expand

from exercises.checker.budget import Budget
from exercises.checker.evaluation import value_within
from exercises.checker.read import Kind, read
from exercises.checker.read.vocabulary import symbols_of
from exercises.maths.arrays import Entry, Product, entry, rows_of, shape_of
from exercises.maths.derivatives import Derivative, NoDerivative
from exercises.maths.functions import BY_NODE
from exercises.maths.nodes import Greatest, Holds, Least, Over, add, multiply
from exercises.maths.numbers import Rounded
from exercises.maths.rewriting import replaced, rewritten, walk
from exercises.solver.formula.general.notation import written

HIGHEST_DEGREE, HIGHEST_EXPANDED = 24, 4
EFFORT_A_NODE = 30
ANY_DATA = "result0"  # the checker takes a sum or a mean of a vector only where it knows of a dataset
_BEYOND = "This is beyond what can be worked out in letters here. Write the result yourself."

Rows = Sequence[Sequence[str]]


def as_text(rows: Rows) -> str:
    """A number, a vector or a matrix."""
    lines = [row[0] if len(row) == 1 else f"[{', '.join(row)}]" for row in rows]
    return lines[0] if len(rows) == len(rows[0]) == 1 else f"[{', '.join(lines)}]"


class Algebra:
    """SymPy only ever adds and multiplies here, to a bounded degree. Any other function is a letter to it."""

    def __init__(self, letters: Mapping[str, str], budget: Budget, spend: Callable[[int], None]) -> None:
        self._letters, self._budget, self._spend = letters, budget, spend

    def entries(self, formula: str) -> Rows:
        return [[self._text(each) for each in row] for row in self._rows(formula)]

    def derivative(self, formula: str) -> Rows:
        """By each letter: the slope or the gradient of a number, and for a vector a row for each entry."""
        rows = self._rows(formula)
        if len(rows[0]) > 1:
            raise ValueError("A matrix cannot be differentiated here.")
        slopes = [[self._slope(row[0], letter) for letter in self._letters] for row in rows]
        return slopes if len(rows) > 1 else [[each] for each in slopes[0]]

    def _rows(self, formula: str) -> list[list[Expr]]:
        data = {} if "n" in self._letters else {ANY_DATA: "data"}
        value = read(formula, Kind.EXPRESSION, symbols_of({**self._letters, **data})).value
        if not all(size.is_Integer for size in shape_of(value)):
            raise ValueError(_BEYOND)
        return [[rewritten(each, self._unrolled) for each in row] for row in rows_of(value)]

    def _slope(self, formula: Expr, letter: str) -> str:
        variable = next((each for each in walk(formula) if each.is_Symbol and each.name == letter), None)
        try:
            slope = S.Zero if variable is None else Derivative(variable, self._spend).of(formula)
        except NoDerivative:
            raise ValueError(_BEYOND) from None
        return self._text(slope, expands=True)

    def _unrolled(self, node: Expr) -> Expr | None:
        """Writes out a sum over entries, or an entry of a product."""
        self._spend(EFFORT_A_NODE)
        if type(node) is Over and node.args[0].name == "sum" and all(end.is_Integer for end in node.args[3:]):
            _, body, index, first, last = node.args
            self._spend(EFFORT_A_NODE * max(int(last - first), 0))
            return rewritten(add(*(replaced(body, {index: k}) for k in _counted(last, first))), self._unrolled)
        if type(node) is not Entry:
            return None
        array, row, column = node.args
        if isinstance(array, Product):
            left, *others = array.args
            right = Product(*others) if others[1:] else others[0]
            terms = (multiply(entry(left, row, k), entry(right, k, column)) for k in _counted(shape_of(left)[1]))
            return rewritten(add(*terms), self._unrolled)
        plainer = entry(array, row, column)
        return self._number(node) if plainer == node else rewritten(plainer, self._unrolled)

    def _number(self, node: Expr) -> Expr:
        """Such as an entry of an inverse, which must be free of letters."""
        has_letters = any(each.is_Symbol and each.name in self._letters for each in walk(node))
        if has_letters or (value := value_within(self._budget, node, {})) is None or isinstance(value, Rounded):
            raise ValueError(_BEYOND)
        return Rational(value.numerator, value.denominator)

    def _text(self, node: Expr, *, expands: bool = False) -> str:
        tidy, degree = self._tidied(node)
        if tidy.has(S.ComplexInfinity, S.NaN):
            raise ValueError("This divides by zero.")
        is_polynomial = all(each.name in self._letters for each in tidy.free_symbols) and tidy.is_polynomial()
        if is_polynomial and degree <= HIGHEST_EXPANDED:
            tidy = min(expand(tidy), tidy, key=lambda each: len(written(each)) if not expands else 0)
        return written(tidy).replace("*", " ")

    def _tidied(self, node: Expr) -> tuple[Expr, int]:
        """With like terms gathered, and its degree."""
        self._spend(EFFORT_A_NODE)
        if not node.args:
            return node, int(not node.is_Rational)
        if node.is_Add or node.is_Mul:
            args, degrees = zip(*map(self._tidied, node.args), strict=True)
            return (Add(*args), max(degrees)) if node.is_Add else (Mul(*args), sum(degrees))
        if node.is_Pow:
            (base, degree), (exponent, _) = map(self._tidied, node.args)
            if base.is_Rational:  # its digits multiply as a degree does
                degree = (base.p * base.q).bit_length() // 64
            if exponent.is_Integer and max(degree, 1) * abs(exponent) <= HIGHEST_DEGREE:
                return base**exponent, degree * abs(int(exponent))
            if abs(exponent) == S.Half:
                return Symbol(f"sqrt({written(base)})") ** (2 * exponent), 1
            return Symbol(f"({_whole(base)}^{_whole(exponent)})"), 1
        return self._call(node), 1

    def _call(self, node: Expr) -> Expr:
        if type(node) is Holds:
            first, *others = map(self._text, node.args[1:])
            return Symbol(f"({' '.join([first, *chain(*zip(node.args[0].name, others, strict=True))])})")
        names = {Least: "min", Greatest: "max"} | {kind: row.spellings.split()[0] for kind, row in BY_NODE.items()}
        if type(node) not in names:
            return self._number(node)
        return Symbol(f"{names[type(node)]}({', '.join(map(self._text, node.args))})")


def _counted(last: Expr, first: Expr = S.One) -> list[Expr]:
    return [*map(Integer, range(first, last + 1))]


def _whole(node: Expr) -> str:
    return text if (text := written(node)).isalnum() else f"({text})"
