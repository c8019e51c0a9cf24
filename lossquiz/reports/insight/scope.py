"""Whose work a report covers, and on what."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q
from django.db.models.expressions import RawSQL

from exercises.families import Family
from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.models import Item, ProblemSet, Purpose, Retired
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import Membership, Role


@dataclass(frozen=True)
class Scope:
    problem_sets: list[ProblemSet]
    items: dict[int, Item]  # without those dropped for all
    families: dict[str, Family]
    students: dict[int, Membership]  # by the user's id
    sections: list[str]  # all of the course's

    @classmethod
    def of(cls, course_id: int, problem_sets: list[ProblemSet], section: str) -> "Scope":
        """The scope of one section, or with no `section` of the whole class."""
        enrolled = Membership.objects.filter(course_id=course_id, role=Role.STUDENT, is_test=False)
        members = list(enrolled.select_related("user"))
        sections = sorted({member.section for member in members} - {""})
        if section and section not in sections:
            raise Refusal(f"No student is in a section “{section:.100}”.", 404)
        items = {item.pk: item for each in problem_sets for item in each.items.all() if not item.dropped}
        families = {id: library.family(id) for id in {item.family for item in items.values()}}
        students = {member.user_id: member for member in members if section in ("", member.section)}
        return cls(problem_sets, items, families, students, sections)

    def without(self, problem_sets: Collection[ProblemSet]) -> "Scope":
        kept = [each for each in self.problem_sets if each not in problem_sets]
        items = {id: item for id, item in self.items.items() if item.problem_set not in problem_sets}
        return replace(self, problem_sets=kept, items=items)

    def questions(self, *path: str) -> Q:
        """The filter for this scope, on a query of questions or one in which `path` leads to a question."""
        conditions: dict[str, Any] = {"item__in": list(self.items), "purpose": Purpose.GRADED}
        conditions |= {"retired__in": ["", Retired.RETRIED], "student__in": any_of(self.students)}
        return Q(**{"__".join([*path, name]): value for name, value in conditions.items()})


def any_of(ids: Collection[int]) -> RawSQL:
    """Ids for `__in`, written into the query, since there can be more than a database takes parameters."""
    return RawSQL(",".join(f"{id:d}" for id in ids) or "NULL", [])
