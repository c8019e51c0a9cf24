"""The ideas that a step uses, judged by what changes between its two lines."""

from enum import StrEnum
from functools import lru_cache

from exercises.checker.working.progress.written import Written
from exercises.checker.working.read.notation import has_derivative
from exercises.checker.working.read.statements import Statement, sides_of
from exercises.checker.working.steps.deciding import Line
from exercises.checker.working.task import Setting


class Idea(StrEnum):
    DERIVATIVE = "derivative"
    BOUND = "bound"
    EXPAND = "expand"  # or gather, inside a sum
    LINEARITY = "linearity"
    DEFINITION = "definition"
    ISOLATE = "isolate"
    ALGEBRA = "algebra"


def ideas_of(setting: Setting, before: Line, sign: str, after: Line) -> frozenset[Idea]:
    """None for padding. `ALGEBRA` is for a step that uses no other."""
    old, new = measures_of(setting, before), measures_of(setting, after)
    changed = {idea for idea in old if old[idea] != new[idea]} | (
        {Idea.BOUND} if sign in ("<", "≤", ">", "≥") else set()
    )
    return frozenset(changed - {Idea.ALGEBRA} or changed)


@lru_cache(maxsize=1024)
def measures_of(setting: Setting, line: Line) -> dict[Idea, object]:
    """For each idea, something that using it changes, and that is empty or zero where it has nothing to work on."""
    written, sides = Written(setting.names), sides_of(line)
    spellings = sorted(written.spelled(side.tree) for side in sides)
    bodies = [(terms, written.multiplied_out(terms)) for terms in written.sums]
    nodes = [node for side in sides for node in side.tree.walk()]
    statistics = ("mean", "bar", "var", "sd", "cov", "corr")
    names = {node.text.partition(" ")[0].replace("bar", "mean") for node in nodes}
    return {
        Idea.DERIVATIVE: any(has_derivative(side.tree) for side in sides),
        Idea.EXPAND: sum(len(out) - len(terms) for terms, out in bodies),
        Idea.LINEARITY: sum(
            len(terms) - 1 + any("_" not in name for term in terms for name, _ in term.factors if name != "n")
            for terms, _ in bodies
            if terms
        ),
        Idea.DEFINITION: names & {*statistics, *setting.names.definitions},
        Idea.ISOLATE: {side.tree.bare.text for side in sides if isinstance(line, Statement)} & set(setting.unknowns),
        Idea.ALGEBRA: spellings,
    }
