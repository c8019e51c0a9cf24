"""A vector or a matrix, written out. Each entry is judged as a number, or as a formula if the part has symbols."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NotRequired

from sympy import Expr

from exercises.checker import Reading, Spec, check, matches, read
from exercises.checker.budget import Budget
from exercises.checker.evaluation import value_within
from exercises.checker.read import Answer
from exercises.checker.read.syntax import Node, branch
from exercises.checker.read.vocabulary import symbols_of
from exercises.checker.wording import listed
from exercises.kinds.bands import around
from exercises.kinds.kind import Marking, OnPaper
from exercises.kinds.matrix.writing import EDITOR, as_key
from exercises.kinds.part import Mistake
from exercises.kinds.shared.checked import Checked, CheckedPart
from exercises.kinds.shared.credit import beyond_chance
from exercises.kinds.shared.slips.formulas import is_slip_in_formula
from exercises.kinds.shared.slips.numbers import float_of, is_slip_in_list
from exercises.kinds.tasks import Box, Task, in_boxes
from exercises.maths.arrays import rows_of
from exercises.verdicts import Verdict

EMPTY = "?"  # which the grid writes for an entry that is not filled in
RIGHT, WRONG = "+", "x"  # the marks of entries, row by row
MOST_NAMED = 4
TRANSPOSED = "You swapped the rows and the columns."


class MatrixPart(CheckedPart):
    shape: NotRequired[list[int]]  # rows and columns, unless they are part of the question


class Matrix(Checked):
    part: MatrixPart
    open_fields = ("shape",)
    editor = EDITOR
    on_paper = OnPaper("long")
    key_syntax = read.Kind.MATRIX

    @property
    def guidance(self) -> str:
        size = "" if "shape" in self.part else "Fill as many rows and columns as you need. "
        symbols = f"Use {', '.join(self.part['symbols'])} and exact numbers." if "symbols" in self.part else ""
        return f"{size}Or type or paste it here, as in [1, 2; 3, 4]. {symbols or super().guidance}".strip()

    @property
    def general_key(self) -> object:
        return self.part["key"] if "symbols" in self.part else None

    def read(self, text: str) -> Reading:
        if EMPTY in text:
            return Reading(message="An entry is still empty.")
        if "shape" not in self.part:
            return super().read(text)
        result = check(self._blank, text)
        return Reading(result.read_as, result.message if result.verdict == Verdict.INVALID else "")

    def judge(self, text: str) -> Marking:
        if EMPTY in text:
            return Marking(Verdict.INVALID, self.read(text).message)
        result = check(spec := self.spec(self.part["key"]), text)
        if result.verdict != Verdict.INCORRECT or not result.wrong:
            return Marking(result.verdict, result.message, result.read_as, result.revealed)
        rows = rows_of(spec.right_answer.value)
        places = [(row, column) for row in range(1, len(rows) + 1) for column in range(1, len(rows[0]) + 1)]
        right = len(places) - len(result.wrong)
        # Filling every cell with the commonest entry is a guess.
        chance = Fraction(max(Counter(_entries(spec.right_answer)).values()), len(places))
        return Marking(
            Verdict.INCORRECT,
            result.message,
            result.read_as,
            result.revealed,
            partial=beyond_chance(Fraction(right, len(places)), chance),
            reason=f"{right} of {len(places)} entries {'is' if right == 1 else 'are'} right." if right else "",
            marks="".join(WRONG if place in result.wrong else RIGHT for place in places),
        )

    def mistake_made(self, text: str) -> Mistake | None:
        if named := super().mistake_made(text):
            return named
        if (mine := self.value(text)) and matches(self.spec(self.part["key"]), _transposed(mine)):
            return {"id": "transposed", "answer": text, "feedback": TRANSPOSED}
        return None

    def value(self, text: str) -> Node | None:
        """A grid, so that a rule can name its entries, in which a vector is a column however it was typed."""
        if self.read(text).message:
            return None
        symbols = symbols_of(self.part.get("symbols", {}))
        answer = self._blank.read(text) if "shape" in self.part else read.read(text, read.Kind.MATRIX, symbols)
        rows, tree = rows_of(answer.value), answer.tree.bare
        if tree.kind == "grid":
            entries = tree.args
        elif "symbols" in self.part:
            return tree
        else:  # such as `1/3 [2, 4]`
            values = (value_within(Budget(), each, {}) or Fraction() for each in _entries(answer))
            entries = tuple(Node("number", str(value.limit_denominator(10**20))) for value in values)
        return branch("grid", "1" if len(rows) == 1 else str(len(rows[0])), entries)

    def repeats(self, text: str, number: Node) -> bool:
        return False

    def is_slip(self, mine: Answer, right: Spec) -> bool:
        if _size(mine) != _size(right.right_answer):
            return False
        given, wanted = _entries(mine), _entries(right.right_answer)
        if "symbols" not in self.part:
            return is_slip_in_list([*map(float_of, given)], [*map(float_of, wanted)])
        wrong = check(right, str(mine.source)).wrong or ()
        places = ((row - 1) * _size(mine)[1] + column - 1 for row, column in wrong)
        return all(is_slip_in_formula(given[k], wanted[k], right.symbols, is_equation=False) for k in places)

    def as_posted(self, text: str) -> str:
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def pattern(self, text: str, read_as: str, readings: int) -> str | None:
        result = check(spec := self.spec(self.part["key"]), text)
        if result.wrong is None:
            return "gave another size" if result.verdict == Verdict.INCORRECT else None
        is_vector = _size(spec.right_answer)[1] == 1
        names = [str(row) if is_vector else f"({row}, {column})" for row, column in result.wrong]
        return (
            f"got {'entry' if len(names) == 1 else 'entries'} {listed(names)} wrong"
            if 0 < len(names) <= MOST_NAMED
            else None
        )

    def key_in_words(self) -> str:
        is_rounded = "places" in self.part and "\\frac" in self.typeset(self.part["key"])
        return super().key_in_words() + (f", exactly or to {self.part['places']} places" if is_rounded else "")

    def lms_task(self, *, many_boxes: bool) -> Task:
        if not many_boxes or "shape" not in self.part or "symbols" in self.part:
            return super().lms_task(many_boxes=many_boxes)
        spec, (rows, columns) = self.spec(self.part["key"]), self.part["shape"]
        task = in_boxes([Box([around(each, spec)]) for each in _entries(spec.right_answer)], self.part["mistakes"])
        order = "from the top down" if columns == 1 else f"row by row: {rows} rows of {columns}"
        return replace(task, instruction=f"Give the entries {order}. {task.instruction}")

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.part.get("shape", size := _size(self.spec(self.part["key"]).right_answer)) != size:
            yield "its key is not of its shape."

    @property
    def _blank(self) -> Spec:
        """Zeros of the shape that is shown. That settles what `[1 -2]` means, and the key is not needed."""
        rows, columns = self.part["shape"]
        return self.spec(as_key([["0"] * columns] * rows))


def _entries(answer: Answer) -> list[Expr]:
    return [entry for row in rows_of(answer.value) for entry in row]


def _size(answer: Answer) -> list[int]:
    rows = rows_of(answer.value)
    return [len(rows[0]), 1] if len(rows) == 1 else [len(rows), len(rows[0])]


def _transposed(tree: Node) -> Node:
    if tree.kind != "grid":
        return tree
    columns = int(tree.text)
    entries = [entry for column in range(columns) for entry in tree.args[column::columns]]
    return branch("grid", str(len(entries) // columns), entries)


KIND = Matrix
