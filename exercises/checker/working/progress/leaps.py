"""A leap is a step from the start to the goal, however either is padded.

A line is still the start if it is written alike once its padding is dropped. It is already the goal if it multiplies
out to the goal and has nothing more to collect or cancel: a line that has shows where its terms came from. So does a
line that keeps a term or a bracket of the start, or a letter that the goal lacks.
"""

from collections.abc import Hashable
from functools import cached_property

from exercises.checker.read.syntax import Node
from exercises.checker.working.progress.goals import lack_of_solution, spelling_for
from exercises.checker.working.progress.products import Factors, Product, cancelled, collected, spelled
from exercises.checker.working.progress.written import Written
from exercises.checker.working.read.notation import has_derivative
from exercises.checker.working.read.statements import Relation, Statement, sides_of
from exercises.checker.working.read.terms import Term
from exercises.checker.working.steps.chains import proves
from exercises.checker.working.steps.judgement import TURNED
from exercises.checker.working.task import Task
from exercises.maths.nodes import Over
from exercises.maths.rewriting import walk

LEAP = (
    "This step is true, but it does at once what was to be shown. Put in the lines between. "
    "Reordering, adding 0 and multiplying by 1 do not count as steps."
)


class ChainLeaps:
    """The leaps from a task's start to one way of writing its goal."""

    def __init__(self, task: Task, start: Term, goal: Term) -> None:
        self._names, self._start, self._goal = task.setting.names, start.tree, goal.tree
        self._task, self._vanishing = task, _letters(start) - _letters(goal) if task.relation == "=" else set()
        has_sums = any(type(node) is Over for node in walk(start.value))
        # Where ordinary algebra is all that is left once names are written out, writing them out is a step.
        self._define = has_sums and not proves(start.value, task.relation, goal.value, task.setting, whole_sums=True)
        self._define |= has_derivative(start.tree)
        self._is_unpadding = self._are_alike()
        if self._is_unpadding and self._define:
            self._define = False
            self._is_unpadding = self._are_alike()
        self._needs_an_idea = self._define or has_derivative(start.tree)

    def is_leap(self, before: Term, after: Term) -> bool:
        if self._is_unpadding:
            exact = spelling_for(self._task)
            return exact(before.tree) == exact(self._start) != exact(self._goal) == exact(after.tree)
        return self._is_start(before) and not self._is_start(after) and self._is_goal(after)

    def _written(self, spared: frozenset[object] = frozenset()) -> Written:
        return Written(self._names, define=self._define, spared=spared)

    def _are_alike(self) -> bool:
        """Also notes the two ends, multiplied out."""
        written = self._written()
        start, goal = written.terms(self._start), written.terms(self._goal)
        self._ends = [written.multiplied_out(start), written.multiplied_out(goal)]
        return spelled(start) == spelled(goal)

    def _multiplied_out(self, tree: Node, written: Written) -> list[Product]:
        return written.multiplied_out(written.terms(tree))

    @cached_property
    def _is_algebra(self) -> bool:
        return collected(self._ends[0]) == collected(self._ends[1])

    @cached_property
    def _added_on_purpose(self) -> frozenset[object]:
        """Terms that only one end has, which are added and taken away to complete a square or the like."""
        start, goal = ({term.key for each in terms for term in (each, -each)} for terms in self._ends)
        return frozenset(start ^ goal if self._is_algebra else ())

    @cached_property
    def _cancelling(self) -> frozenset[object]:
        """What the start shows will cancel: terms that come out of it with both signs, as `n ybar` does from
        `sum(y_i - ybar)`, and the brackets that it divides by."""
        terms = self._multiplied_out(self._start, Written(self._names, define=True, by_means=True))
        keys = {term.key for term in terms} & {(-term).key for term in terms}
        keys |= {(number * terms.count(Product(number, factors)), factors) for number, factors in keys}
        divisors = [name for term in self._start_terms for name, power in term.factors if power < 0 and name[0] == "("]
        sums = [(number, _as_sum(factors)) for number, factors in keys]
        return frozenset([*keys, *sums, *[((name, 1),) for name in divisors]])

    @cached_property
    def _start_terms(self) -> list[Product]:
        return self._written(self._added_on_purpose).terms(self._start)

    def _is_start(self, line: Term) -> bool:
        if self._vanishing and self._vanishing - _letters(line):
            return False
        written = self._written(self._added_on_purpose)
        mine, start = written.terms(line.tree), self._start_terms
        if len(self._ends[0]) == 1 and self._needs_an_idea:  # algebra round one sum or derivative gets nowhere
            return collected(written.multiplied_out(mine)) == collected(start)
        return spelled(mine) == spelled(start)

    def _is_goal(self, line: Term) -> bool:
        tree = line.tree
        if self._vanishing & _letters(line) and not any(node.text == "0" for node in tree.walk()):
            return False  # it shows how a letter of the start drops out
        if collected(self._multiplied_out(tree, self._written())) != collected(self._ends[1]):
            return False
        spared = self._added_on_purpose | (frozenset() if self._ends_in_padding(tree) else self._cancelling)
        written = self._written(spared)
        mine, goal = written.terms(tree), written.terms(self._goal)
        if len(Written(self._names, spared=spared).terms(tree)) > len(mine):
            return False  # its terms cancel only once names are written out
        if self._is_algebra:
            return spelled(mine) == spelled(goal) and _merges(mine) <= _merges(goal)
        if spelled(mine) == spelled(goal):
            return _merges(mine) <= _merges(goal)
        if self._keeps_part_of_start(mine):
            return False
        mine, goal = written.multiplied_out(mine), written.multiplied_out(goal)
        if self._cancelled_in_goal - {term.factors for term in mine}:
            return False  # the goal is still to be built from it, by adding terms and taking them away
        return collected(mine) == collected(goal) and len(mine) <= len(goal) and _merges(mine) <= _merges(goal)

    def _ends_in_padding(self, tree: Node) -> bool:
        """Whether it ends by adding a term of the goal and taking it away. Multiplying out gives no such order."""
        if tree.bare.kind != "sum" or not tree.bare.text.endswith("+-"):
            return False
        added, taken = (self._written().terms(term) for term in tree.bare.args[-2:])
        return added == taken and {term.factors for term in added} <= {term.factors for term in self._ends[1]}

    @cached_property
    def _cancelled_in_goal(self) -> set[Factors]:
        """What one term of the goal holds and another takes away."""
        written = self._written()
        each = {key for term in written.terms(self._goal) for key in collected(written.multiplied_out([term]))}
        return each - set(collected(self._ends[1]))

    def _keeps_part_of_start(self, terms: list[Product]) -> bool:
        def parts(tree: Node) -> set[object]:
            written = Written(self._names, define=self._define)
            return {*[term.key for term in written.terms(tree)], *written.brackets}

        mine = {term.key for term in terms} | {name for term in terms for name, _ in term.factors}
        return bool(mine & (parts(self._start) - parts(self._goal)))


def _letters(term: Term) -> set[str]:
    return {node.name for node in walk(term.value) if node.is_Symbol and not node.is_Dummy}


def _as_sum(factors: Factors) -> Factors:
    """With `sum(y_i)` for `n ybar`."""
    return tuple(sorted((name.replace("mean(", "sum("), power) for name, power in factors if name != "n"))


def _merges(terms: list[Product]) -> int:
    return sum(term.merges for term in terms)


def is_solution_leap(task: Task, before: Statement, after: Statement, last: Statement | None) -> bool:
    """`last` is the working's last line, if that is finished."""
    written = Written(task.setting.names, define=True)
    assert isinstance(task.start, Statement)
    start = _outline(task.start, written)
    if not task.unknowns or _outline(before, written) != start or _outline(after, written) == start:
        return False
    letters = {written.spelled(Node(kind, name)): name for name in task.unknowns for kind in ("symbol", "series")}
    if lack_of_solution(task, after, lambda side: letters.get(written.spelled(side), "")):
        return False
    clutter = _clutter(after, written)
    return not clutter or (last is not None and clutter <= _clutter(last, written))


def _outline(statement: Statement, written: Written) -> Hashable:
    return frozenset(frozenset(_sides(relation, written) for relation in case) for case in statement.cases)


def _sides(relation: Relation, written: Written) -> Hashable:
    """Whichever way round it is written, and without what is added to both sides."""
    left, right = written.terms(relation.left.tree), written.terms(relation.right.tree)
    gap = cancelled([*left, *[-term for term in right]])
    if gap and any("∂" in name for term in gap for name, _ in term.factors):  # no algebra counts until it is taken
        scales = [term._replace(factors=tuple(one for one in term.factors if one[0] == "n")) for term in gap]
        return min(spelled(term.times(scale.raised(-1)) for term in gap) for scale in scales)
    left, right = [term for term in left if term in gap], [term for term in right if -term in gap]
    sides = spelled(left), spelled(right)
    return min((*sides, relation.sign), (*sides[::-1], TURNED[relation.sign]))


def _clutter(statement: Statement, written: Written) -> int:
    """How much arithmetic is left to do, as there is when numbers have just been put into a formula."""
    total = 0
    for side in sides_of(statement):
        for node in side.tree.walk():
            if node is side.tree or node.kind == "sum":
                terms = written.terms(node)
                total += _merges(terms) + len(terms) - len(collected(terms))
    return total
