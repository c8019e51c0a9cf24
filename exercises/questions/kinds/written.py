from exercises.checker import Reading
from exercises.checker.read import Formula
from exercises.questions.kinds.kind import Kind, Marking
from exercises.questions.model import PartKey


class Written(Kind):
    """Prose, which only a person can mark."""

    def reading(self) -> Reading:
        return Reading()

    def matches(self, answer: Formula) -> bool:
        return False

    def judge(self, key: PartKey) -> Marking:
        return Marking("unmarked")
