"""Goes down a working, and judges each line against the one before it."""

from collections.abc import Callable
from functools import lru_cache

from exercises.checker.budget import uncharged
from exercises.checker.working.progress.goals import joined, lack_of_chain, lack_of_solution
from exercises.checker.working.progress.leaps import LEAP, ChainLeaps, is_solution_leap
from exercises.checker.working.progress.written import Written
from exercises.checker.working.read.statements import Statement
from exercises.checker.working.read.terms import Term
from exercises.checker.working.report import Fault, Mark, Report, Row, Step
from exercises.checker.working.rows import Entry, Reading, readings_of
from exercises.checker.working.steps.deciding import Line, Outcome, decide
from exercises.checker.working.steps.slips import SLIPS
from exercises.checker.working.task import Task
from exercises.pauses import may_pause

MOST_EFFORT_FOR_A_WORKING = 500_000
_TOO_MUCH = "The lines up to here took all the work that one check may do. Use fewer or simpler ones."
_RANKS = (Mark.READ, Mark.PROVED, Mark.HOLDS, Mark.LEAP, Mark.FALSE, Mark.UNREADABLE)  # a row has its worst step's


def check_working(task: Task, response: str) -> Report:
    """The verdict on a working, with a mark for each row. It never raises, whatever the response."""
    with uncharged():
        readings = readings_of(task, response)
        path, last, shown = _path(task, readings)
        lack = _lack(task, last, shown) if any(reading.entries for reading in readings) else "Write your working."
        rows = [reading.row for reading in readings]
        is_leap, effort = _leap_test(task, None if lack else last), 0
        meant: dict[int, Line] = {}  # for the `id` of a line, the reading by which its step held
        for step in path:
            may_pause()
            if effort > MOST_EFFORT_FOR_A_WORKING:
                judged = Row(Mark.UNREADABLE, message=_TOO_MUCH)
            else:
                before = meant.get(id(step.before), step.before)
                outcome, meant[id(step.after)] = _decided(task, before, step.sign, step.after)
                judged, effort = _judged(task, step, outcome, is_leap), effort + outcome.effort
            rows[step.row] = _marked(rows[step.row], judged)
    for fault in (Fault.UNREADABLE, Fault.FALSE, Fault.LEAP):
        for line, row in enumerate(rows, 1):
            if row.mark.value == fault.value:
                return Report(tuple(rows), fault, line, row.message, not lack, tuple(path))
    return Report(tuple(rows), Fault.UNFINISHED if lack else None, None, lack, not lack, tuple(path))


def _path(task: Task, readings: list[Reading]) -> tuple[list[Step], Line | None, str]:
    """The steps, the last line, and what a chain's signs add up to. No step leads out of an unreadable line."""
    path: list[Step] = []
    before: Line | None = task.start
    shown = "="
    for place, (row, entries) in enumerate(readings):
        if row.mark is Mark.UNREADABLE:
            before = None
        if path and before is not None and _repeats_start(task, entries):  # as in `R(h) = …` on every line
            entries = entries[1:]
            if shown != "=":
                is_conclusion = _are_alike(task, entries[0].line, before) and joined(shown, entries[0].sign) == shown
                before, shown = (before, shown) if is_conclusion else (task.start, "=")
                entries = (entries[0]._replace(sign="="), *entries[1:]) if is_conclusion else entries
        for sign, line, text in entries:
            if before is not None:
                path.append(Step(place, before, sign or "=", line, text))
            before, shown = line, joined(shown, sign or "=")
    return path, before, shown


def _repeats_start(task: Task, entries: tuple[Entry, ...]) -> bool:
    return len(entries) > 1 and not entries[0].sign and _are_alike(task, entries[0].line, task.start)


def _are_alike(task: Task, first: Line, second: Line) -> bool:
    spelled = Written(task.setting.names, unpad=False).spelled
    return isinstance(first, Term) and isinstance(second, Term) and spelled(first.tree) == spelled(second.tree)


def _lack(task: Task, last: Line | None, shown: str) -> str:
    if last is None:
        return "The last line cannot be read."
    return lack_of_chain(task, last, shown) if isinstance(last, Term) else lack_of_solution(task, last)


def _leap_test(task: Task, finish: Line | None) -> Callable[[Step], bool]:
    return lambda step: task.every_step and _is_leap(task, step.before, step.after, finish)


@lru_cache(maxsize=2048)
def _is_leap(task: Task, before: Line, after: Line, finish: Line | None) -> bool:
    if isinstance(before, Term) and isinstance(after, Term):
        goals = [task.key, finish] if task.form else [task.key]
        return any(_leaps(task, goal).is_leap(before, after) for goal in goals if goal)
    assert isinstance(before, Statement)
    assert isinstance(after, Statement)
    return is_solution_leap(task, before, after, finish if isinstance(finish, Statement) else None)


@lru_cache(maxsize=256)
def _leaps(task: Task, goal: Term) -> ChainLeaps:
    assert isinstance(task.start, Term)
    return ChainLeaps(task, task.start, goal)


def _decided(task: Task, before: Line, sign: str, after: Line) -> tuple[Outcome, Line]:
    """The outcome by the first reading of `after` that holds, and that reading, which the next step must keep."""
    first = decide(task.setting, before, sign, after)
    if isinstance(after, Statement) and not first.holds:
        for reading in after.other_readings:
            other = decide(task.setting, before, sign, reading)
            first = first._replace(effort=first.effort + other.effort)
            if other.holds:
                return other._replace(effort=first.effort), reading
    return first, after


def _judged(task: Task, step: Step, outcome: Outcome, is_leap: Callable[[Step], bool]) -> Row:
    judgement, _, doubt = outcome
    if judgement is None:
        return Row(Mark.UNREADABLE, message=doubt)
    if not judgement.holds:
        advice = SLIPS[judgement.slip].advice if judgement.slip else "This step does not hold."
        return Row(Mark.FALSE, message=f"{advice} {judgement.example}", slip=judgement.slip)
    if is_leap(step):
        return Row(Mark.LEAP, message=LEAP)
    return Row(Mark.PROVED if judgement.is_proved else Mark.HOLDS)


def _marked(row: Row, step: Row) -> Row:
    if _RANKS.index(step.mark) <= _RANKS.index(row.mark):
        return row
    return row._replace(mark=step.mark, message=step.message, slip=step.slip)
