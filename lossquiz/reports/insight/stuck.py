"""Who has tried and is not getting there."""

from collections import defaultdict
from dataclasses import dataclass

from lossquiz.assessment.grading.models import Reveal
from lossquiz.reports.insight.efforts import Effort
from lossquiz.reports.insight.scope import Scope

TRIES = 3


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


class Stuck:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        reveals = Reveal.objects.filter(scope.questions("question"), question__retired="")
        self.given_up = set(reveals.values_list("question__student_id", "question__item_id"))
        self.snags: dict[int, list[Snag]] = defaultdict(list)

    def add(self, effort: Effort) -> None:
        item = effort.item
        unsolved = [part for part in effort.parts.values() if not part.right]
        if not unsolved or item.problem_set.is_exam:  # nobody may be helped with an exam
            return
        tries = max(part.tries for part in unsolved)
        gave_up = (effort.student_id, item.pk) in self.given_up
        if gave_up or tries >= TRIES or any(part.has_run_out for part in unsolved):
            title = self.scope.families[item.family].title
            self.snags[effort.student_id].append(Snag(item.problem_set_id, item.pk, title, tries, gave_up))

    def students(self) -> list[StuckStudent]:
        """The students who are stuck, those on the most questions first."""
        found = []
        for id, snags in self.snags.items():
            member = self.scope.students[id]
            found.append(StuckStudent(id, member.user.username, member.user.name, member.section, snags))
        return sorted(found, key=lambda student: (-len(student.questions), student.name, student.id))
