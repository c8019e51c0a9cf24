from exercises.answers import Reading, Spec, matches
from exercises.questions.kinds.kind import Kind
from exercises.questions.kinds.typed import number_reading


class Dragged(Kind):
    """One number, dragged or typed. The key and each mistake are the stretches in which it may land."""

    def reading(self) -> Reading:
        return number_reading(self.response)

    def matches(self, answer: str) -> bool:
        stretch = Spec.of({"kind": "set", "match": "any", "places": "exact", "key": answer})
        return matches(stretch, self.reading().read_as)
