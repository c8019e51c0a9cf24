"""Compiles SymPy expressions into a program, writing each sum out term by term."""

from collections.abc import Mapping

import sympy
from gmpy2 import mpq
from sympy import Expr, S

from exercises.checker.budget import Undecided
from exercises.checker.compare.program import Program, Variable
from exercises.checker.read.vocabulary import Domain
from exercises.checker.wording import code
from exercises.maths.functions import BY_NODE
from exercises.maths.nodes import SIZE, Element, Greatest, Holds, Least, Over
from exercises.maths.statistics import middle_pair

MOST_TERMS = 1000
SIZE_VARIABLE = Variable("", Domain.INTEGER)


class Compiler:
    """Compiles formulas for a dataset of `size` readings."""

    def __init__(self, program: Program, domains: Mapping[str, Domain], size: int) -> None:
        self.program, self.size = program, size
        self.uses_data = False
        self._domains = domains
        self._positions: dict[Expr, int] = {}  # of the indices
        self._repeats = 1  # how often the enclosing sums, other than those over the data, write out their bodies
        self._done: dict[tuple[int, ...], int] = {}
        self._symbols: dict[int, frozenset[Expr]] = {}

    def slot(self, node: Expr) -> int:
        program, kind = self.program, type(node)
        program.budget.spend(3)
        if node.is_Rational:
            return program.constant(mpq(node.p, node.q))
        if kind is sympy.Symbol:
            return program.variable(Variable(node.name, self._domains[node.name]))
        if kind is sympy.Mul:
            factors = list(map(self.slot, node.args))
            guards = tuple(slot for slot, factor in zip(factors, node.args, strict=True) if type(factor) is Holds)
            return program.apply("multiply", *factors, detail=guards or None)
        if kind is sympy.Add:
            return program.apply("add", *map(self.slot, node.args))
        if kind in BY_NODE and len(node.args) == 1:
            return program.apply("function", self.slot(node.args[0]), detail=BY_NODE[kind])
        if kind is sympy.Pow:
            return program.power(*map(self.slot, node.args))
        if node is SIZE or kind is Element:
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
        raise Undecided(f"the checker does not know {code(kind.__name__)}")

    def _size(self) -> int:
        return self.program.constant(self.size)

    def _index(self, index: Expr) -> int:
        return self.program.constant(self._positions[index])

    def _element(self, name: str, position: Expr) -> int:
        return self._reading(name, self._whole_number(position))

    def _reading(self, name: str, place: int) -> int:
        domain = self._domains[name]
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
        used = self._symbols_in(node) - {node.args[2]}
        key = (id(node), *[position for index, position in self._positions.items() if index in used])
        if key not in self._done:
            self._done[key] = self._over(node.args[0].name, *node.args[1:])
        return self._done[key]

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

    def __init__(self, program: Program, domains: Mapping[str, Domain]) -> None:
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
