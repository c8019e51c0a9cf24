"""One number, given exactly or to the part's decimal places."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from exercises.checker import Spec, read
from exercises.checker.evaluation import Values, evaluate, symbols_in
from exercises.checker.read import Answer
from exercises.checker.read.trees import names_in
from exercises.kinds.bands import Band, bands, with_margin
from exercises.kinds.editor import Draft, Editor
from exercises.kinds.kind import OnPaper
from exercises.kinds.part import Part
from exercises.kinds.shared.checked import Checked, authored
from exercises.kinds.shared.numbers import as_decimal
from exercises.kinds.shared.patterns import number_pattern
from exercises.kinds.shared.slips.numbers import float_of, is_slip
from exercises.kinds.tasks import Task, in_one_box


def _authored(draft: Draft) -> Part:
    return authored(draft, draft.number, lambda: draft.rules(read.Kind.NUMBER, {}), places=draft.places)


class Number(Checked):
    editor = Editor("Number", _authored, ("key", "mistakes", "label", "form"), key_is_value=True)
    on_paper = OnPaper("short")
    key_syntax = read.Kind.NUMBER

    def corrected_key(self, formula: str, values: Values) -> str:
        if (key := evaluate(formula, _of_one_size(formula, values))) is None:
            raise ValueError("It has no value on some of the data.")
        return super().corrected_key(str(key), values)

    def is_slip(self, mine: Answer, right: Spec) -> bool:
        return is_slip(float_of(mine.value), float_of(right.right_answer.value))

    def typeset(self, answer: str) -> str:
        """The answer in LaTeX, with a decimal where its size is not plain."""
        read_as, places = super().typeset(answer), self.part.get("places")
        if "\\" not in read_as:
            return read_as
        decimal = as_decimal(answer, places + 1 if isinstance(places, int) else 3)
        sign = "=" if Fraction(decimal) == evaluate(answer, {}) else r"\approx"
        return f"{read_as} {sign} {decimal}"

    def pattern(self, text: str, read_as: str, readings: int) -> str | None:
        return number_pattern(read_as, self.part["key"], readings)

    def key_in_words(self) -> str:
        key = self.part["key"]
        within = with_margin(self.preview(key).read_as, *self._bands(key))
        return f"{self.printed_label} {within or self.in_words(key)}".lstrip()

    def lms_task(self, *, many_boxes: bool) -> Task:
        return in_one_box(self.part, self._bands)

    def ways_to_enter(self, answer: str) -> list[str]:
        """Exactly, and rounded as the prompt allows."""
        if "places" not in self.part or (value := evaluate(answer, {})) is None:
            return [answer]
        unit = Decimal(10) ** -self.part["places"]
        return [answer, f"{(Decimal(value.numerator) / value.denominator).quantize(unit, ROUND_HALF_UP):f}"]

    def wrong_answers(self) -> list[str]:
        named = super().wrong_answers()
        return [*named[:1], f"-({self.part['key']})", *named[1:]]

    def _bands(self, answer: str) -> list[Band]:
        return bands(self.spec(answer))


def _of_one_size(formula: str, values: Values) -> Values:
    """A template's datasets may differ in size, and the checker takes them reading by reading."""
    sizes = {name: len(each) for name, each in values.items() if isinstance(each, Sequence)}
    named = names_in(read.read_tree(formula, read.Kind.EXPRESSION, symbols_in(values))) if sizes else set()
    if len({*sizes.values()}) > 1 and ("n" in named or len({sizes[name] for name in named & {*sizes}}) > 1):
        raise ValueError("The datasets differ in size. Correct the template's own key, and then regrade.")
    return {name: each for name, each in values.items() if name in named or len({*sizes.values()}) < 2}


KIND = Number
