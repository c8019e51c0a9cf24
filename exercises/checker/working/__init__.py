"""A student's own lines of working, each judged against the one before it.

`rows` reads them by `read`. `checking` asks `steps` whether each is true, and `progress` how far they have come.
"""

from exercises.checker.working.checking import check_working
from exercises.checker.working.hints import Hint, next_step
from exercises.checker.working.progress.ideas import Idea
from exercises.checker.working.report import Fault, Mark, Report, Row
from exercises.checker.working.rows import LONGEST_WORKING, MOST_LINES, read_working
from exercises.checker.working.steps.slips import SLIPS, Slip
from exercises.checker.working.task import LONGEST_LINE, Task

__all__ = [
    "LONGEST_LINE",
    "LONGEST_WORKING",
    "MOST_LINES",
    "SLIPS",
    "Fault",
    "Hint",
    "Idea",
    "Mark",
    "Report",
    "Row",
    "Slip",
    "Task",
    "check_working",
    "next_step",
    "read_working",
]
