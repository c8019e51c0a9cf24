"""What a working earns that is not right: the share of the steps that it needs which it has done soundly.

Padding earns nothing. A step counts if it comes to a line of the model working, or uses one of the model's ideas, and
no more often than the model does. Each such step lets one of plain algebra count too, so another route is not lost.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from exercises.checker.budget import uncharged
from exercises.checker.wording import listed
from exercises.checker.working import Idea, Mark, Report, Task, check_working
from exercises.checker.working.progress.ideas import ideas_of, measures_of
from exercises.checker.working.report import Step
from exercises.checker.working.steps.deciding import Line, decide
from exercises.kinds.shared.credit import beyond_chance
from exercises.kinds.working.making import WorkingPart


def part_credit(task: Task, report: Report, part: WorkingPart) -> tuple[int, str]:
    """The percent, and the reason for it."""
    false = [str(number) for number, row in enumerate(report.rows, start=1) if row.mark is Mark.FALSE]
    said = [f"Lines {listed(false)} do not hold."] if false[1:] else []
    with uncharged():  # each step was decided within the working's own limit
        written_out = "".join(body for name, body in part.get("let", []) if name == part["start"])
        starts = [task.start, *(step.after for step in check_working(task, written_out).path)]
        needed = _without_detours(task, starts, check_working(task, part["key"]).path)
        own = _without_detours(task, starts, report.path)
        sound = [step for step in own if _is_sound(task, report, step)]
        done = min(_useful(task, sound, needed), len(needed))
    if done == 1 and own[0] not in sound:  # any made-up equation can be solved in a step
        done = 0
    whole = max(done + len(own) - len(sound), len(needed), done + 1)
    if percent := beyond_chance(Fraction(done, whole)):
        said.append(f"You have {done} sound step{'s' * (done > 1)} of the {whole} that this needs.")
    return percent, " ".join(said)


def _spelling(task: Task, line: Line) -> object:
    """Equal for lines that differ only by padding."""
    return measures_of(task.setting, line)[Idea.ALGEBRA]


def _ideas(task: Task, step: Step) -> frozenset[Idea]:
    return ideas_of(task.setting, step.before, step.sign, step.after) - {Idea.ALGEBRA}


def _without_detours(task: Task, starts: Sequence[Line], path: Sequence[Step]) -> list[Step]:
    """The steps, less any that only lead back to an earlier line."""
    kept: list[Step] = []
    lines = [_spelling(task, start) for start in starts]
    for step in path:
        if (line := _spelling(task, step.after)) in lines:
            back = max(lines.index(line) + 1, len(starts))
            del kept[back - len(starts) :], lines[back:]
        else:
            kept.append(step)
            lines.append(line)
    return kept


def _is_sound(task: Task, report: Report, step: Step) -> bool:
    judgement = decide(task.setting, step.before, step.sign, step.after).judgement
    return bool(judgement and judgement.holds) and report.rows[step.row].mark is not Mark.LEAP


def _useful(task: Task, steps: Sequence[Step], model: Sequence[Step]) -> int:
    lines = [_spelling(task, step.after) for step in model]
    left = Counter(idea for step in model for idea in _ideas(task, step))
    with_an_idea = on_the_way = others = 0
    for step in steps:
        if usable := sorted(idea for idea in _ideas(task, step) if left[idea]):
            left[max(usable, key=left.__getitem__)] -= 1
            with_an_idea += 1
        elif _spelling(task, step.after) in lines:
            on_the_way += 1
        else:
            others += 1
    return with_an_idea + on_the_way + min(others, with_an_idea)
