"""Whose work a report covers, and on what."""

from dataclasses import dataclass
from typing import NamedTuple

from exercises.families import Family
from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import Membership, Role


class Student(NamedTuple):
    id: int  # the user's
    username: str
    name: str
    section: str
    member_id: int


@dataclass(frozen=True)
class Scope:
    problem_sets: list[ProblemSet]
    items: dict[int, Item]  # without those dropped for all
    families: dict[str, Family]
    students: list[Student]
    sections: list[str]  # all of the course's

    @classmethod
    def of(cls, course_id: int, problem_sets: list[ProblemSet], section: str) -> "Scope":
        """The scope of one section, or with no `section` of the whole class."""
        enrolled = Membership.objects.filter(course_id=course_id, role=Role.STUDENT, is_test=False).order_by("user_id")
        rows = enrolled.values_list("user_id", "user__username", "user__name", "section", "pk")
        students = list(map(Student._make, rows))
        sections = sorted({each.section for each in students} - {""})
        if section and section not in sections:
            raise Refusal(f"No student is in a section “{section:.100}”.", 404)
        items = {item.pk: item for each in problem_sets for item in each.items.all() if not item.dropped}
        families = {id: library.family(id) for id in {item.family for item in items.values()}}
        return cls(
            problem_sets, items, families, [each for each in students if section in ("", each.section)], sections
        )
