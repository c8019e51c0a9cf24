"""The next step from a student's own last line."""

from difflib import SequenceMatcher
from typing import NamedTuple, cast

from exercises.checker.read.latex import latex
from exercises.checker.working.checking import check_working
from exercises.checker.working.progress.ideas import Idea, ideas_of, measures_of
from exercises.checker.working.read.terms import Term
from exercises.checker.working.report import Row, Step
from exercises.checker.working.steps.deciding import Line, decide
from exercises.checker.working.task import Task

_MOVES = {
    Idea.DERIVATIVE: "Work out the derivative, term by term, and mind the chain rule.",
    Idea.BOUND: "Drop or replace a term whose sign you know.",
    Idea.EXPAND: "Multiply out, or regroup, inside the sum.",
    Idea.LINEARITY: "Split the sum, and take out what does not vary with `i`. A constant is added `n` times.",
    Idea.DEFINITION: "Use a definition: write out a name, or put one in.",
    Idea.ISOLATE: "Gather the terms with the unknown on one side, and get it alone.",
    Idea.ALGEBRA: "Tidy up: multiply out, collect like terms, or take out a common factor.",
}
_MOST_TRIES = 6


class Hint(NamedTuple):
    line: str  # to be typed next, or ""
    latex: str
    message: str


def next_step(task: Task, response: str, model: str = "") -> Hint | None:
    """Goes on from the last line before any fault: into the `model` working if it can, and otherwise by advice."""
    report = check_working(task, response)
    if not report.fault:
        return None
    sound = [step for step in report.path if not report.line or step.row < _first_fault(report.rows)]
    last = sound[-1].after if sound else task.start
    step = _from_model(task, last, check_working(task, model).path)
    if step and not _starts_again(task, last, step):
        shown = f"{_LATEX[step.sign]} {latex(step.after.tree)}" if isinstance(step.after, Term) else step.after.latex
        typed = f"{step.sign} {step.text}" if isinstance(step.after, Term) else step.text
        return Hint(typed, shown, _MOVES[_main_idea(task, last, step)])
    return Hint("", "", _MOVES[_own_move(task, last)])


_LATEX = {"=": "=", "<": "<", ">": ">", "≤": r"\le", "≥": r"\ge"}


def _first_fault(rows: tuple[Row, ...]) -> int:
    return next((place for place, row in enumerate(rows) if row.message), len(rows))


def _from_model(task: Task, last: Line, path: tuple[Step, ...]) -> Step | None:
    """The model's step from the line of its own that is most like `last`, if that step is true of `last` too."""

    def spelled(line: Line) -> str:
        return str(measures_of(task.setting, line)[Idea.ALGEBRA])

    def likeness(step: Step) -> tuple[float, int]:
        measures = zip(*[measures_of(task.setting, line).values() for line in (last, step.before)], strict=True)
        alike = SequenceMatcher(None, spelled(last)[:400], spelled(step.before)[:400]).ratio()
        return sum(bool(mine) == bool(theirs) for mine, theirs in measures) + 2 * alike, step.row

    for step in sorted(path, key=likeness, reverse=True)[:_MOST_TRIES]:
        is_new = spelled(step.after) != spelled(last) or step is path[-1]
        if is_new and decide(task.setting, last, step.sign, step.after).holds:
            return step
    return None


def _starts_again(task: Task, last: Line, step: Step) -> bool:
    """Whether the step would send a chain that has taken another route back to the model's beginning."""
    mine, start = (measures_of(task.setting, line) for line in (last, task.start))
    return task.is_chain and step.before is task.start and mine != start and not mine[Idea.EXPAND]


def _main_idea(task: Task, last: Line, step: Step) -> Idea:
    """A sum that is split or named also looks regrouped, which is then not the point of the step."""
    ideas = set(ideas_of(task.setting, last, step.sign, step.after))
    before, after = (cast(int, measures_of(task.setting, line)[Idea.LINEARITY]) for line in (last, step.after))
    if after < before or (after == before and Idea.DEFINITION in ideas):
        ideas.discard(Idea.EXPAND)
    return min(ideas, key=list(Idea).index, default=Idea.ALGEBRA)


def _own_move(task: Task, last: Line) -> Idea:
    measures = measures_of(task.setting, last)
    names = measures[Idea.DEFINITION]
    if isinstance(names, set) and not names.isdisjoint(task.setting.names.definitions):
        return Idea.DEFINITION
    if idea := next((idea for idea in (Idea.DERIVATIVE, Idea.EXPAND, Idea.LINEARITY) if measures[idea]), None):
        return idea
    if task.key and measures[Idea.DEFINITION] != measures_of(task.setting, task.key)[Idea.DEFINITION]:
        return Idea.DEFINITION
    return Idea.ISOLATE if not task.is_chain else Idea.ALGEBRA if task.relation == "=" else Idea.BOUND
