from abc import ABC, abstractmethod
from dataclasses import dataclass

from exercises.checker import Reading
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

    def __init__(self, part: OpenPart, response: str) -> None:
        self.part, self.response = part, response

    @abstractmethod
    def reading(self) -> Reading:
        """How the response is understood. A message says why it is not."""

    @abstractmethod
    def matches(self, answer: str) -> bool: ...

    def is_slip_for(self, answer: str) -> bool:
        """Whether the response is so like that answer that later parts may follow from it."""
        return False

    def judge(self, key: PartKey) -> Marking:
        reading = self.reading()
        if reading.message:
            return Marking("invalid", reading.message, reading.read_as)
        return Marking("correct" if self.matches(key["key"]) else "incorrect", read_as=reading.read_as)

    def mistake_made(self, key: PartKey) -> Mistake | None:
        return next((mistake for mistake in key["mistakes"] if self.matches(mistake["answer"])), None)
