import re

from exercises.checker import Reading, Spec, check, matches, preview
from exercises.checker.evaluation import evaluate
from exercises.questions.kinds.kind import Kind, Marking
from exercises.questions.model import PartKey
from exercises.questions.slips.formulas import is_slip_in_formula
from exercises.questions.slips.numbers import float_of, is_slip, is_slip_in_set


class Typed(Kind):
    """A number, expression, equation or set, which the checker takes as it is."""

    def reading(self) -> Reading:
        return preview(self.part, self.response)

    def matches(self, answer: str) -> bool:
        return matches(Spec.of({**self.part, "key": answer}), self.response)

    def is_slip_for(self, answer: str) -> bool:
        spec = Spec.of({**self.part, "key": answer})
        mine, right = spec.read(self.response), spec.right_answer
        if spec.kind == "number":
            return is_slip(float_of(mine.value), float_of(right.value))
        if spec.kind == "set":
            return is_slip_in_set(mine.spans, right.spans)
        return is_slip_in_formula(mine.value, right.value, spec.symbols, is_equation=spec.kind == "equation")

    def judge(self, key: PartKey) -> Marking:
        result = check(Spec.of({**self.part, "key": key["key"]}), self.response)
        message = result.message
        if "size" in self.part and result.verdict == "incorrect":  # the checker reads both letters, but writes `n`
            message = re.sub(r"\bn\b", self.part["size"], message)
        return Marking(result.verdict, message, result.read_as, result.revealed)


def number_reading(text: str) -> Reading:
    """Of one number inside another kind of answer. Unlike a preview, it refuses one that has no value."""
    reading = preview({"kind": "number"}, text)
    try:
        if not reading.message and evaluate(reading.read_as, {}) is None:
            return Reading(reading.read_as, "This has no value.")
    except ValueError as error:
        return Reading(reading.read_as, str(error))
    return reading
