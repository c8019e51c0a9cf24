"""The wrong answers that a class shares: named mistakes, and patterns among the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from exercises.kinds import kind_of
from exercises.lessons import Passage, passage_for
from exercises.questions.model import Part
from lossquiz.assessment.problemsets.models import Assignment
from lossquiz.reports.insight.efforts import Effort, efforts
from lossquiz.reports.insight.naming import name_of
from lossquiz.reports.insight.scope import Scope, Student
from lossquiz.reports.insight.tables import Array, Table, code, groups, short_code

STUDENT_BITS, PART_CODES = 20, 2**43


@dataclass(frozen=True)
class Example:
    """One student's answer beside their own key. The texts are Markdown."""

    student: int
    prompt: str
    answer: str
    key: str
    feedback: str


@dataclass(frozen=True)
class Finding:
    mistake: str  # the id of a named one
    name: str  # Markdown, to follow “41%”
    family: str
    title: str
    part: str
    students: int
    answered: int  # how many gave that part a readable answer
    still_wrong: int
    item: int  # with its problem set, where it was most common
    problem_set: int
    example: Example
    passage: Passage | None

    @property
    def share(self) -> float:
        return self.students / self.answered


class Tally(NamedTuple):
    """A finding as it is counted, with whose answer is to be its example."""

    students: int
    answered: int
    still_wrong: int
    item: int
    label: int
    feedback: int
    student: Student

    @property
    def rank(self) -> tuple[int, int, int]:
        return -self.students, self.answered, self.item


def findings(scope: Scope, parts: Table, slips: Table, most: int | None) -> Iterator[tuple[list[Finding], int]]:
    """The named mistakes and then the patterns: the most widespread first, and how many there are in all.

    They count students, not answers, so that one who repeats a mistake counts once.
    """
    parts, slips = parts.on(scope.items), slips.on(scope.items)
    answered = _answered(parts)
    named: list[Tally] = []
    patterns: list[Tally] = []
    for label, at in groups(slips.rows["label"]).items():
        is_named = slips.rows["is_named"][at[0]]
        if is_named or slips.students[at[0]] != slips.students[at[-1]]:  # a pattern takes two students
            own = Table(slips.rows.take(at), slips.students[at])
            (named if is_named else patterns).append(_tally(scope, label, own, answered))
    for tallies in named, patterns:
        tallies.sort(key=lambda tally: tally.rank)
        # Names break ties, and are known only from the examples.
        wanted = [each for each in tallies if each.rank <= tallies[:most][-1].rank] if most else tallies
        found = sorted(
            _with_examples(scope, wanted),
            key=lambda each: (-each.students, -each.share, each.item, each.part, each.name),
        )
        yield found[:most], len(tallies)


def _answered(parts: Table) -> dict[int, int]:
    """How many students answered each part. Each pair of a part and a student is one number, to sort quickly."""
    pairs = np.sort((parts.rows["part"] & (PART_CODES - 1)) << STUDENT_BITS | parts.students)
    codes, counts = np.unique(pairs[np.diff(pairs, prepend=-1) > 0] >> STUDENT_BITS, return_counts=True)
    return dict(zip(codes.tolist(), counts.tolist(), strict=True))


def _tally(scope: Scope, label: int, slips: Table, answered: dict[int, int]) -> Tally:
    """Its example is from the question where most were made, with the feedback that was given most there."""
    rows, students = slips
    there = np.flatnonzero(rows["item"] == rows["item"][_commonest(rows["item"])])
    example = there[_commonest(rows["feedback"][there])]
    item, part, feedback = (int(rows[name][example]) for name in ("item", "part", "feedback"))
    counts = _distinct(students), answered[part % PART_CODES], _distinct(students[rows["is_open"]])
    return Tally(*counts, item, label, feedback, scope.students[students[example]])


def _distinct(in_order: Array) -> int:
    return int(np.count_nonzero(np.diff(in_order, prepend=-1)))


def _commonest(values: Array) -> int:
    """The first index of a value than which none is more common."""
    distinct, counts = np.unique(values, return_counts=True)
    return int(np.isin(values, distinct[counts == counts.max()], kind="sort").argmax())


def _with_examples(scope: Scope, tallies: list[Tally]) -> Iterator[Finding]:
    members = {each.student.member_id for each in tallies}
    assigned = Assignment.objects.filter(problem_set__in=scope.problem_sets, member__in=members)
    ids = {(member, set_id): id for id, member, set_id in assigned.values_list("pk", "member_id", "problem_set_id")}
    places = [
        (ids.get((each.student.member_id, scope.items[each.item].problem_set_id), 0), each.item) for each in tallies
    ]
    found = efforts(places)
    for tally, place in zip(tallies, places, strict=True):
        # Its example is missing only if that was regraded or erased while this report was being made.
        if place in found and (finding := _finding(scope, tally, found[place])):
            yield finding


def _finding(scope: Scope, tally: Tally, effort: Effort) -> Finding | None:
    item, family = effort.item, scope.families[effort.item.family]
    labelled = [
        (id, wrong, *label)
        for id, part in effort.parts.items()
        for wrong in part.wrong
        if short_code(wrong.marking.message) == tally.feedback
        for label in wrong.labels()
        if code(item.family, id, *label) == tally.label
    ]
    if not labelled:
        return None
    id, (part, _, text, marking), mistake, pattern = labelled[0]
    answer, key = _shown(part, text, marking.read_as), _shown(part, part["key"])
    return Finding(
        mistake=mistake,
        name=pattern or name_of(family, mistake, marking.message),
        family=item.family,
        title=family.title,
        part=id,
        students=tally.students,
        answered=tally.answered,
        still_wrong=tally.still_wrong,
        item=item.pk,
        problem_set=item.problem_set_id,
        example=Example(tally.student.id, part["prompt"], answer, key, marking.message),
        passage=passage_for(item.family, mistake),
    )


def _shown(part: Part, answer: str, read_as: str = "") -> str:
    kind = kind_of(part)
    return ", ".join(f"“{each['text']}”" for each in kind.chosen(answer)) or f"${read_as or kind.typeset(answer)}$"
