"""Who has tried and is not getting there."""

from dataclasses import dataclass

from lossquiz.reports.insight.scope import Scope
from lossquiz.reports.insight.tables import Table, groups


@dataclass(frozen=True)
class Snag:
    problem_set: int
    item: int
    title: str
    wrong_answers: int  # different ones, to the part that has had most
    gave_up: bool


@dataclass(frozen=True)
class StuckStudent:
    id: int
    username: str
    name: str
    section: str
    questions: list[Snag]


def stuck_students(scope: Scope, questions: Table, most: int | None) -> tuple[list[StuckStudent], int]:
    """The students who are stuck, those on the most questions first, and how many there are in all."""
    # Nobody may be helped with an exam.
    helped = {id: item for id, item in scope.items.items() if not item.problem_set.is_exam}
    snagged = questions.where(questions.rows["is_stuck"]).on(helped)
    rows, own = snagged.rows[["item", "tries", "gave_up"]], groups(snagged.students)
    found = []
    for index in sorted(own, key=lambda index: (-len(own[index]), scope.students[index].name, index))[:most]:
        snags = [
            Snag(helped[id].problem_set_id, id, scope.families[helped[id].family].title, tries, gave_up)
            for id, tries, gave_up in sorted(rows[own[index]].tolist())
        ]
        student = scope.students[index]
        found.append(StuckStudent(student.id, student.username, student.name, student.section, snags))
    return found, len(own)
