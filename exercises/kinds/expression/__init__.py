"""A formula, which is right if it equals the key for all values of its symbols."""

from typing import NotRequired

from exercises.checker import Spec, read
from exercises.checker.read import Answer
from exercises.kinds.editor import Editor, Field
from exercises.kinds.shared.checked import CheckedPart, InSymbols, authored_in_symbols
from exercises.kinds.shared.slips.formulas import is_slip_in_formula


class ExpressionPart(CheckedPart):
    off_data: NotRequired[bool]  # points where a symbol equals a reading do not count


class Expression(InSymbols):
    part: ExpressionPart
    open_fields = ("form", "off_data")
    key_syntax = read.Kind.EXPRESSION
    editor = Editor(
        "Formula",
        lambda draft: authored_in_symbols(draft, read.Kind.EXPRESSION, off_data=draft.written.off_data),
        ("key", "mistakes", "label", "symbols", "form"),
        {"off_data": Field("Ignore points where a letter equals a reading", False)},
    )

    def is_slip(self, mine: Answer, right: Spec) -> bool:
        return is_slip_in_formula(mine.value, right.right_answer.value, right.symbols, is_equation=False)


KIND = Expression
