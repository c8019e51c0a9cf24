"""One step of a chain: is `before ≤ after`, or the like, for all values and every dataset?"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from sympy import Expr, S
from sympy.core.symbol import Str

from exercises.checker.budget import Budget, Undecided
from exercises.checker.compare.comparison import Comparison, Pair, Sample
from exercises.checker.compare.compiler import Compiler, NeedsPositions
from exercises.checker.compare.expressions import SIZES, counterexample, refutes
from exercises.checker.compare.kinks import Kinks, Pattern
from exercises.checker.compare.proof import proves_equal, proves_less
from exercises.checker.compare.samples import generic_samples, piece_samples
from exercises.checker.explain.examples import described, described_with_arrays, roundings, shown_rows, small_points
from exercises.checker.read.shapes import written
from exercises.checker.read.vocabulary import Symbols
from exercises.checker.wording import InvalidAnswer
from exercises.checker.working.read.statements import Case
from exercises.checker.working.steps.judgement import HOLDS, SIGNS_THAT_HOLD, Judgement
from exercises.checker.working.steps.long_vectors import as_data
from exercises.checker.working.task import Setting
from exercises.maths.arithmetic import ONE, Gap, sign_of
from exercises.maths.arrays import shape_of
from exercises.maths.nodes import Holds, multiply

_SMALL_TRIES = 12


def fit(before: Expr, after: Expr) -> bool:
    return shape_of(before) == shape_of(after) or S.Zero in (before, after)


def proves(before: Expr, sign: str, after: Expr, setting: Setting, *, whole_sums: bool = False) -> bool:
    if sign == "=":
        return fit(before, after) and proves_equal(before, after, setting.symbols, whole_sums=whole_sums)
    low, high = (before, after) if sign in "<≤" else (after, before)
    return proves_less(low, high, setting.symbols, is_strict=sign in "<>", whole_sums=whole_sums)


def judge(before: Expr, sign: str, after: Expr, setting: Setting, budget: Budget, seed: str) -> Judgement:
    """By a search. Raises `InvalidAnswer` if it cannot be decided."""
    if not fit(before, after):
        shapes = [written(shape_of(value)) for value in (before, after)]
        return Judgement(False, example="What stands before the sign is {}, and what follows it is {}.".format(*shapes))
    step, size = _Step(before, sign, after, setting.symbols, setting.assumptions, budget, seed), setting.size
    found = step.search()
    # A bound such as ‖x‖₁ ≤ 3‖x‖ fails only for vectors longer than any that is written out.
    if not found and sign != "=" and not setting.assumptions and (data := as_data([before, after], setting.symbols)):
        step, size = _Step(data.values[0], sign, data.values[1], data.symbols, (), budget, seed), data.size
        with suppress(NeedsPositions):
            found = step.search_among([step.long_pair()])
    if not found:
        return HOLDS
    with suppress(InvalidAnswer):  # the verdict stands even if the work allowed runs out here
        found = step.smallest(found)
    return Judgement(False, example=_in_words(found, setting.symbols, size))


class _Step(Comparison):
    def __init__(
        self, before: Expr, sign: str, after: Expr, symbols: Symbols, assumed: Case, budget: Budget, seed: str
    ) -> None:
        super().__init__(before, after, symbols, seed, budget)
        self._sign = sign
        conditions = [Holds(Str(sign), left.value, right.value) for left, sign, right in assumed]
        self._assumed = multiply(*conditions) if conditions else S.One
        self._assumed_slots: dict[object, int] = {}

    def _compiled(self, compiler: Compiler, size: int | None, *, is_first: bool = False) -> Pair:
        self._assumed_slots[compiler.program] = compiler.slot(self._assumed)
        return super()._compiled(compiler, size, is_first=is_first)

    def search(self) -> Sample | None:
        if self._sign == "=" and self._assumed is S.One:
            return counterexample(self, off_data=False)
        return self.search_among(self.pairs(SIZES))

    def search_among(self, pairs: Iterable[Pair]) -> Sample | None:
        has_value = False
        for pair in pairs:
            kinks = Kinks(pair.program, roots_of=[] if self._sign == "=" else [pair.difference])
            settled: dict[Pattern | None, bool] = {}
            for sample in filter(self._is_assumed, self._samples(pair, kinks)):
                if self._fails(sample):
                    return sample
                has_value |= type(sample.difference) is not Gap
                pattern = kinks.pattern(sample.values)
                settled[pattern] = settled.get(pattern, False) or sample.difference is not Gap.UNKNOWN
            if list(settled) == [None] or not all(sure for piece, sure in settled.items() if piece is not None):
                raise Undecided("its values are too large or too close to compare")
        if not has_value:
            raise Undecided("it has no value, as if it divided by zero")
        return None

    def _samples(self, pair: Pair, kinks: Kinks) -> Iterator[Sample]:
        for sample in generic_samples(pair, self.sampler):
            yield sample
        if kinks.slots:
            yield from piece_samples(sample, kinks, self.sampler, on_kinks=kinks.has_jumps or self._sign in "<>")

    def _is_assumed(self, sample: Sample) -> bool:
        value = sample.values[self._assumed_slots[sample.pair.program]]
        return type(value) is not Gap and bool(value == ONE)

    def _fails(self, sample: Sample) -> bool:
        if not self._is_assumed(sample):
            return False
        if type(sample.difference) is Gap:
            layout = sample.pair.layout  # at sizes after the first, a matrix may be singular for being wide
            return (not layout or layout.is_first or sample.difference is not Gap.POLE) and refutes(
                sample, self.sampler
            )
        return -sign_of(sample.difference) not in SIGNS_THAT_HOLD[self._sign]

    def smallest(self, found: Sample) -> Sample:
        pairs = (
            [self.pair(2), found.pair]
            if found.pair.has_data and found.pair.size != 1 and not found.pair.layout
            else [found.pair]
        )
        tries = chain.from_iterable(map(pair.at, small_points(pair, _SMALL_TRIES)) for pair in pairs)
        if small := next(filter(self._fails, tries), None):
            return small
        for place in range(len(found.point)):
            found = next(filter(self._fails, map(found.pair.at, roundings(found, place))), found)
        return found


def _in_words(sample: Sample, symbols: Symbols, size: str) -> str:
    pair, layout = sample.pair, sample.pair.layout
    where = described_with_arrays(sample, symbols, layout.sizes) if layout else described(sample, size)
    rows = (layout.key, layout.response) if layout else ([[pair.key]], [[pair.response]])
    sides = [
        "has no value" if type(whole) is Gap else f"is {shown_rows([[sample.values[s] for s in row] for row in slots])}"
        for whole, slots in zip((sample.key, sample.response), rows, strict=True)
    ]
    said = f"{f'For {where}, what' if where else 'What'} stands before the sign {sides[0]}, and what follows it"
    if sides[0] == sides[1] and type(sample.difference) is not Gap and sign_of(sample.difference):
        return f"{said} differs from that in later digits."
    return f"{said} {sides[1]}."
