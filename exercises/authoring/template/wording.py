"""Puts values where a text says `{{ formula }}`, and keeps the branch of each `{{if …}}` that applies."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from exercises.authoring.prose import PLACEHOLDER, code_spans, maths_spans
from exercises.authoring.template import branches
from exercises.authoring.template.algebra import as_text
from exercises.authoring.template.arrays import Matrix, Named, Vector, is_rounded, numbers_in, rows_in
from exercises.authoring.template.functions import derived
from exercises.authoring.template.own_functions import PRIMES
from exercises.authoring.template.scope import Scope
from exercises.checker.read import Kind, read
from exercises.checker.read.latex import latex
from exercises.checker.read.vocabulary import symbols_of
from exercises.checker.wording import code
from exercises.families.shared.writing import places_for, tex, typed
from exercises.figures import Figure, dot_plot, scatter
from exercises.maths.numbers import Rounded

SHOWN_PLACES, LOOK_BACK = 4, 200
BRANCHES = "wording taken"  # the name under which a version's `given` lists them
_OPENS = re.compile(r"(?:[$=(\[{,;:<>&|]|\\(?:leq?|geq?|neq?|approx|in|to|[lL]vert|[dt]?frac|q?quad))\s*$")


class _Formula(NamedTuple):
    text: str
    latex: str


class Wording:
    def __init__(self, scope: Scope, headings: Mapping[str, str] = {}) -> None:
        self.scope, self._headings = scope, headings
        self.figures: dict[str, Figure] = {}  # by name
        self._shown: dict[str, str] = {}
        self._branches: list[int] = []

    def chosen(self, text: str) -> branches.Chosen:
        return branches.chosen(text, self.scope.holds)

    def filled(self, text: str) -> str:
        text = self.chosen(text).text
        maths, in_code = maths_spans(text), code_spans(text)

        def written(found: re.Match[str]) -> str:
            formula = found[1].strip()
            is_code, is_maths = (any(a < found.start() < b for a, b in spans) for spans in (in_code, maths))
            if is_code or not is_maths:
                return self._typed(formula) if is_code else self._typed(formula).replace("-", "−")
            before, after = text[max(found.start() - LOOK_BACK, 0) : found.start()], text[found.end() :]
            return self._typeset(formula, before, after)

        return PLACEHOLDER.sub(written, text)

    def plain(self, text: str) -> str:
        """Fills in the words of a figure, which are not LaTeX."""
        if "\\" in text:
            raise ValueError("The words of a figure are not LaTeX. Type the symbol itself, as in `$λ$`.")
        return PLACEHOLDER.sub(lambda found: self._typed(found[1].strip()).replace("-", "−"), self.chosen(text).text)

    def stated(self, text: str) -> str:
        """Fills in wording that the student works from, and records its numbers as given."""
        text, taken = self.chosen(text)
        self._branches += taken
        for formula in map(str.strip, PLACEHOLDER.findall(text)):
            value = self._value(formula)
            if not isinstance(value, _Formula) and is_rounded(value):
                raise ValueError(
                    f"{_quoted(formula)} cannot be shown exactly, so a student would work from another number than "
                    f"the key does. Make a value of {code(f'round({formula}, 2)')}, and use that in both."
                )
            self._shown[formula] = value.text if isinstance(value, _Formula) else _written(value, str)
        return self.filled(text)

    def plot(self) -> Figure | None:
        """The first one or two datasets of the table."""
        columns, labels = [self.scope.series[name] for name in self._headings], list(self._headings.values())
        if len(columns) > 1 and len(columns[0]) == len(columns[1]):
            return scatter(columns[0], columns[1], *labels[:2])
        return dot_plot(columns[0], labels[0]) if columns else None

    def given(self, in_table: dict[str, list[str]]) -> dict[str, str]:
        """The values that the student was given. Unnamed ones lack their formulas, which may say too much."""
        shown = {name: value for name, value in self._shown.items() if name not in in_table}
        if in_table:
            shown.pop("n", None)
        names = {*self.scope.values, *self.scope.functions} - ({"n"} if self.scope.series else set())
        named = {name: value for name, value in shown.items() if name in names}
        others = sorted({value for formula, value in shown.items() if formula not in named})
        more = {"also shown": "; ".join(others), BRANCHES: ", ".join(map(str, self._branches))}
        return named | {name: value for name, value in more.items() if value}

    def function(self, name: str) -> str:
        """The formula of a function such as `f` or `f'`, tidied. It is empty for any other text."""
        if name.rstrip(PRIMES) not in self.scope.functions:
            return ""
        function = derived(name, self.scope)
        return as_text(self.scope.algebra(function.symbols).entries(function.body))

    def _typed(self, formula: str) -> str:
        value = self._value(formula)
        return value.text if isinstance(value, _Formula) else _written(value, lambda each: typed(_to_show(each)))

    def _typeset(self, formula: str, before: str, after: str) -> str:
        value = self._value(formula)
        if isinstance(value, _Formula):
            is_alone = _OPENS.search(before) and re.match(r"\s*(?:[$=,.;+<>)\]}-]|\\[])]|$)", after)
            return value.latex if is_alone else rf"\left({value.latex}\right)"
        if isinstance(value, Matrix | Vector):
            rows = (" & ".join(tex(_to_show(each)) for each in row) for row in rows_in(value))
            return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"
        values = [*map(_to_show, numbers_in(value))]
        is_unclear = len(values) == 1 and _needs_brackets(values[0], before, after)
        return ("{{({})}}" if is_unclear else "{{{}}}").format(", ".join(map(tex, values)))

    def _value(self, formula: str) -> Named | _Formula:
        try:
            if formula in self.figures:
                raise ValueError("A figure can be named only as a whole option. Others are shown below the wording.")
            if not (text := self.function(formula)):
                return self.scope.series.get(formula) or self.scope.result(formula)
            symbols = derived(formula, self.scope).symbols
            return _Formula(text, latex(read(text, Kind.EXPRESSION, symbols_of(symbols)).tree))
        except ValueError as error:
            raise ValueError(f"In {_quoted(formula)}: {error}") from None


def _written(value: Named, number: Callable[[Fraction], str]) -> str:
    if isinstance(value, Matrix):
        return as_text([[*map(number, row)] for row in value.rows])
    return ", ".join(map(number, numbers_in(value)))


def _quoted(formula: str) -> str:
    return code("{{" + formula + "}}")


def _to_show(value: Fraction) -> Fraction:
    return round(value, places_for(value, SHOWN_PLACES)) if isinstance(value, Rounded) else value


def _needs_brackets(value: Fraction, before: str, after: str) -> bool:
    """Whether a value needs brackets, so that `w - -3`, `-3^2` or, for twice 3, `23` is never shown."""
    if after.lstrip().startswith("^") and (value < 0 or "frac" in tex(value)):
        return True
    if re.search(r"\\[dt]?frac\s*(?:\{\{[^{}]*\}\})?$|[_^]$", before):
        return False
    return bool(re.search(r"(?:\d|\}\})\s*$", before)) or (value < 0 and not _OPENS.search(before))
