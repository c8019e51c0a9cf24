from exercises.answers import Reading, Spec, matches, preview
from exercises.questions.kinds.kind import Kind


class Dragged(Kind):
    """One number, dragged or typed. The key and each mistake are the stretches in which it may land."""

    def reading(self) -> Reading:
        return preview({"kind": "number"}, self.response)

    def matches(self, answer: str) -> bool:
        stretch = Spec.of({"kind": "set", "match": "any", "places": "exact", "key": answer})
        return matches(stretch, self.reading().read_as)
