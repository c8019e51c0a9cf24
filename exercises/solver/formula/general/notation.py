"""Writing SymPy expressions in the notation that the checker reads."""

import re

import sympy
from sympy import Expr
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.str import StrPrinter

from exercises.maths.functions import BY_NODE

_NAMES = {"Max": "max", "Min": "min"} | {node.__name__: row.spellings.split()[0] for node, row in BY_NODE.items()}


class _Notation(StrPrinter):  # type: ignore[misc]
    def _print_Pow(self, power: Expr, rational: bool = False) -> str:
        # sum(y_i)^2 could be read in two ways.
        if power.base.is_Symbol and power.base.name.startswith("sum(") and abs(power.exp) not in (1, sympy.S.Half):
            return f"({power.base.name})^{self.parenthesize(power.exp, PRECEDENCE['Pow'])}"
        return str(super()._print_Pow(power, rational))

    def _as_ordered_terms(self, total: Expr, order: str | None = None) -> list[Expr]:
        # y - h, as people write it, and not -h + y.
        terms = super()._as_ordered_terms(total, order)
        first = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
        return [first, *(term for term in terms if term is not first)]

    def _print_Exp1(self, _: Expr) -> str:
        return "e"


def written(expression: Expr) -> str:
    text = str(_Notation().doprint(expression)).replace("**", "^")
    return re.sub(r"\w+(?=\()", lambda name: _NAMES.get(name[0], name[0]), text)
