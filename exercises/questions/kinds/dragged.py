from exercises.checker import Reading, Spec, matches
from exercises.questions.kinds.kind import Kind
from exercises.questions.kinds.typed import number_reading
from exercises.questions.slips.numbers import is_slip_in_set


class Dragged(Kind):
    """One number, dragged or typed. The key and each mistake are the stretches in which it may land."""

    def reading(self) -> Reading:
        return number_reading(self.response)

    def matches(self, answer: str) -> bool:
        return matches(_stretch(answer), self.reading().read_as)

    def is_slip_for(self, answer: str) -> bool:
        stretch = _stretch(answer)
        return is_slip_in_set(stretch.read(self.reading().read_as).spans, stretch.right_answer.spans)


def _stretch(key: str) -> Spec:
    return Spec.of({"kind": "set", "match": "any", "places": "exact", "key": key})
