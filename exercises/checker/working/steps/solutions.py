"""One step of a solution: do the same values satisfy both lines?

On each dataset, the letters' space is cut into cells on which no relation changes, and every cell is tried. Where the
relations are not polynomial, the cuts are found along lines instead, which cannot meet the solutions of a system.
"""

from collections.abc import Iterator
from itertools import product, repeat
from typing import NamedTuple

from gmpy2 import mpq
from sympy import Expr

from exercises.checker.budget import Budget, Undecided
from exercises.checker.compare.cells import Space
from exercises.checker.compare.comparison import Pair, Sample
from exercises.checker.compare.compiler import Compiler
from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.polynomials import NotPolynomial
from exercises.checker.compare.program import Program, Variable
from exercises.checker.compare.sampler import Sampler
from exercises.checker.compare.samples import FINEST_CONSTANT, explored, finest_constant, line_samples, piece_samples
from exercises.checker.explain.examples import assignment, is_short
from exercises.checker.wording import code, listed
from exercises.checker.working.read.statements import Case, Relation, Statement
from exercises.checker.working.read.terms import Term
from exercises.checker.working.steps.datasets import Dataset, SimpleSampler, datasets
from exercises.checker.working.steps.equivalence import proves_equivalent
from exercises.checker.working.steps.judgement import HOLDS, PROVED, SIGNS_THAT_HOLD, Judgement
from exercises.checker.working.task import Setting
from exercises.maths.arithmetic import Ball, Gap, bits_of, magnitude_of, sign_of
from exercises.maths.nodes import SIZE, Element
from exercises.maths.rewriting import replaced, walk

_LINES = 3  # along each letter, beside the first
_NOISE = -120  # beside a narrowed root, a value below this power of two may be zero


class _Difference(NamedTuple):
    is_lost: bool
    sample: Sample
    dataset: Dataset


class _OnData(Compiler):
    """Compiles with the readings as constants, which leaves only the letters to move."""

    dataset: Dataset

    def _reading(self, name: str, place: int) -> int:
        return (
            self.program.constant(self.dataset[name][place - 1]) if 1 <= place <= self.size else self.program.absent()
        )


def judge(before: Statement, after: Statement, setting: Setting, budget: Budget, seed: str) -> Judgement:
    """Raises `InvalidAnswer` if it cannot be decided."""
    if proves_equivalent(before, after, setting):
        return PROVED
    search = _Search(before, after, setting, budget, seed)
    if differences := search.differences():
        return _explained(differences)
    if search.is_complete or not any(map(_is_system, (*before.cases, *after.cases))):
        return HOLDS
    for simpler in _simplifications(before, after):
        if judge(*simpler, setting, budget, seed).holds:
            return HOLDS
    raise Undecided("it changes too much of a system at once")


def _is_system(case: Case) -> bool:
    return sum(relation.sign == "=" for relation in case) > 1


def _simplifications(before: Statement, after: Statement) -> Iterator[tuple[Statement, Statement]]:
    """Smaller steps, any of which implies this one: equation by equation, or without one that both lines keep."""
    if len(before.cases) != 1 or len(after.cases) != 1:
        return
    for kept in before.relations:
        others = [[one for one in each.relations if _values(one) != _values(kept)] for each in (before, after)]
        if len(others[1]) < len(after.relations):
            letter, sign, value = _values(kept)
            known = {letter: value} if letter.is_Symbol and sign == "=" and not letter.is_positive else {}
            first, second = (Statement((tuple(_given(one, known) for one in case),)) for case in others)
            yield first, second
            return


def _values(relation: Relation) -> tuple[Expr, str, Expr]:
    return relation.left.value, relation.sign, relation.right.value


def _given(relation: Relation, known: dict[Expr, Expr]) -> Relation:
    left, right = (Term(side.tree, replaced(side.value, known)) for side in (relation.left, relation.right))
    return Relation(left, relation.sign, right)


class _Search:
    def __init__(self, before: Statement, after: Statement, setting: Setting, budget: Budget, seed: str) -> None:
        self._lines = before.cases, after.cases, (setting.assumptions,)
        self._setting, self._budget, self._seed = setting, budget, seed
        self._relations = [relation for cases in self._lines for case in cases for relation in case]
        self.is_complete, self._is_settled, self._has_point = True, True, False

    def differences(self) -> list[_Difference]:
        """Those on the first dataset that shows any."""
        nodes = [node for one in self._relations for side in (one.left, one.right) for node in walk(side.value)]
        used = {node.name for node in nodes if node.is_Symbol}
        series = {name: domain for name, domain in self._setting.symbols if domain.is_series and name in used}
        positions = [int(node.args[1]) for node in nodes if type(node) is Element and node.args[1].is_Integer]
        least = max(3, len(series) + 1, len(self._setting.unknowns) + 1, *[min(place, 30) for place in positions])
        has_data = series or any(node is SIZE for node in nodes)
        for size, dataset in datasets(series, least, Sampler(self._seed).random) if has_data else [(0, {})]:
            if found := self._on(size, dataset, used):
                return found
        if not (self._is_settled and self._has_point):
            raise Undecided("its values are too large or too close to compare")
        return []

    def _on(self, size: int, dataset: Dataset, used: set[str]) -> list[_Difference]:
        program, domains = Program(self._budget), dict(self._setting.symbols)
        for name in self._setting.unknowns:  # first, so that they are solved for once the others are chosen
            if name in used:
                program.variable(Variable(name, domains[name]))
        compiler = _OnData(program, domains, size)
        compiler.dataset = dataset
        slots = {
            id(one): program.difference(compiler.slot(one.left.value), compiler.slot(one.right.value))
            for one in self._relations
        }
        zero, found = program.constant(0), []
        kinks = Kinks(program, roots_of=slots.values())
        try:
            for sample, is_needed in self._samples(Pair(program, None, zero, zero, zero), kinks):
                before, after, assumed = (_truth(cases, slots, sample) for cases in self._lines)
                self._is_settled &= None not in (before, after, assumed) or not is_needed
                self._has_point |= bool(assumed)
                if assumed and {before, after} == {True, False} and _is_clear(sample, slots):
                    found.append(_Difference(bool(before), sample, dataset or {"": [mpq(size)] * bool(size)}))
                if found and self._budget.spent > 20_000:
                    break
        except Undecided:
            if not found:
                raise
        return found

    def _samples(self, pair: Pair, kinks: Kinks) -> Iterator[tuple[Sample, bool]]:
        """Each with whether a verdict needs it. A walk also strays to points too fine to compute."""
        variables, simple = pair.program.variables, SimpleSampler(self._seed)
        yield (start := pair.at(simple.generic(variables))), True
        self._is_settled &= finest_constant(start) <= FINEST_CONSTANT or Ball not in map(type, start.values)
        if not (variables and kinks.slots):
            return
        try:
            space = Space(pair.program, kinks, simple, on_kinks=True, is_thorough=True)
            yield from zip(explored(start, kinks, space), repeat(True))
        except NotPolynomial:
            self.is_complete &= len(variables) == 1
            others = [pair.at(simple.scattered(variables, turn)) for turn in range(_LINES * (len(variables) > 1))]
            for base, place in product([start, *others], range(len(variables))):
                yield from zip(line_samples(base, kinks, simple, place), repeat(True))
            if others:
                yield from zip(piece_samples(others[0], kinks, simple, on_kinks=True), repeat(False))


def _truth(cases: tuple[Case, ...], slots: dict[int, int], sample: Sample) -> bool | None:
    """`None` if it cannot be computed. A relation with a side that has no value is false."""

    def of(relation: Relation) -> bool | None:
        value = sample.values[slots[id(relation)]]
        if value is Gap.UNKNOWN:
            return None
        return type(value) is not Gap and sign_of(value) in SIGNS_THAT_HOLD[relation.sign]

    truths = [set(map(of, case)) for case in cases]
    possible = [truth for truth in truths if False not in truth]
    return bool(possible) and (any(None not in truth for truth in possible) or None)


def _is_clear(sample: Sample, slots: dict[int, int]) -> bool:
    values = [sample.values[slot] for slot in slots.values()] if Ball in map(type, sample.point) else []
    return all(type(value) is Gap or not sign_of(value) or magnitude_of(value) > _NOISE for value in values)


def _explained(differences: list[_Difference]) -> Judgement:
    def awkwardness(difference: _Difference) -> int:
        return sum(bits_of(value) + (value < 0) if is_short(value) else 100 for value in difference.sample.point)

    said = {}
    for is_lost, sample, dataset in sorted(differences, key=awkwardness, reverse=True):
        values = {name: [value] for name, value in sample.parameters().items()}
        values |= {name or "n": readings for name, readings in dataset.items() if readings}
        where = f"For {listed(code(assignment(*item)) for item in values.items())}, " if values else ""
        what = (
            "the line before holds, but this one does not."
            if is_lost
            else "this line holds, but the line before does not."
        )
        said[is_lost] = where + what if where else what.capitalize()
    slip = "" if len(said) > 1 else "lost-solution" if True in said else "gained-solution"
    return Judgement(False, example=" ".join(said[is_lost] for is_lost in (True, False) if is_lost in said), slip=slip)
