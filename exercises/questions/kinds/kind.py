from abc import ABC, abstractmethod
from dataclasses import dataclass

from exercises.checker import Reading, read
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node
from exercises.questions.model import Mistake, OpenPart, PartKey


@dataclass(frozen=True)
class Marking:
    verdict: str
    message: str = ""
    read_as: str = ""
    revealed: str = ""  # feedback that gives the key away, and so waits for the solution
    mistake: str = ""
    percent: int = 100  # of the part that a correct answer earns; only a person gives less


class Kind(ABC):
    """One response to one part."""

    key_syntax = read.Kind.SET  # how the checker reads a follow-through rule that leads to this kind
    is_formula = False

    def __init__(self, part: OpenPart, response: str) -> None:
        self.part, self.response = part, response

    @abstractmethod
    def reading(self) -> Reading:
        """How the response is understood. A message says why it is not."""

    @abstractmethod
    def matches(self, answer: Formula) -> bool: ...

    def value(self) -> Node | None:
        """The tree that later parts may follow from, if the response is readable and of a kind that has one."""
        return None

    def repeats(self, number: Node) -> bool:
        """Whether the response could be that earlier number, merely copied."""
        return False

    def is_slip_for(self, answer: Formula) -> bool:
        """Whether the response is so like that answer that later parts may follow from it."""
        return False

    def judge(self, key: PartKey) -> Marking:
        reading = self.reading()
        if reading.message:
            return Marking("invalid", reading.message, reading.read_as)
        return Marking("correct" if self.matches(key["key"]) else "incorrect", read_as=reading.read_as)

    def mistake_made(self, key: PartKey) -> Mistake | None:
        return next((mistake for mistake in key["mistakes"] if self.matches(mistake["answer"])), None)
