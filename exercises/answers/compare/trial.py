"""A key and a response, compiled side by side for each number of readings worth trying."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gmpy2 import mpq
from sympy import Expr

from exercises.answers.compare.arithmetic import Exact, Value
from exercises.answers.compare.compiler import SIZE_VARIABLE, Compiler, LongDataCompiler, NeedsPositions
from exercises.answers.compare.draws import Draws
from exercises.answers.compare.program import Budget, Point, Program, Undecided
from exercises.answers.read.vocabulary import Symbols

FIRST_SIZE = 3
OTHER_SIZES = (1, 2, 4, 5, 6, 7, 8, 11)
LAST_POSITION = 30


@dataclass(frozen=True)
class Pair:
    """`size` is `None` without data, and for long data, whose size is a variable."""

    program: Program
    size: int | None
    key: int
    response: int
    difference: int

    def at(self, point: Point) -> "Sample":
        return Sample(self, point, self.program.run(point))

    @property
    def has_data(self) -> bool:
        return self.size is not None or SIZE_VARIABLE in self.program.variables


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


class Trial:
    """The random draws are seeded by the texts: always the same, yet nothing that an answer could be fitted to."""

    def __init__(self, key: Expr, response: Expr, symbols: Symbols, seed: str) -> None:
        self.key, self.response, self.symbols, self.seed = key, response, symbols, seed
        self.draws = Draws(seed)
        self._budget = Budget()
        self._pairs: dict[int, Pair] = {}
        self._last_position = 0

    def pair(self, size: int = FIRST_SIZE) -> Pair:
        if size not in self._pairs:
            compiler = Compiler(Program(self._budget), dict(self.symbols), size)
            self._pairs[size] = self._compiled(compiler, size)
            if compiler.last_position > size + 1:
                self._last_position = max(self._last_position, compiler.last_position)
        return self._pairs[size]

    def pairs(self) -> Iterator[Pair]:
        yield self.pair()
        if not self.pair().has_data:
            return
        named = self._last_position  # as in y_20
        if named > LAST_POSITION:
            raise Undecided(f"readings past the {LAST_POSITION}th cannot be named")
        yield from map(self.pair, dict.fromkeys([*OTHER_SIZES, *([named, named + 1] if named else [])]))
        try:
            yield self._compiled(LongDataCompiler(Program(self._budget), dict(self.symbols)), None)
        except NeedsPositions:
            yield from map(self.pair, (9, 10, 12, 23))

    def _compiled(self, compiler: Compiler, size: int | None) -> Pair:
        key, response = compiler.slot(self.key), compiler.slot(self.response)
        program = compiler.program
        return Pair(program, size if compiler.uses_data else None, key, response, program.difference(response, key))
