"""Compiles SymPy expressions into a program, writing each sum out term by term."""

from collections.abc import Hashable, Mapping
from functools import partial, reduce
from typing import cast

import sympy
from gmpy2 import mpq
from sympy import Expr, S

from exercises.checker.budget import Undecided
from exercises.checker.compare import matrices
from exercises.checker.compare.matrices import Rows
from exercises.checker.compare.program import Program, Variable
from exercises.checker.read.domains import Domain, Shaped
from exercises.checker.read.meaning import declared
from exercises.checker.wording import InvalidAnswer, code
from exercises.maths import arrays
from exercises.maths.functions import BY_NODE
from exercises.maths.nodes import SIZE, Element, Greatest, Holds, Least, Over
from exercises.maths.statistics import middle_pair

MOST_TERMS = 1000
SIZE_VARIABLE = Variable("", Domain.INTEGER)


class Compiler:
    """Compiles formulas for a dataset of `size` readings, and with the other letters' `sizes`."""

    def __init__(
        self,
        program: Program,
        domains: Mapping[str, Domain | Shaped],
        size: int,
        sizes: Mapping[str, int] | None = None,
    ) -> None:
        self.program, self.size = program, size
        self.uses_data = self.uses_arrays = False
        self.sizes_used: dict[str, int] = {}
        self._sizes = {**(sizes or {}), "n": size}
        self._arrays: dict[Hashable, Rows] = {}
        self._domains = domains
        self._positions: dict[Expr, int] = {}  # of the indices
        self._repeats = 1  # how often the enclosing sums, other than those over the data, write out their bodies
        self._done: dict[tuple[int, ...], int] = {}
        self._symbols: dict[int, frozenset[Expr]] = {}

    def slot(self, node: Expr) -> int:
        program, kind = self.program, type(node)
        program.budget.spend(3)
        if node.is_Rational:
            return program.constant(node.p if node.q == 1 else mpq(node.p, node.q))
        if kind is sympy.Symbol:
            return program.variable(Variable(node.name, cast(Domain, self._domains[node.name])))
        if kind is sympy.Mul:
            factors = list(map(self.slot, node.args))
            guards = tuple([slot for slot, factor in zip(factors, node.args, strict=True) if type(factor) is Holds])
            return program.apply("multiply", *factors, detail=guards or None)
        if kind is sympy.Add:
            return program.apply("add", *map(self.slot, node.args))
        if kind in BY_NODE and len(node.args) == 1:
            return program.apply("function", self.slot(node.args[0]), detail=BY_NODE[kind])
        if kind is sympy.Pow:
            return program.power(*map(self.slot, node.args))
        if node is SIZE or kind is Element:
            if kind is Element and isinstance(domain := self._domains[node.args[0].name], Shaped):
                return self._entry(self.rows(declared(node.args[0].name, domain)), self._whole_number(node.args[1]), 1)
            self.uses_data = True
            return self._size() if node is SIZE else self._element(node.args[0].name, node.args[1])
        if kind is sympy.Dummy:
            return self._index(node)
        if kind is Over:
            return self._remembered(node)
        if kind in (Least, Greatest):
            return self._combined("min" if kind is Least else "max", list(map(self.slot, node.args)))
        if kind is Holds:
            sides = list(map(self.slot, node.args[1:]))
            steps = zip(node.args[0].name, map(program.difference, sides, sides[1:]), strict=True)
            return program.apply("multiply", *[program.apply("holds", gap, detail=sign) for sign, gap in steps])
        if node is S.Exp1:
            return program.apply("function", program.constant(1), detail=BY_NODE[sympy.exp])
        if node is S.Pi:
            return program.apply("pi")
        if kind is arrays.Size:
            return program.constant(self._length(node))
        if kind is arrays.Entry:
            return self._entry(self.rows(node.args[0]), *map(self._whole_number, node.args[1:]))
        if kind is arrays.Trace:
            return program.apply("add", *[row[place] for place, row in enumerate(self.rows(node.args[0]))])
        if kind is arrays.Determinant:
            return program.apply("determinant", *matrices.entries(self.rows(node.args[0])))
        if isinstance(node, arrays.Array):
            raise InvalidAnswer("A number is needed here, not a whole series or a list. Use `mean(y)`, or `y_1`.")
        raise Undecided(f"the checker does not know {code(kind.__name__)}")

    def rows(self, node: Expr) -> Rows:
        """The slots of a vector or a matrix. A number has one."""
        if not isinstance(node, arrays.Array):
            return [[self.slot(node)]]
        self.uses_arrays = True
        key = node if isinstance(node, arrays.Named) else self._key(node, arrays.EACH)
        if key not in self._arrays:
            self._arrays[key] = self._rows(node)
        return self._arrays[key]

    def _rows(self, node: arrays.Array) -> Rows:
        program, first = self.program, node.args[0]
        program.budget.spend(10)
        match node:
            case arrays.Named():
                domain = self._domains[first.name]
                return matrices.variables(program, first.name, domain, *map(self._length, node.shape))
            case arrays.Transposed():
                return list(zip(*self.rows(first), strict=True))
            case arrays.Product():
                return reduce(partial(matrices.product, program), map(self.rows, node.args))
            case arrays.Total():
                return matrices.total(program, list(map(self.rows, node.args)))
            case arrays.Scaled():
                return matrices.scaled(program, self.slot(first), self.rows(node.args[1]))
            case arrays.Inverse():
                return matrices.inverse(program, self.rows(first))
            case arrays.Pseudoinverse():
                return matrices.pseudoinverse(program, self.rows(first))
            case arrays.Identity():
                return matrices.diagonal(program, [program.constant(1)] * self._length(first))
            case arrays.Diagonal():
                return matrices.diagonal(program, matrices.entries(self.rows(first)))
            case arrays.Entrywise():
                return [[self._at(first, arrays.EACH, place + 1)] for place in range(self._length(node.args[1]))]
            case arrays.Filled():
                return [[self.slot(first)] * self._length(node.args[2])] * self._length(node.args[1])
        return [list(map(self.slot, row)) for row in arrays.rows_of(node)]

    def _length(self, size: Expr) -> int:
        if size.is_Integer:
            return int(size)
        self.uses_data |= size is SIZE
        return self.sizes_used.setdefault(size.name, self._sizes.get(size.name, self.size))

    def _entry(self, rows: Rows, row: int, column: int) -> int:
        return (
            rows[row - 1][column - 1]
            if 1 <= row <= len(rows) and 1 <= column <= len(rows[0])
            else self.program.absent()
        )

    def _size(self) -> int:
        return self.program.constant(self.size)

    def _index(self, index: Expr) -> int:
        return self.program.constant(self._positions[index])

    def _element(self, name: str, position: Expr) -> int:
        return self._reading(name, self._whole_number(position))

    def _reading(self, name: str, place: int) -> int:
        domain = cast(Domain, self._domains[name])
        if Variable(name, domain, 1) not in self.program.variables:  # all of them, so that an example is whole
            for each in range(1, self.size + 1):
                self.program.variable(Variable(name, domain, each))
        is_there = 1 <= place <= self.size
        return self.program.variable(Variable(name, domain, place)) if is_there else self.program.absent()

    def _whole_number(self, node: Expr) -> int:
        value = self.program.known(self.slot(node))
        if value is None or value.denominator != 1:
            raise Undecided("a position or a limit is not always a whole number")
        return int(value)

    def _remembered(self, node: Expr) -> int:
        """Compiles a sum or a statistic, so that a mean inside a sum is written out once, not once a term."""
        if (key := self._key(node, node.args[2])) not in self._done:
            self._done[key] = self._over(node.args[0].name, *node.args[1:])
        return self._done[key]

    def _key(self, node: Expr, own_index: Expr) -> tuple[int, ...]:
        """Tells one use of a node from another: the positions of the indices that it takes from outside."""
        outer = self._positions.items()
        return id(node), *[
            position for index, position in outer if index is not own_index and index in self._symbols_in(node)
        ]

    def _symbols_in(self, node: Expr) -> frozenset[Expr]:
        if id(node) not in self._symbols:
            inside = frozenset([node]) if node.is_Symbol else frozenset().union(*map(self._symbols_in, node.args))
            self._symbols[id(node)] = inside
        return self._symbols[id(node)]

    def _over(self, operation: str, body: Expr, index: Expr, first: Expr, last: Expr) -> int:
        start, stop = self._whole_number(first), self._whole_number(last)
        outer, count = self._repeats, stop - start + 1
        self._repeats *= count if count > self.size else 1
        if self._repeats > MOST_TERMS:
            raise Undecided(f"a sum may have {MOST_TERMS} terms at most, with those of the sums inside it")
        terms = [self._at(body, index, place) for place in range(start, stop + 1)]
        self._repeats = outer
        return self._combined(operation, terms)

    def _at(self, body: Expr, index: Expr, position: int) -> int:
        outer = self._positions
        self._positions = outer | {index: position}
        slot = self.slot(body)
        self._positions = outer
        return slot

    def _combined(self, operation: str, slots: list[int]) -> int:
        program = self.program
        if operation in ("sum", "prod"):
            return program.apply("add" if operation == "sum" else "multiply", *slots)
        if not slots:
            return program.absent()
        if operation in ("min", "max"):
            return program.apply("ranked", *slots, detail=0 if operation == "min" else -1)
        if operation != "median":
            raise Undecided(f"the checker does not know {code(operation)}")
        middle = [program.apply("ranked", *slots, detail=rank) for rank in middle_pair(range(len(slots)))]
        return program.apply("multiply", program.constant(mpq(1, 2)), program.apply("add", *middle))


class NeedsPositions(Exception):
    """The formula tells readings apart by position, so a long dataset has no short description."""


class LongDataCompiler(Compiler):
    """Compiles for datasets `a, b, b, …, b` of any length from 3, which makes `n` a variable like any other."""

    def __init__(self, program: Program, domains: Mapping[str, Domain | Shaped]) -> None:
        super().__init__(program, domains, size=2)

    def _size(self) -> int:
        return self.program.variable(SIZE_VARIABLE)

    def _index(self, index: Expr) -> int:
        raise NeedsPositions

    def _element(self, name: str, position: Expr) -> int:
        place = (self._positions | {S.One: 1, SIZE: 2}).get(position)
        if place is None:
            raise NeedsPositions
        return self._reading(name, place)

    def _over(self, operation: str, body: Expr, index: Expr, first: Expr, last: Expr) -> int:
        if first is not S.One or last is not SIZE:
            raise NeedsPositions
        program = self.program
        head, rest = self._at(body, index, 1), self._at(body, index, 2)
        repeats = program.difference(self._size(), program.constant(1))
        if operation == "sum":
            rest = program.apply("multiply", repeats, rest)
        elif operation == "prod":
            rest = program.power(rest, repeats)
        return rest if operation == "median" else self._combined(operation, [head, rest])
