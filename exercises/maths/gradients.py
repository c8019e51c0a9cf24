"""Gradients of formulas with vectors and matrices, by passing slopes back from the result to the variable."""

from collections.abc import Iterator
from functools import reduce

from sympy import Dummy, Expr, S
from sympy.core.symbol import Str

from exercises.maths import arrays
from exercises.maths.arrays import EACH, NUMBER, Array, entry, product, scaled, shape_of, transposed
from exercises.maths.derivatives import Derivative, NoDerivative
from exercises.maths.nodes import Element, Holds, Over, multiply
from exercises.maths.rewriting import replaced, rewritten, walk

_Sums = tuple[tuple[Expr, ...], ...]  # the index and limits of each sum that encloses a part
_PARTS = (arrays.Entry, arrays.Trace, arrays.Determinant, Element, Over)  # numbers that are made from arrays


def gradient(value: Expr, whole: Expr, rules: Derivative) -> Expr:
    """That of a number, by the variable of `rules`. `whole` is the number, vector or matrix that this names."""
    if isinstance(value, Array):
        raise NoDerivative
    terms = list(_Backward(whole, rules).of_number(value, S.One, ()))
    if not terms:
        return arrays.Filled(S.Zero, *whole.shape) if isinstance(whole, Array) else S.Zero
    return arrays.total(*terms)


class _Backward:
    """Each method is given the slope of the result by one part, and yields what that part adds to the gradient."""

    def __init__(self, whole: Expr, rules: Derivative) -> None:
        self._whole, self._rules, self._variable = whole, rules, rules.variable

    def _has(self, node: Expr, part: Expr) -> bool:
        nodes = list(walk(node))
        self._rules.spend(len(nodes) // 4)
        return part in nodes

    def of_number(self, node: Expr, slope: Expr, sums: _Sums) -> Iterator[Expr]:
        letters: dict[Expr, Expr] = {}

        def lettered(part: Expr) -> Expr | None:
            return letters.setdefault(part, Dummy()) if isinstance(part, _PARTS) or part == self._variable else None

        outline = rewritten(node, lettered)
        parts = {letter: part for part, letter in letters.items()}
        for part, letter in letters.items():
            if self._has(part, self._variable):
                inner = replaced(self._rules.by(letter).of(outline), parts)
                yield from self._of_part(part, multiply(slope, inner), sums)

    def _of_part(self, part: Expr, slope: Expr, sums: _Sums) -> Iterator[Expr]:
        if part == self._variable:
            yield _summed(slope, sums)
        elif isinstance(part, Over):
            if part.args[0].name != "sum":
                raise NoDerivative
            index = Dummy(integer=True)  # its own may be that of a sum in the slope
            body = rewritten(part.args[1], lambda each: _renamed(each, part.args[2], index))
            yield from self.of_number(body, slope, (*sums, (index, *part.args[3:])))
        elif isinstance(part, Element):
            yield self._column(slope, part.args[1], shape_of(self._whole)[0], sums)
        elif any(self._has(part.args[0], index) for index, _, _ in sums):
            raise NoDerivative
        else:
            yield from self._of_array(part.args[0], self._slopes(part, slope, sums))

    def _slopes(self, part: Expr, slope: Expr, sums: _Sums) -> Expr:
        """The slope by each entry of the array from which `part` is made."""
        array = part.args[0]
        rows, columns = shape_of(array)
        if isinstance(part, arrays.Trace):
            return scaled(_summed(slope, sums), arrays.Identity(rows))
        if isinstance(part, arrays.Determinant):
            return scaled(multiply(_summed(slope, sums), part), transposed(arrays.Inverse(array)))
        if (rows, columns) == NUMBER:
            return _summed(slope, sums)
        if columns is not S.One:
            raise NoDerivative
        return self._column(slope, part.args[1], rows, sums)

    def _column(self, slope: Expr, position: Expr, size: Expr, sums: _Sums) -> Expr:
        """The column that has the slope at `position`, added up over the sums."""
        if any(isinstance(node, Array) and self._has(node, each[0]) for node in walk(slope) for each in sums):
            raise NoDerivative
        others = tuple(each for each in sums if each != (position, S.One, size))
        if len(others) < len(sums):
            return arrays.Entrywise(
                _summed(rewritten(slope, lambda each: _renamed(each, position, EACH)), others), size
            )
        return arrays.Entrywise(_summed(multiply(Holds(Str("="), position, EACH), slope), sums), size)

    def _of_array(self, node: Expr, slopes: Expr) -> Iterator[Expr]:
        if not self._has(node, self._variable):
            return
        match node:
            case arrays.Named():
                yield slopes
            case arrays.Transposed():
                yield from self._of_array(node.args[0], transposed(slopes))
            case arrays.Total():
                for term in node.args:
                    yield from self._of_array(term, slopes)
            case arrays.Scaled():
                yield from self._of_array(node.args[1], scaled(node.args[0], slopes))
                inner = product(transposed(slopes), node.args[1])
                yield from self.of_number(node.args[0], arrays.Trace(inner) if isinstance(inner, Array) else inner, ())
            case arrays.Product():
                turned = [transposed(factor) for factor in node.args]
                for place, factor in enumerate(node.args):
                    around = [*reversed(turned[:place]), slopes, *reversed(turned[place + 1 :])]
                    yield from self._of_array(factor, reduce(product, around))
            case arrays.Inverse():
                around = [scaled(S.NegativeOne, transposed(node)), slopes, transposed(node)]
                yield from self._of_array(node.args[0], reduce(product, around))
            case arrays.Entrywise() | arrays.Filled() if node.shape[1] is S.One:
                index = Dummy(integer=True)
                yield from self.of_number(entry(node, index), entry(slopes, index), ((index, S.One, node.shape[0]),))
            case arrays.Grid():
                for row, slope_row in zip(arrays.rows_of(node), arrays.rows_of(slopes), strict=True):
                    for value, slope in zip(row, slope_row, strict=True):
                        yield from self.of_number(value, slope, ())
            case _:
                raise NoDerivative


def _renamed(node: Expr, index: Expr, new: Expr) -> Expr | None:
    if node is index:
        return new
    return node if isinstance(node, Over) and node.args[2] is index else None


def _summed(body: Expr, sums: _Sums) -> Expr:
    for limits in reversed(sums):
        body = Over(Str("sum"), body, *limits)
    return body
