"""What is said of a working, and of each of its rows."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from exercises.checker.working.steps.deciding import Line
from exercises.verdicts import Verdict


class Mark(StrEnum):
    EMPTY = "empty"
    REMARK = "remark"
    UNREADABLE = "unreadable"  # or too hard to decide
    READ = "read"  # and not judged
    HOLDS = "holds"  # a search found nothing against it
    PROVED = "proved"
    FALSE = "false"
    LEAP = "leap"


class Fault(StrEnum):
    """In the order in which they are reported."""

    UNREADABLE = "unreadable"
    FALSE = "false"
    LEAP = "leap"
    UNFINISHED = "unfinished"


class Row(NamedTuple):
    mark: Mark
    latex: str = ""
    remark: str = ""  # plain text
    message: str = ""  # Markdown
    slip: str = ""


class Step(NamedTuple):
    row: int  # from 0
    before: Line
    sign: str
    after: Line
    text: str  # that could be typed for `after`


@dataclass(frozen=True)
class Report:
    rows: tuple[Row, ...]
    fault: Fault | None = None
    line: int | None = None  # from 1
    message: str = ""
    reached: bool = False  # whether the last line is the goal, whatever led to it
    path: tuple[Step, ...] = field(default=(), compare=False, repr=False)

    @property
    def verdict(self) -> Verdict:
        return Verdict.INCORRECT if self.fault is Fault.FALSE else Verdict.INVALID if self.fault else Verdict.CORRECT

    @property
    def proved(self) -> bool:
        return not self.fault and all(row.mark is not Mark.HOLDS for row in self.rows)
