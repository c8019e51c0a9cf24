from exercises.checker import Reading, Spec, check, matches, preview, read
from exercises.checker.evaluation import evaluate
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node
from exercises.checker.spec import notation_of
from exercises.questions.kinds.kind import Kind, Marking
from exercises.questions.model import OpenPart, PartKey
from exercises.questions.slips.formulas import is_slip_in_formula
from exercises.questions.slips.numbers import float_of, is_slip, is_slip_in_set


class Typed(Kind):
    """A number, expression, equation or set, which the checker takes as it is."""

    def __init__(self, part: OpenPart, response: str) -> None:
        super().__init__(part, response)
        self.key_syntax = read.Kind(part["kind"])
        self.is_formula = self.key_syntax in (read.Kind.EXPRESSION, read.Kind.EQUATION)

    def reading(self) -> Reading:
        return preview(self.part, self.response)

    def matches(self, answer: Formula) -> bool:
        return matches(Spec.of({**self.part, "key": answer}), self.response)

    def value(self) -> Node | None:
        return None if self.reading().message else read.read(self.response, *notation_of(self.part)[:2]).tree

    def repeats(self, number: Node) -> bool:
        return not self.is_formula and self.matches(number)

    def is_slip_for(self, answer: Formula) -> bool:
        spec = Spec.of({**self.part, "key": answer})
        mine, right = spec.read(self.response), spec.right_answer
        if spec.kind == "number":
            return is_slip(float_of(mine.value), float_of(right.value))
        if spec.kind == "set":
            return is_slip_in_set(mine.spans, right.spans)
        return is_slip_in_formula(mine.value, right.value, spec.symbols, is_equation=spec.kind == "equation")

    def judge(self, key: PartKey) -> Marking:
        result = check(Spec.of({**self.part, "key": key["key"]}), self.response)
        return Marking(result.verdict, result.message, result.read_as, result.revealed)


def number_tree(text: Formula) -> Node:
    return read.read(text, read.Kind.NUMBER, ()).tree


def number_reading(text: str) -> Reading:
    """Of one number inside another kind of answer. Unlike a preview, it refuses one that has no value."""
    reading = preview({"kind": "number"}, text)
    try:
        if not reading.message and evaluate(number_tree(text), {}) is None:
            return Reading(reading.read_as, "This has no value.")
    except ValueError as error:
        return Reading(reading.read_as, str(error))
    return reading
