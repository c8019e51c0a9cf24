"""Whether a line is the goal, and if not, what it lacks."""

from collections.abc import Callable, Hashable

from exercises.checker.read.forms import form_fault
from exercises.checker.read.syntax import Node
from exercises.checker.read.trees import outline
from exercises.checker.wording import code, listed
from exercises.checker.working.progress.written import Written
from exercises.checker.working.read.notation import has_derivative
from exercises.checker.working.read.statements import Case, Statement
from exercises.checker.working.read.terms import Term
from exercises.checker.working.steps.deciding import decide
from exercises.checker.working.task import Task
from exercises.maths.rewriting import walk

_SERVES = {"=": ("=",), "≤": ("=", "≤", "<"), "≥": ("=", "≥", ">"), "<": ("<",), ">": (">",)}


def joined(shown: str, sign: str) -> str:
    """What a chain shows after one more step. It is "" once signs have pointed both ways."""
    signs = {shown, sign} - {"="}
    return min(signs, default="=") if signs <= {"<", "≤"} or signs <= {">", "≥"} else ""  # a strict sign sorts first


def spelling_for(task: Task) -> Callable[[Node], Hashable]:
    """What two lines share if they are written alike. Order counts only if it is all that a claim on matrices is."""
    spelled = Written(task.setting.names, unpad=False).spelled
    has_matrices = any(domain.shape[1] != "1" for _, domain in task.setting.symbols)
    if (
        has_matrices
        and isinstance(task.start, Term)
        and task.key
        and spelled(task.start.tree) == spelled(task.key.tree)
    ):
        return outline
    return spelled


def lack_of_chain(task: Task, last: Term, shown: str) -> str:
    """Why the chain is unfinished, or "" if it is finished. It never gives the key."""
    if not task.key:
        return _lack_of_form(task, last.tree)
    if task.form:
        if lack := _lack_of_form(task, last.tree):
            return lack
        is_key = decide(task.setting, task.key, "=", last).holds
    else:
        spelling = spelling_for(task)
        is_key = spelling(last.tree) == spelling(task.key.tree)
    if not shown:
        return "Your inequalities point both ways, so together they show nothing."
    if not is_key:
        return "The last line is not yet the goal. Go on until it is written as the goal is."
    if shown not in _SERVES[task.relation]:
        return f"Together your signs show {code(shown)}, but the goal needs {code(task.relation)}."
    return ""


def _lack_of_form(task: Task, tree: Node) -> str:
    if not task.form:
        return ""
    allowed = {node.text for node in task.key.tree.walk()} if task.key else set()
    if has_derivative(tree):
        return "Work out the derivative."
    for node in tree.walk():
        if node.text in task.setting.names.definitions and node.text not in allowed:
            return f"Write out {code(node.text)}."
    return form_fault(tree, task.form)


def lack_of_solution(task: Task, last: Statement, letter_of: Callable[[Node], str] | None = None) -> str:
    """Why the solution is unfinished, or "". `letter_of` gives the letter that a side is, or ""."""
    if not task.unknowns or not last.relations:
        return ""
    alone: set[str] = set()
    for case in last.cases:
        values = _values(case, task.unknowns, letter_of or _letter)
        if values is None:
            return f"Go on until {listed(map(code, task.unknowns))} stand{'s' * (len(task.unknowns) == 1)} alone."
        alone |= {name for name, _ in values}
        if lack := next(filter(None, (_lack_of_form(task, value.tree) for _, value in values)), ""):
            return lack
    missing = [name for name in task.unknowns if name not in alone]
    return (
        f"Go on until you have {listed(map(code, missing))}. If nothing or everything fits, say so." if missing else ""
    )


def _letter(side: Node) -> str:
    return side.bare.text if side.bare.kind in ("symbol", "series") else ""


def _values(case: Case, unknowns: tuple[str, ...], letter_of: Callable[[Node], str]) -> list[tuple[str, Term]] | None:
    """Each unknown that stands alone, with what it stands against. `None` if a relation is still to be solved."""

    def unknowns_in(side: Term) -> set[str]:
        return {
            node.name for node in walk(side.value) if node.is_Symbol and not node.is_Dummy and node.name in unknowns
        }

    pending = [(left, right) for left, _, right in case if unknowns_in(left) | unknowns_in(right)]
    values: list[tuple[str, Term]] = []
    while pending:
        solved = {name for name, _ in values}
        ready = {
            place: (name, other)
            for place, sides in enumerate(pending)
            for side, other in (sides[::-1], sides)
            if (name := letter_of(side.tree)) in unknowns and unknowns_in(other) <= solved - {name}
        }
        if not ready:
            return None
        values += ready.values()
        pending = [sides for place, sides in enumerate(pending) if place not in ready]
    return values
