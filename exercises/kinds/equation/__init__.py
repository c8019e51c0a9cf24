"""An equation, which is right if it says the same as the key."""

from exercises.checker import Spec, read
from exercises.checker.read import Answer
from exercises.kinds.editor import Editor
from exercises.kinds.shared.checked import InSymbols, authored_in_symbols
from exercises.kinds.shared.slips.formulas import is_slip_in_formula


class Equation(InSymbols):
    key_syntax = read.Kind.EQUATION
    editor = Editor(
        "Equation", lambda draft: authored_in_symbols(draft, read.Kind.EQUATION), ("key", "mistakes", "symbols", "form")
    )

    def is_slip(self, mine: Answer, right: Spec) -> bool:
        return is_slip_in_formula(mine.value, right.right_answer.value, right.symbols, is_equation=True)


KIND = Equation
