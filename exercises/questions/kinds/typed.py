from exercises.answers import Reading, Spec, check, matches, preview
from exercises.questions.kinds.kind import Kind, Marking
from exercises.questions.model import PartKey


class Typed(Kind):
    """A number, expression, equation or set, which the checker takes as it is."""

    def reading(self) -> Reading:
        return preview(self.part, self.response)

    def matches(self, answer: str) -> bool:
        return matches(Spec.of({**self.part, "key": answer}), self.response)

    def judge(self, key: PartKey) -> Marking:
        result = check(Spec.of({**self.part, "key": key["key"]}), self.response)
        return Marking(result.verdict, result.message, result.read_as, result.revealed)
