"""A student's own derivation, of which each line is judged against the line before."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

from exercises.checker import Reading
from exercises.checker.budget import uncharged
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node
from exercises.checker.working import Fault, Mark, Row, Task, check_working, next_step, read_working
from exercises.checker.working.report import Step
from exercises.checker.working.steps.deciding import are_the_same
from exercises.kinds import tasks
from exercises.kinds.editor import Editor
from exercises.kinds.expression import Expression
from exercises.kinds.kind import Kind, Line, Marking, OnPaper
from exercises.kinds.part import Mistake, Part
from exercises.kinds.shared.keypad import RELATIONS, Key
from exercises.kinds.working.credit import part_credit
from exercises.kinds.working.making import FIELDS, SIGN, WorkingPart, authored, task_of, told
from exercises.kinds.working.notation import renamed
from exercises.verdicts import Verdict

HOLDS, FALSE, LEAP = "+", "x", ">"
MARKS = {Mark.HOLDS: HOLDS, Mark.PROVED: HOLDS, Mark.FALSE: FALSE, Mark.LEAP: LEAP, Mark.UNREADABLE: "?"}
SAID = {HOLDS: "Holds.", FALSE: "Does not hold.", LEAP: "A leap."}
NOT_CHECKED = "An LMS cannot check a working line by line, so it is an essay that you mark by hand against a model one."
_COEFFICIENT = re.compile(r"[_^]\{?-?\d+|(\d+(?:\.\d+)?)")


class Working(Kind):
    part: WorkingPart
    open_fields = ("start", "goal", "relation", "unknowns", "let", "assume", "every_step", "form")
    weight = 3
    editor = Editor("Working, line by line", authored, ("symbols", "form"), FIELDS, check_key=lambda written: None)
    on_paper = OnPaper(None, "Write one step a line.")
    is_formula = has_lines = True
    key_heading = "One working"

    @cached_property
    def task(self) -> Task:
        return task_of(self.part)

    @property
    def terms(self) -> object:
        return super().terms, [self.part.get(name) for name in self.open_fields]

    def with_letters(self, letters: Mapping[str, str]) -> dict[str, Any]:
        def working(text: str) -> str:
            lines = zip(text.split("\n"), read_working(self.task, text), strict=True)
            return "\n".join(renamed(line, letters, is_prose=not row.latex) for line, row in lines)

        def formulas(value: Any) -> Any:
            return renamed(value, letters) if isinstance(value, str) else list(map(formulas, value))

        own = {name: formulas(value) for name, value in self.part.items() if name in _FORMULAS}
        mistakes = [{**each, "answer": working(each["answer"])} for each in self.part["mistakes"]]
        return {**self.part, **own, "key": working(self.part["key"]), "mistakes": mistakes}

    def read(self, text: str) -> Reading:
        rows = read_working(self.task, text)
        for number, row in enumerate(rows, start=1):
            if row.mark is Mark.UNREADABLE:
                return Reading(message=f"Line {number}: {row.message}")
        return Reading(read_as) if (read_as := _stacked(rows)) else Reading(message="Write a line of maths.")

    def judge(self, text: str) -> Marking:
        reading, report = self.read(text), check_working(self.task, text)
        marks = "".join(MARKS.get(row.mark, " ") for row in report.rows)
        if reading.message or report.fault is Fault.UNREADABLE:
            # No other line gets a mark, since an unreadable answer is told so even while verdicts are withheld.
            return Marking(Verdict.INVALID, reading.message or told(report), reading.read_as)
        marking = Marking(report.verdict, told(report), reading.read_as, marks=marks)
        if report.verdict == Verdict.CORRECT:
            return marking
        partial, reason = part_credit(self.task, report, self.part)
        slip = report.rows[marks.index(FALSE)].slip if FALSE in marks else ""
        return replace(marking, partial=partial, reason=reason, mistake=slip, is_unfinished=FALSE not in marks)

    def matches(self, text: str, answer: Formula) -> bool:
        """Whether both workings first go wrong by coming to the same."""
        mine, theirs = self._first_false(text), self._first_false(str(answer))
        with uncharged():
            return bool(mine and theirs and are_the_same(self.task.setting, mine.after, theirs.after))

    def mistake_made(self, text: str) -> Mistake | None:
        mistake, step = super().mistake_made(text), self._first_false(text)
        return {**mistake, "feedback": f"Line {step.row + 1}: {mistake['feedback']}"} if mistake and step else None

    def _first_false(self, text: str) -> Step | None:
        """The step that ends the first false line."""
        report = check_working(self.task, text)
        row = next((at for at, each in enumerate(report.rows) if each.mark is Mark.FALSE), None)
        return next((step for step in reversed(report.path) if step.row == row), None)

    def value(self, text: str) -> Node | None:
        """What the one unknown is found to be, if the working gets there with one slip at most."""
        report = check_working(self.task, text)
        if (
            len(self.task.unknowns) != 1
            or not report.reached
            or [row.mark for row in report.rows].count(Mark.FALSE) > 1
        ):
            return None
        return self._formula(text).value(self._found(text))

    def is_slip_for(self, text: str, answer: Formula) -> bool:
        formula, mine = self._formula(str(answer)), self._found(text)
        return formula.matches(mine, formula.part["key"]) or formula.is_slip_for(mine, formula.part["key"])

    def _found(self, text: str) -> str:
        """The side of the last line that is not the unknown."""
        path = check_working(self.task, text).path
        sides = [side.strip() for side in SIGN.split(path[-1].text)] if path else [""]
        return sides[0] if sides[-1] in self.task.unknowns else sides[-1]

    def _formula(self, text: str) -> Kind:
        """A part whose key is what that working finds."""
        symbols = {name: each for name, each in self.part["symbols"].items() if name not in self.task.unknowns}
        fields = {**self.part, "kind": "expression", "key": self._found(text), "symbols": symbols}
        return Expression(cast(Part, fields))

    def next_step(self, text: str) -> tuple[str, str]:
        hint = next_step(self.task, text, self.part["key"])
        return (hint.message, hint.latex) if hint else ("", "")

    @property
    def start_latex(self) -> str:
        return rf"\displaystyle {self.task.start_latex}"

    @property
    def guidance(self) -> str:
        how = "each after =, <= or >=" if self.task.is_chain else "each an equation or an inequality"
        return f"One step a line, {how}. A remark follows #."

    @property
    def keys(self) -> Sequence[Key]:
        names = [Key(name, "", name) for name, _ in self.part.get("let", [])]
        return [*RELATIONS, *names, *super().keys]

    def as_posted(self, text: str) -> str:
        return re.sub(r"\r\n?", "\n", text)

    def lines(self, text: str, marks: str = "") -> Sequence[Line]:
        typed = text.split("\n") if text else []
        rows = zip(typed, read_working(self.task, text), marks.ljust(len(typed)), strict=False)
        return [Line(line, row.latex, row.remark, row.message, SAID.get(mark, "")) for line, row, mark in rows]

    def pattern(self, text: str, read_as: str, readings: int) -> None:
        """Answers are grouped by their step instead."""

    def step_gone_wrong(self, text: str, marks: str) -> str:
        """By the last line that held, without the numbers in it that differ from one student to the next."""
        fault = marks.find(FALSE if FALSE in marks else LEAP)
        if fault < 0:
            return "did not finish the working"
        deed = "went wrong" if FALSE in marks else "made a leap"
        before = [row.latex for row in read_working(self.task, "\n".join(text.split("\n")[:fault])) if row.latex]
        if not before:
            return f"{deed} in the first step"
        line = _COEFFICIENT.sub(lambda found: r"\square " if found[1] not in (None, "0", "1") else found[0], before[-1])
        return f"{deed} in the step after ${line.removeprefix('=').strip()}$"

    def in_words(self, answer: str) -> str:
        """Line by line, so that it wraps on a page."""
        return ", ".join(f"${row.latex}$" for row in read_working(self.task, answer) if row.latex)

    def key_in_words(self) -> str:
        return f"Any sound working, such as this from ${self.task.start_latex}$: {self.in_words(self.part['key'])}"

    def worked(self) -> str:
        rows = [row for row in read_working(self.task, self.part["key"]) if row.latex or row.remark]
        return "\n\n".join([f"${self.start_latex}$", *map(_in_markdown, rows)])

    def lms_task(self, *, many_boxes: bool) -> tasks.Task:
        return tasks.Essay(instruction=self.on_paper.instruction, change=NOT_CHECKED, loose=self.part["mistakes"])

    def wrong_answers(self) -> list[str]:
        """Failing a named mistake, the key with 1 added to the end of a line."""
        lines = self.part["key"].split("\n")
        last = max(at for at, row in enumerate(read_working(self.task, self.part["key"])) if row.latex)
        return super().wrong_answers() or ["\n".join([*lines[:last], f"{lines[last].partition('# ')[0]} + 1"])]


_FORMULAS = {"start", "goal", "end", "unknowns", "let", "assume"}


def _in_markdown(row: Row) -> str:
    remark = re.sub(r"[][\\*_`$<>#]", r"\\\g<0>", row.remark)
    return rf"$\displaystyle {row.latex}$" + f" *({remark})*" * bool(remark) if row.latex else remark


def _stacked(rows: Sequence[Row]) -> str:
    lines = r" \\ ".join(row.latex for row in rows if row.latex)
    return lines and rf"\begin{{array}}{{l}} {lines} \end{{array}}"


KIND = Working
