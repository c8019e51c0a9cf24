"""From what is given and what is to be shown to the fields of a working, for families, authors and visitors alike."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, cast

from exercises.checker.wording import listed
from exercises.checker.working import Report, Task, check_working
from exercises.kinds.editor import Draft, Field
from exercises.kinds.part import Part
from exercises.kinds.shared.keypad import name_latex

SIGN = re.compile(r"<=|>=|[=<>≤≥]")
FIELDS = {
    "start": Field("Start from", "", "An expression, or an equation to solve. {{a}} puts in the value of a."),
    "goal": Field("Show that it is", "", "An expression, after a sign if that is not =, as in: >= var(y)"),
    "solve_for": Field("Or solve for", "", "As in: w0, w1"),
    "names": Field("Names that the student may use", "", "One a line, as in: R(h) = 1/n sum((y_i - h)^2)", rows=2),
    "assume": Field("Inequalities to assume", "", "With commas between them, as in: a < b"),
    "lines": Field("Your own working", "", "One step a line. Hints and part credit go by it.", rows=6),
    "may_leap": Field("Allow a jump straight to the end", False),
}
_IN_WORDS = {"=": "equals", "≤": "is at most", "<": "is less than", "≥": "is at least", ">": "is greater than"}
_FORMS = {
    "expanded": "with its brackets multiplied out",
    "completed-square": "as a completed square",
    "no-sum": "with no sum left",
    "plain-number": "as a plain number",
}


class WorkingPart(Part):
    """The key is a whole working, and so is each mistake. The other fields are the checker's."""

    start: str
    goal: NotRequired[str]  # where a chain is to end, as the student is shown
    end: NotRequired[str]  # where it is to end, if they are told only its form
    relation: NotRequired[str]
    unknowns: NotRequired[list[str]]
    let: NotRequired[list[list[str]]]  # pairs, as a database may not keep the order of an object's names
    assume: NotRequired[list[str]]
    every_step: NotRequired[bool]
    form: NotRequired[str]


def task_of(part: Mapping[str, Any]) -> Task:
    """What the checker is to hold a working to. Raises `ValueError` if a field cannot be read."""
    shared = "symbols", "size", "start", "relation", "unknowns", "assume", "every_step"
    fields = {name: part[name] for name in shared if part.get(name)} | {"let": dict(part.get("let", ()))}
    if key := part.get("goal") or part.get("end"):
        fields |= {"key": key, "form": part.get("form")}
    return Task.of(fields)


def told(report: Report) -> str:
    return f"Line {report.line}: {report.message}" if report.line else report.message


def last_expression(line: str) -> str:
    return SIGN.split(line.partition("# ")[0])[-1].strip()


def completed(made: Part) -> Part:
    """The part with its end, and with a prompt that says all that is given, so that paper and an LMS have it too."""
    part = cast(WorkingPart, dict(made))
    if not (part.get("goal") or part.get("unknowns")):
        if not part.get("form"):
            raise ValueError("A working needs a goal, a form to reach, or something to solve for.")
        part["end"] = last_expression(part["key"].rpartition("\n")[2])
    task = task_of(part)
    if part.get("unknowns"):
        asked = f"Solve ${task.start_latex}$ for {listed(f'${name_latex(name)}$' for name in part['unknowns'])}"
    elif part.get("goal"):
        asked = f"Show that ${task.start_latex}$ {_IN_WORDS[task.relation]} ${task.key_latex}$"
    else:
        asked = f"Write ${task.start_latex}$ {_FORMS[part['form']]}"
    givens = {"Here": task.let_latex, "Assume that": task.assume_latex}
    said = [f"{lead} {listed(f'${each}$' for each in maths)}." for lead, maths in givens.items() if maths]
    part["prompt"] = " ".join(filter(None, [part["prompt"], f"{asked}, a step at a time.", *said]))
    return part


def read_fields(start: str, goal: str, solve_for: str, names: str, assume: str) -> dict[str, Any]:
    """A part's own fields, from the boxes of `FIELDS` in which a person has typed them."""
    if goal and solve_for:
        raise ValueError("Give either what to show or what to solve for.")
    sign = SIGN.match(goal)
    pairs = [[side.strip() for side in line.split("=", 1)] for line in names.splitlines() if line.strip()]
    if any(len(pair) < 2 for pair in pairs):
        raise ValueError("Give each name on a line of its own, as in `R(h) = 1/n sum((y_i - h)^2)`.")
    return {
        "start": start,
        "goal": goal[sign.end() :].strip() if sign else goal,
        "relation": sign[0].replace("≤", "<=").replace("≥", ">=") if sign else "",
        "unknowns": solve_for.replace(",", " ").split(),
        "let": pairs,
        "assume": _entries(assume),
    }


def _entries(text: str) -> Sequence[str]:
    """What stands between the commas that are in no bracket."""
    return [each.strip() for each in re.split(r",(?![^()]*\))", text) if each.strip()]


def authored(draft: Draft) -> Part:
    written, typed = draft.written, {}
    for name in "start", "goal", "solve_for", "names", "assume", "lines":
        with draft.at(name):
            typed[name] = draft.typed(getattr(written, name))
            if name in ("start", "lines") and not typed[name]:
                raise ValueError("This is needed.")
    lines, symbols = typed.pop("lines"), draft.symbols()
    with draft.at("start"):
        fields = read_fields(**typed)
        fields |= {"symbols": symbols, "form": written.form, "every_step": not written.may_leap}
        part = completed(draft.part(lines, [], **fields))
    with draft.at("lines"):
        if (report := check_working(task_of(part), lines)).fault:
            raise ValueError(told(report))
    return part
