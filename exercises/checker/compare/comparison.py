"""A key and a response, compiled side by side for each number of readings worth trying."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from gmpy2 import mpq
from sympy import Expr, Rational

from exercises.checker.budget import Budget, Undecided
from exercises.checker.compare import matrices, sizes
from exercises.checker.compare.compiler import SIZE_VARIABLE, Compiler, LongDataCompiler, NeedsPositions
from exercises.checker.compare.program import Point, Program
from exercises.checker.compare.sampler import Sampler
from exercises.checker.compare.sizes import LAST_POSITION
from exercises.checker.read.domains import Shaped
from exercises.checker.read.vocabulary import Symbols
from exercises.maths.arithmetic import Exact, Value
from exercises.maths.arrays import Array
from exercises.maths.functions import PIECEWISE
from exercises.maths.nodes import Element, Greatest, Holds, Least, Over, distinct_nodes

FIRST_SIZE = 3


class Layout(NamedTuple):
    """How a pair with vectors or matrices in it is laid out."""

    sizes: dict[str, int]  # of the letters that it uses
    is_first: bool
    key: matrices.Rows
    response: matrices.Rows


@dataclass(frozen=True)
class Pair:
    """Key and response in one program. `size` is `None` without data, and for long data, whose size is a variable.

    Arrays are compared by one blend of their entries, with random weights.
    """

    program: Program
    size: int | None
    key: int
    response: int
    difference: int
    layout: Layout | None = None

    def at(self, point: Point) -> "Sample":
        return Sample(self, point, self.program.run(point))

    @property
    def has_data(self) -> bool:
        return self.size is not None or self.layout is not None or SIZE_VARIABLE in self.program.variables


class Sample(NamedTuple):
    pair: Pair
    point: Point
    values: list[Value]

    @property
    def key(self) -> Value:
        return self.values[self.pair.key]

    @property
    def response(self) -> Value:
        return self.values[self.pair.response]

    @property
    def difference(self) -> Value:
        return self.values[self.pair.difference]

    @property
    def size(self) -> Exact | None:
        variables = self.pair.program.variables
        if SIZE_VARIABLE in variables:
            return self.point[variables.index(SIZE_VARIABLE)]
        return None if self.pair.size is None else mpq(self.pair.size)

    def series(self) -> dict[str, list[Value]]:
        readings: dict[str, list[Value]] = {}
        for variable, value in zip(self.pair.program.variables, self.point, strict=True):
            if variable.position:
                readings.setdefault(variable.name, []).append(value)
        return readings

    def parameters(self) -> dict[str, Value]:
        named = zip(self.pair.program.variables, self.point, strict=True)
        return {variable.name: value for variable, value in named if variable.name and not variable.position}


class Comparison:
    """One key against one response. Their texts seed its points: always the same, yet nothing to fit an answer to."""

    def __init__(self, key: Expr, response: Expr, symbols: Symbols, seed: str, budget: Budget | None = None) -> None:
        self.key, self.response, self.symbols, self.seed = key, response, symbols, seed
        self.sampler = Sampler(seed)
        self.budget = budget or Budget()
        self._pairs: dict[int, Pair] = {}
        self._declares_arrays = any(isinstance(domain, Shaped) for _, domain in symbols)

    def pair(self, size: int = FIRST_SIZE) -> Pair:
        if size not in self._pairs:
            self._pairs[size] = self._compiled(Compiler(Program(self.budget), dict(self.symbols), size), size)
        return self._pairs[size]

    def pairs(self, other_sizes: Iterable[int]) -> Iterator[Pair]:
        """The first size, the others, and then datasets of any length."""
        if self._declares_arrays or self.pair().layout:
            yield from self._shaped_pairs()
            return
        yield self.pair()
        if not self.pair().has_data:
            return
        yield from map(self.pair, other_sizes)
        try:
            yield self.long_pair()
        except NeedsPositions:
            yield from map(self.pair, self._sizes_past_positions())

    def long_pair(self) -> Pair:
        """For datasets of any length. Raises `NeedsPositions` if they have no short description."""
        return self._compiled(LongDataCompiler(Program(self.budget), dict(self.symbols)), None)

    def _shaped_pairs(self) -> Iterator[Pair]:
        tall = sizes.tall_sizes(self.symbols)
        first = self._sized(tall, is_first=True)
        yield first
        used = first.layout.sizes if first.layout else {}
        tall = {letter: size for letter, size in (used | tall).items() if letter in used}
        tried = [tall]
        for each in sizes.other_sizes(tall, (self.key, self.response), self.sampler.random) if tall else ():
            if each not in tried:
                tried.append(each)
                yield self._sized(each)

    def _sized(self, lengths: sizes.Sizes, *, is_first: bool = False) -> Pair:
        compiler = Compiler(Program(self.budget), dict(self.symbols), lengths.get("n", FIRST_SIZE), lengths)
        compiler.uses_arrays = True
        return self._compiled(compiler, compiler.size, is_first=is_first)

    def _sizes_past_positions(self) -> Iterator[int]:
        """The sizes to write out where readings are told apart by position, as in `y_20`."""
        nodes = distinct_nodes(self.key, self.response)
        limits = [
            limit for node in nodes for limit in node.args[{Element: 1, Over: 3}.get(type(node), len(node.args)) :]
        ]
        last = max((int(abs(number)) for limit in limits for number in limit.atoms(Rational)), default=0)
        yield from sorted({*range(5, 13), *range(max(last, 20), max(last, 20) + 3)} if last <= LAST_POSITION else ())
        kinks = (node for node in nodes if isinstance(node, (*PIECEWISE, Holds, Least, Greatest)))
        if last > LAST_POSITION or any(map(_may_turn_on_size, kinks)):
            raise Undecided("it may change with more readings than can be tried")

    def _compiled(self, compiler: Compiler, size: int | None, *, is_first: bool = False) -> Pair:
        program, layout = compiler.program, None
        rows = compiler.rows(self.key), compiler.rows(self.response)
        key, response = rows[0][0][0], rows[1][0][0]
        if compiler.uses_arrays:
            layout = Layout(compiler.sizes_used | ({"n": compiler.size} if compiler.uses_data else {}), is_first, *rows)
        if isinstance(self.key, Array) or isinstance(self.response, Array):
            sides = [matrices.entries(side) for side in rows]
            weights = [program.constant(self.sampler.random.getrandbits(36) + 1) for _ in max(sides, key=len)]
            key, response = (
                program.apply("add", *map(partial(program.apply, "multiply"), weights, side)) for side in sides
            )
        size = size if compiler.uses_data else None
        return Pair(program, size, key, response, program.difference(response, key), layout)


def _may_turn_on_size(kink: Expr) -> bool:
    """Whether it holds an index, `n` or a count, and a constant that these could pass."""
    nodes = distinct_nodes(kink)
    positions = {node.args[1] for node in nodes if isinstance(node, Element)}
    operands = {arg for node in nodes if not isinstance(node, Element | Over) for arg in node.args}
    is_counting = any(arg.is_Dummy for arg in operands) or any(isinstance(node, Holds) for node in nodes - {kink})
    return is_counting and any(node.is_Rational and max(abs(node.p), node.q) > 2 for node in nodes - positions)
