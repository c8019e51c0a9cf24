"""One student's answers to one item, through every version: those that counted, by the verdicts in force."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from exercises.kinds import kind_of
from exercises.questions.marking import Marking
from exercises.questions.model import Part
from exercises.verdicts import Verdict
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.attempts import PartScore, Standing
from lossquiz.assessment.grading.replay import replay
from lossquiz.assessment.grading.scoring import Work
from lossquiz.assessment.problemsets.models import Item, Key, Purpose, Question, Retired

Place = tuple[int, int]  # an assignment's id and an item's


class Wrong(NamedTuple):
    part: Part  # with the student's key
    readings: int
    text: str
    marking: Marking

    def labels(self) -> Iterator[tuple[str, str]]:
        """What it is counted under: a named mistake's id with no pattern, or no id with a pattern."""
        marking, kind = self.marking, kind_of(self.part)
        if marking.mistake:
            yield marking.mistake, ""
        if marking.marks or not marking.mistake:  # every slip in a proof counts for its step, named or not
            step = kind.step_gone_wrong(self.text, marking.marks)
            if pattern := step or kind.pattern(self.text, marking.read_as, self.readings):
                yield "", pattern


@dataclass(slots=True)
class PartEffort:
    right_at_first: bool
    right: bool = False
    has_run_out: bool = False  # of attempts
    wrong: list[Wrong] = field(default_factory=list)
    tries: int = 0  # different wrong answers, each version's counted apart


@dataclass(slots=True)
class Effort:
    item: Item
    credit: Fraction | None = None  # none until it has a score
    gave_up: bool = False
    parts: dict[str, PartEffort] = field(default_factory=dict)  # only those with an answer that counted


def efforts(places: Collection[Place]) -> dict[Place, Effort]:
    """The effort at each of these places that has a question for a grade."""
    wanted = set(places)
    issued = Question.objects.filter(assignment__in={id for id, _ in wanted}, purpose=Purpose.GRADED)
    rows = issued.exclude(retired=Retired.VOIDED).values_list("pk", "assignment_id", "item_id", "cached_score__credit")
    credits = {id: credit for id, *place, credit in rows if tuple(place) in wanted}
    keys = Key.objects.filter(question__in=credits).order_by("pk")
    keyed = {id: rest for id, *rest in keys.values_list("question_id", "parts", "question__dataset__series")}
    questions = records.many(Question.objects.defer(*records.SHOWN).filter(pk__in=keyed).order_by("number"))
    found: dict[Place, Effort] = {}
    for question, work in zip(questions, records.work_on(questions), strict=True):
        effort = found.setdefault((question.assignment_id, question.item_id), Effort(question.item))
        key, series = keyed[question.pk]
        parts = {part["id"]: part | {"key": key[part["id"]]["key"]} for part in question.parts}
        _add_version(effort, work, parts, max(map(len, series.values()), default=0))
        if not question.retired:
            effort.credit = Fraction(credit) if (credit := credits[question.pk]) else None
            effort.gave_up = hasattr(question, "reveal")
    return found


def _add_version(effort: Effort, work: Work, asked: dict[str, Part], readings: int) -> None:
    terms = work.terms
    for id, scored in replay(work.part_ids, work.with_options, work.priced_answers, terms).items():
        wrong = [Wrong(asked[id], readings, *each) for each in _take(effort, id, scored, terms.last_counts)]
        # An option has a single attempt only because new numbers give another.
        is_single = id in work.with_options and terms.limits_guessing and effort.item.problem_set.versions > 1
        if part := effort.parts.get(id):
            part.right |= scored.right  # a wrong answer that was late does not undo a right one
            part.has_run_out = scored.attempts_left == 0 and not is_single
            part.wrong += wrong
            part.tries += len({each.marking.read_as for each in wrong})


def _take(effort: Effort, id: str, scored: PartScore, last_counts: bool) -> Iterator[tuple[str, Marking]]:
    """Follows a part through its answers, and gives the wrong ones."""
    for entry in scored.entries:
        marking = entry.marking
        if entry.standing is not Standing.COUNTED or not marking or marking.verdict == Verdict.UNMARKED:
            continue
        right = marking.verdict == Verdict.CORRECT
        part = effort.parts.get(id) or effort.parts.setdefault(id, PartEffort(right))
        if part.right and not last_counts:
            continue  # they had it right with earlier numbers
        part.right = right
        if not right:
            yield entry.answer.text, marking
