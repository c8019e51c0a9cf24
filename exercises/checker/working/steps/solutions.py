"""One step of a solution: do the same values satisfy both lines?"""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from sympy import Expr

from exercises.checker.budget import Budget, Undecided
from exercises.checker.compare.comparison import Sample
from exercises.checker.compare.compiler import Compiler
from exercises.checker.compare.matrices import entries
from exercises.checker.compare.program import Program, Variable
from exercises.checker.compare.sizes import LAST_POSITION
from exercises.checker.explain.examples import is_short
from exercises.checker.read.domains import Shaped
from exercises.checker.read.meaning import whole_symbol
from exercises.checker.wording import code, listed
from exercises.checker.working.read.statements import Case, Statement
from exercises.checker.working.steps.datasets import Dataset, datasets
from exercises.checker.working.steps.judgement import HOLDS, SIGNS_THAT_HOLD, Judgement
from exercises.checker.working.steps.points import Points
from exercises.checker.working.steps.systems import Smaller, by_substitution, is_system, without_what_is_kept
from exercises.checker.working.task import Setting
from exercises.maths.arithmetic import Ball, Gap, Value, bits_of, magnitude_of, sign_of
from exercises.maths.functions import PIECEWISE
from exercises.maths.nodes import Element, Greatest, Holds, Least, Over, distinct_nodes

_NOISE = -120  # beside a narrowed root, a value below this power of two may be zero
_ENOUGH_FOR_AN_EXAMPLE = 20_000
_OUTCOMES = {
    True: "the line before holds, but this one does not.",
    False: "this line holds, but the line before does not.",
}

_Slots = dict[int, list[int]]  # for the `id` of a relation, each entry of its left side less its right


class _Difference(NamedTuple):
    is_lost: bool
    sample: Sample
    dataset: Dataset
    known: dict[str, Value]  # the letters that were put in


class _OnData(Program):
    """A program with the dataset's values as constants, which leaves only the other letters to move."""

    def __init__(self, budget: Budget, dataset: Dataset) -> None:
        super().__init__(budget)
        self._fixed = dataset.values

    def variable(self, variable: Variable) -> int:
        values = self._fixed.get(variable.name)
        return self.constant(values[max(variable.position - 1, 0)]) if values else super().variable(variable)


def judge(before: Statement, after: Statement, setting: Setting, budget: Budget, seed: str) -> Judgement:
    """By a search. Raises `InvalidAnswer` if it cannot be decided."""
    differences = _differences(Smaller(before, after, {}), setting, budget, seed)
    return _explained(differences, setting) if differences else HOLDS


def _differences(step: Smaller, setting: Setting, budget: Budget, seed: str) -> list[_Difference]:
    """A search may miss the solutions of a system that is not polynomial, so that is first made smaller."""
    search = _Search(step, setting, budget, seed)
    found = search.differences()
    if found or search.is_complete:
        return found
    if not any(map(is_system, (*step.before.cases, *step.after.cases))):
        if not search.has_solution:
            raise Undecided("no solution was found, and yet there may be one")
        return []
    with suppress(Undecided):
        if (rest := without_what_is_kept(step)) and not _differences(rest, setting, budget, seed):
            return []
    inclusions = list(by_substitution(step, setting, budget))
    for is_lost, inclusion in inclusions:
        if inclusion and (found := _differences(inclusion, setting, budget, seed)):
            return [difference._replace(is_lost=is_lost) for difference in found]
    if not all(inclusion for _, inclusion in inclusions):
        raise Undecided("it changes too much of a system at once")
    return []


class _Search:
    def __init__(self, step: Smaller, setting: Setting, budget: Budget, seed: str) -> None:
        self._lines, self._known = (step.before.cases, step.after.cases, (setting.assumptions,)), step.known
        self._setting, self._budget, self._seed = setting, budget, seed
        self._gaps = {id(relation): relation.gap for cases in self._lines for case in cases for relation in case}
        self._nodes = distinct_nodes(*self._gaps.values())
        names = {node.name for node in self._nodes if node.is_Symbol and not node.is_Dummy}
        self._domains = {name: domain for name, domain in setting.symbols if name in names}
        self.is_complete, self._is_settled, self._has_point = True, True, False
        self.has_solution = False

    def differences(self) -> list[_Difference]:
        """Those on the first dataset that shows any."""
        unknowns, domains = self._setting.unknowns, self._domains
        columns = [name for name, domain in domains.items() if isinstance(domain, Shaped) and domain.shape[1] == "1"]
        arrays = [name for name in unknowns or columns if name in domains and domains[name].is_series]
        fixed = [
            name for name, one in domains.items() if name not in (*arrays, *unknowns) and (one.is_series or arrays)
        ]
        positions = [node.args[1] for node in self._nodes if type(node) is Element and node.args[1].is_Integer]
        least = max(3, len(unknowns) + 1, *[min(int(position), LAST_POSITION) for position in positions])
        least = max(least, 1 + sum(not isinstance(one, Shaped) and one.is_series for one in domains.values()))
        has_kinks = bool(positions) or any(map(_is_kink, self._nodes))
        for dataset in datasets(self._setting.symbols, fixed, least, Random(self._seed), with_extremes=has_kinks):
            if found := self._on(dataset):
                return found
            if not (fixed or any(node.is_Dummy for node in self._nodes)):
                break
        if not (self._is_settled and self._has_point):
            raise Undecided("its values are too large or too close to compare")
        return []

    def _on(self, dataset: Dataset) -> list[_Difference]:
        program = _OnData(self._budget, dataset)
        compiler = Compiler(program, dict(self._setting.symbols), dataset.sizes.get("n", 0), dataset.sizes)
        for name in self._setting.unknowns:  # first, so that they are solved for once the others are chosen
            if name in self._domains:
                compiler.rows(whole_symbol(name, self._domains[name]))
        slots = {relation: entries(compiler.rows(gap)) for relation, gap in self._gaps.items()}
        known = {letter.name: compiler.slot(value) for letter, value in self._known.items()}
        cases = [case for cases in self._lines for case in cases]
        moving = [[one for one in case if any(program.depends_on[slot] for slot in slots[id(one)])] for case in cases]
        are_equations = all(one.sign == "=" for case in moving for one in case)
        systems = [[slot for one in case for slot in slots[id(one)]] for case in moving] if are_equations else None
        points, found = Points(program, [slot for each in slots.values() for slot in each], systems, self._seed), []
        try:
            for sample, is_needed in points:
                before, after, assumed = (_truth(cases, slots, sample) for cases in self._lines)
                self._is_settled &= None not in (before, after, assumed) or not is_needed
                self._has_point |= bool(assumed)
                self.has_solution |= bool(assumed and before)
                if assumed and {before, after} == {True, False} and _is_clear(sample, slots):
                    values = {name: sample.values[slot] for name, slot in known.items()}
                    found.append(_Difference(bool(before), sample, dataset, values))
                if found and self._budget.spent > _ENOUGH_FOR_AN_EXAMPLE:
                    break
        except Undecided:
            if not found:
                raise
        self.is_complete &= points.is_complete
        self._is_settled &= not points.is_too_fine
        return found


def _is_kink(node: Expr) -> bool:
    is_ranking = type(node) is Over and node.args[0].name not in ("sum", "prod")
    return is_ranking or isinstance(node, (*PIECEWISE, Holds, Least, Greatest))


def _truth(cases: tuple[Case, ...], slots: _Slots, sample: Sample) -> bool | None:
    """`None` if it cannot be computed. A relation with a side that has no value is false."""

    def of(slot: int, sign: str) -> bool | None:
        value = sample.values[slot]
        return None if value is Gap.UNKNOWN else type(value) is not Gap and sign_of(value) in SIGNS_THAT_HOLD[sign]

    truths = [{of(slot, relation.sign) for relation in case for slot in slots[id(relation)]} for case in cases]
    possible = [truth for truth in truths if False not in truth]
    return bool(possible) and (any(None not in truth for truth in possible) or None)


def _is_clear(sample: Sample, slots: _Slots) -> bool:
    values = [sample.values[slot] for each in slots.values() for slot in each if Ball in map(type, sample.point)]
    return all(type(value) is Gap or not sign_of(value) or magnitude_of(value) > _NOISE for value in values)


def _explained(differences: list[_Difference], setting: Setting) -> Judgement:
    def awkwardness(difference: _Difference) -> int:
        return sum(bits_of(value) + (value < 0) if is_short(value) else 100 for value in difference.sample.point)

    said, domains = [], dict(setting.symbols)
    for is_lost, what in _OUTCOMES.items():
        if example := min((each for each in differences if each.is_lost == is_lost), key=awkwardness, default=None):
            _, sample, dataset, known = example
            values = {name: [value] for name, value in (sample.parameters() | known).items()}
            values |= sample.series() | dataset.values
            where = [code(dataset.written(name, domains[name], each)) for name, each in values.items()]
            said.append(f"For {listed(where)}, {what}" if where else what.capitalize())
    slip = "" if len(said) > 1 else "lost-solution" if differences[0].is_lost else "gained-solution"
    return Judgement(False, example=" ".join(said), slip=slip)
