from exercises.checker import Reading, Spec, matches
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node
from exercises.questions.kinds.kind import Kind
from exercises.questions.kinds.typed import number_reading, number_tree
from exercises.questions.slips.numbers import is_slip_in_set


class Dragged(Kind):
    """One number, dragged or typed. The key and each mistake are the stretches in which it may land."""

    def reading(self) -> Reading:
        return number_reading(self.response)

    def matches(self, answer: Formula) -> bool:
        return matches(_stretch(answer), self.value() or "")

    def value(self) -> Node | None:
        return None if self.reading().message else number_tree(self.response)

    def is_slip_for(self, answer: Formula) -> bool:
        stretch = _stretch(answer)
        return is_slip_in_set(stretch.read(number_tree(self.response)).spans, stretch.right_answer.spans)


def _stretch(key: Formula) -> Spec:
    return Spec.of({"kind": "set", "match": "any", "places": "exact", "key": key})
