"""What the scores say of the class, of each question and of each topic."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lossquiz.assessment.grading.totals import Pending
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet
from lossquiz.reports.insight.scope import Scope
from lossquiz.reports.insight.statistics import Distribution, correlation, distribution, mean, tidied
from lossquiz.reports.insight.tables import Array, Table, groups

SECURE, DEVELOPING = 0.8, 0.5
HARD, WEAK = 0.4, 0.2


@dataclass(frozen=True)
class Group:
    """The scores of one section, or on one problem set."""

    name: str
    scores: Distribution
    problem_set: int | None = None


@dataclass(frozen=True)
class QuestionStats:
    item: int
    problem_set: int
    problem_set_title: str
    position: int
    family: str
    title: str
    students: int
    mean: float | None
    first_try: float | None
    discrimination: float | None

    @property
    def difficulty(self) -> float | None:
        return None if self.mean is None else 1 - self.mean

    @property
    def flags(self) -> list[str]:
        found = ["hard"] * (self.mean is not None and self.mean < HARD)
        if self.discrimination is not None and self.discrimination < WEAK:
            found.append("check the key" if self.discrimination <= -WEAK else "separates little")
        return found


@dataclass(frozen=True)
class Mastery:
    topic: str
    mean: float | None
    secure: int
    developing: int
    weak: int

    @property
    def students(self) -> int:
        return self.secure + self.developing + self.weak


class Scores:
    """The class's credits. Arrays over students are in the scope's order."""

    def __init__(self, scope: Scope, questions: Table) -> None:
        self.scope, self.rows = scope, questions.rows
        every = [item.pk for each in scope.problem_sets for item in each.items.all()]
        self.at = dict.fromkeys(every, np.zeros(0, int)) | groups(questions.rows["item"])
        credit = self.rows["credit"].copy()
        scored = {id: at[~np.isnan(credit[at])] for id, at in self.at.items()}
        self.credits = {id: (questions.students[at], credit[at]) for id, at in scored.items()}  # by item
        self.points = self._points()

    def _sums(self, weights: dict[int, float]) -> tuple[Array, Array]:
        """Each student's weighted sum of credits on some items, and on how many of those they have a score."""
        total, count = np.zeros((2, len(self.scope.students)))
        for id, weight in weights.items():
            students, credits = self.credits[id]
            total[students] += weight * credits
            count[students] += 1
        return total, count

    def _points(self) -> dict[int, Array]:
        """By problem set, each student's points. They are NaN for one who has no score there, or is excused."""
        found = {}
        for each in self.scope.problem_sets:
            total, count = self._sums({item.pk: float(item.worth) for item in each.items.all()})
            found[each.pk] = np.where(count > 0, total, np.nan)
        index = {student.member_id: place for place, student in enumerate(self.scope.students)}
        excused = Assignment.objects.filter(problem_set__in=list(found), excused=True)
        for id, member_id in excused.values_list("problem_set_id", "member_id"):
            if member_id in index:
                found[id][index[member_id]] = np.nan
        return found

    def students_in(self, pending: Pending) -> int:
        """How many students have answers that wait to be graded or marked."""
        ids = {student_id for student_id, _ in pending.places}
        _, rescored = self._sums(
            {id: 0 for id, item in self.scope.items.items() if item.problem_set_id in pending.sets}
        )
        return int(np.logical_or(rescored, [each.id in ids for each in self.scope.students]).sum())

    def shares(self, problem_sets: Iterable[ProblemSet]) -> Array:
        """Each student's share of the points of those sets that they have worked on, or NaN."""
        earned, possible = np.zeros((2, len(self.scope.students)))
        for each in problem_sets:
            earned += np.nan_to_num(self.points[each.pk])
            possible += float(each.points) * ~np.isnan(self.points[each.pk])
        return earned / np.where(possible > 0, possible, np.nan)

    def by_section(self, shares: Array) -> list[Group]:
        names, places = np.unique(np.array([each.section for each in self.scope.students], object), return_inverse=True)
        found = (Group(names[place], distribution(shares[at])) for place, at in groups(places).items())
        return [group for group in found if group.scores.students]

    def by_problem_set(self) -> list[Group]:
        return [Group(each.title, distribution(self.shares([each])), each.pk) for each in self.scope.problem_sets]

    def questions(self) -> list[QuestionStats]:
        """Each question's statistics. It is compared with the mean of a student's others, which suits a drawn set."""
        total, count = self._sums(dict.fromkeys(self.scope.items, 1))
        found = []
        for id, item in self.scope.items.items():
            students, credits = self.credits[id]
            has_others = count[students] > 1
            own, whose = credits[has_others], students[has_others]
            answered, right = (int(self.rows[name][self.at[id]].sum()) for name in ("answered", "right_at_first"))
            found.append(
                QuestionStats(
                    item=id,
                    problem_set=item.problem_set_id,
                    problem_set_title=item.problem_set.title,
                    position=item.position,
                    family=item.family,
                    title=self.scope.families[item.family].title,
                    students=len(credits),
                    mean=mean(credits),
                    first_try=right / answered if answered else None,
                    discrimination=correlation(own, (total[whose] - own) / (count[whose] - 1)),
                )
            )
        return found

    def topics(self) -> list[Mastery]:
        """The class's mastery of each topic, in the order in which the topics were first set."""
        topics: dict[str, dict[int, float]] = {}
        for id, item in self.scope.items.items():
            topics.setdefault(self.scope.families[item.family].topic, {})[id] = 1
        found = []
        for topic, weights in topics.items():
            total, count = self._sums(weights)
            levels = tidied(total[count > 0] / count[count > 0])
            secure, weak = int((levels >= SECURE).sum()), int((levels < DEVELOPING).sum())
            found.append(Mastery(topic, mean(levels), secure, len(levels) - secure - weak, weak))
        return found
