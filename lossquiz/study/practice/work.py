"""What somebody has done on one practice question, and what each of their actions does to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from exercises.questions.marking import Marking, mark
from exercises.questions.model import Question
from exercises.verdicts import Verdict


@dataclass
class Work:
    answers: dict[str, str] = field(default_factory=dict)  # the latest for each part
    first_tries: dict[str, tuple[bool, str]] = field(default_factory=dict)  # right or not, and any named mistake
    hints: int = 0
    finished: bool = False  # by being right or giving up, which shows the solution

    def markings(self, question: Question) -> dict[str, Marking]:
        return mark(question["parts"], self.answers)

    def answer(self, question: Question, answers: Mapping[str, str]) -> dict[str, Marking]:
        self.answers |= answers
        markings = self.markings(question)
        for part, marking in markings.items():
            if marking.verdict != Verdict.INVALID:
                self.first_tries.setdefault(part, (marking.verdict == Verdict.CORRECT, marking.mistake))
        self.finished |= sum(each.verdict == Verdict.CORRECT for each in markings.values()) == len(question["parts"])
        return markings

    def take_hint(self, question: Question, number: int) -> None:
        self.hints = max(self.hints, min(number, len(question["hints"])))

    def give_up(self, question: Question) -> None:
        """Shows the solution. A part that was not tried counts as missed, so copying earns no mastery."""
        self.first_tries = {part["id"]: (False, "") for part in question["parts"]} | self.first_tries
        self.finished = True
