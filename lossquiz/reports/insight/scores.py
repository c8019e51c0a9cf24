"""What the scores say of the class, of each question and of each topic."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from lossquiz.assessment.grading.models import CachedScore
from lossquiz.assessment.grading.totals import grades
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.reports.insight.efforts import Effort
from lossquiz.reports.insight.scope import Scope
from lossquiz.reports.insight.statistics import Distribution, correlation, distribution, mean

SECURE, DEVELOPING = 0.8, 0.5
HARD, WEAK = 0.4, 0.2
Credits = dict[int, dict[int, float]]  # by student, then by item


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


class Totals:
    """Each student's points on each problem set that they have worked on, unless they are excused from it."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.points: dict[int, dict[int, Fraction]] = defaultdict(dict)
        self.grades = grades(scope.problem_sets, scope.students.values())
        for (student_id, set_id), grade in self.grades.items():
            if grade.points is not None and not grade.excused:
                self.points[student_id][set_id] = grade.points
        self.pending = len({student_id for (student_id, _), grade in self.grades.items() if grade.pending})

    def shares(self, problem_sets: Iterable[ProblemSet]) -> dict[int, Fraction]:
        worth = {each.pk: Fraction(each.points) for each in problem_sets if each.points}
        found = {}
        for student_id, points in self.points.items():
            if done := points.keys() & worth.keys():
                found[student_id] = sum((points[id] for id in done), Fraction()) / sum(worth[id] for id in done)
        return found

    def by_section(self, shares: Mapping[int, Fraction]) -> list[Group]:
        sections = defaultdict(list)
        for student_id, share in shares.items():
            sections[self.scope.students[student_id].section].append(share)
        return [Group(name, distribution(sections[name])) for name in sorted(sections)]

    def by_problem_set(self) -> list[Group]:
        sets = self.scope.problem_sets
        return [Group(each.title, distribution(list(self.shares([each]).values())), each.pk) for each in sets]


class FirstTries:
    def __init__(self) -> None:
        self.answered: Counter[int] = Counter()
        self.right: Counter[int] = Counter()

    def add(self, effort: Effort) -> None:
        self.answered[effort.item.pk] += len(effort.parts)
        self.right[effort.item.pk] += sum(part.right_at_first for part in effort.parts.values())

    def share(self, item_id: int) -> float | None:
        return self.right[item_id] / self.answered[item_id] if self.answered[item_id] else None


def credits_in(scope: Scope) -> Credits:
    value = cache(lambda credit: float(Fraction(credit)))
    scores = CachedScore.objects.filter(scope.questions("question"), question__retired="")
    credits: Credits = defaultdict(dict)
    for student_id, item_id, credit in scores.values_list("question__student_id", "question__item_id", "credit"):
        credits[student_id][item_id] = value(credit)
    return credits


def question_stats(scope: Scope, credits: Credits, first_tries: FirstTries) -> list[QuestionStats]:
    """Each question's statistics. It is compared with the mean of a student's others, which suits a drawn set."""
    own, beside_rest = defaultdict(list), defaultdict(list)
    for earned in credits.values():
        total = sum(earned.values())
        for item_id, credit in earned.items():
            own[item_id].append(credit)
            if len(earned) > 1:
                beside_rest[item_id].append((credit, (total - credit) / (len(earned) - 1)))
    return [
        QuestionStats(
            item=id,
            problem_set=item.problem_set_id,
            problem_set_title=item.problem_set.title,
            position=item.position,
            family=item.family,
            title=scope.families[item.family].title,
            students=len(own[id]),
            mean=mean(own[id]),
            first_try=first_tries.share(id),
            discrimination=correlation(beside_rest[id]),
        )
        for id, item in scope.items.items()
    ]


def mastery(scope: Scope, credits: Credits) -> list[Mastery]:
    """The class's mastery of each topic, in the order in which the topics were first set."""
    topics = defaultdict(set)
    for id, item in scope.items.items():
        topics[scope.families[item.family].topic].add(id)
    found = []
    for topic, ids in topics.items():
        means = (mean([earned[id] for id in ids if id in earned]) for earned in credits.values())
        levels = [round(each, 9) for each in means if each is not None]  # exactly 80% must not fall short by rounding
        secure, weak = sum(level >= SECURE for level in levels), sum(level < DEVELOPING for level in levels)
        found.append(Mastery(topic, mean(levels), secure, len(levels) - secure - weak, weak))
    return found
