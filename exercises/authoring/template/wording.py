"""Puts values where a text says `{{ formula }}`."""

import re
from collections.abc import Mapping
from fractions import Fraction

from exercises.authoring.prose import PLACEHOLDER, maths_spans
from exercises.authoring.template.scope import Scope
from exercises.checker.wording import code
from exercises.families.shared.writing import places_for, plain, tex
from exercises.figures import Figure, dot_plot, scatter
from exercises.maths.numbers import Rounded

SHOWN_PLACES, LOOK_BACK = 4, 200
_OPENS = re.compile(r"(?:[$=(\[{,;:<>&|]|\\(?:leq?|geq?|neq?|approx|in|to|[lL]vert|[dt]?frac|q?quad))\s*$")


class Wording:
    def __init__(self, scope: Scope, headings: Mapping[str, str] = {}) -> None:
        self.scope, self._headings = scope, headings
        self._shown: dict[str, str] = {}

    def filled(self, text: str) -> str:
        maths = maths_spans(text)

        def written(found: re.Match[str]) -> str:
            values = [_to_show(value) for value in self._values(found[1].strip())]
            if not any(start < found.start() < end for start, end in maths):
                return ", ".join(map(plain, values))
            before, after = text[max(found.start() - LOOK_BACK, 0) : found.start()], text[found.end() :]
            is_unclear = len(values) == 1 and _needs_brackets(values[0], before, after)
            return ("{{({})}}" if is_unclear else "{{{}}}").format(", ".join(map(tex, values)))

        return PLACEHOLDER.sub(written, text)

    def stated(self, text: str) -> str:
        """Fills in wording that the student works from, and records its numbers as given."""
        for formula in map(str.strip, PLACEHOLDER.findall(text)):
            values = self._values(formula)
            if Rounded in map(type, values):
                raise ValueError(
                    f"{_quoted(formula)} cannot be shown exactly, so a student would work from another number than "
                    f"the key does. Make a value of {code(f'round({formula}, 2)')}, and use that in both."
                )
            self._shown[formula] = ", ".join(map(str, values))
        return self.filled(text)

    def plot(self) -> Figure | None:
        """The first one or two datasets of the table."""
        columns, labels = [self.scope.series[name] for name in self._headings], list(self._headings.values())
        if len(columns) > 1:
            return scatter(columns[0], columns[1], *labels[:2])
        return dot_plot(columns[0], labels[0]) if columns else None

    def given(self, in_table: dict[str, list[str]]) -> dict[str, str]:
        """The values that the student was given. Unnamed ones lack their formulas, which may say too much."""
        shown = {name: value for name, value in self._shown.items() if name not in in_table}
        if in_table:
            shown.pop("n", None)
        named = {name: value for name, value in shown.items() if name in self.scope.values}
        others = sorted({value for formula, value in shown.items() if formula not in named})
        return named | ({"also shown": "; ".join(others)} if others else {})

    def _values(self, formula: str) -> list[Fraction]:
        try:
            return self.scope.series.get(formula) or [self.scope.number(formula)]
        except ValueError as error:
            raise ValueError(f"In {_quoted(formula)}: {error}") from None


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
