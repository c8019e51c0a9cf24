"""The score of a question: one pure function of its answers and its terms, which also gives its reasons."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from string import ascii_lowercase

from exercises.questions.marking import Marking
from exercises.questions.weights import Chosen, shares_of, weights_under
from exercises.verdicts import Verdict
from lossquiz.assessment.grading.attempts import NOTHING, Answer, Entry, PartScore, Standing
from lossquiz.assessment.grading.replay import replay
from lossquiz.assessment.grading.rubric_marks import RubricMark
from lossquiz.assessment.grading.rulings import Ruling, explained, floors_in, override_in
from lossquiz.assessment.problemsets.terms import Terms
from lossquiz.core.rounding import percent

HELD_BACK = "You missed this on earlier numbers, so it counts once every part is right."


@dataclass(frozen=True)
class Work:
    """Everything that a score comes from."""

    part_ids: Sequence[str]
    answers: Sequence[Answer]
    terms: Terms
    with_options: Collection[str] = ()
    written: Collection[str] = ()
    worth: Fraction = Fraction(1)  # in points, which rulings are in
    rulings: Sequence[Ruling] = ()
    given_away: bool = False
    carried: Fraction | None = None  # the credit of the version that this one replaced
    missed: frozenset[str] = frozenset()  # the parts that were left wrong on earlier versions
    usual_weights: Mapping[str, Fraction] = field(default_factory=dict)
    weights: Chosen = None

    @property
    def shares(self) -> dict[str, Fraction]:
        """Each part's share of the question."""
        usual = self.usual_weights or dict.fromkeys(self.part_ids, Fraction(1))
        return shares_of(Fraction(1), weights_under(self.weights, usual))

    def worth_of(self, part_id: str) -> Fraction:
        return self.worth * self.shares[part_id]

    @property
    def priced_answers(self) -> Sequence[Answer]:
        """The answers, with each mark by a rubric as the share that it is of its part's worth."""
        return [
            _priced(each, self.worth_of(each.part)) if isinstance(each.marking, RubricMark) else each
            for each in self.answers
        ]

    def after(self, earlier: "Score | None") -> "Work":
        """This work as the version that follows the one with that score."""
        return replace(self, carried=earlier.credit, missed=earlier.missed) if earlier else self

    def without_verdicts(self) -> "Work":
        """All that a student may know while verdicts are withheld, so no score made from it can leak one."""
        answers = [_without_verdict(answer) for answer in self.answers]
        return Work(self.part_ids, answers, self.terms, self.with_options, self.written)


@dataclass(frozen=True)
class Score:
    parts: dict[str, PartScore]
    credit: Fraction  # as a share of the question's points
    reasons: list[str]  # why the credit is not simply that of the parts that are right
    earned: Mapping[str, Fraction]  # each part's credit, from its answers alone
    missed: frozenset[str]  # the parts that were left wrong, on this version or an earlier one
    is_overridden: bool = False
    has_kept_points: bool = False

    @property
    def right(self) -> int:
        return sum(part.right for part in self.parts.values())

    @property
    def all_right(self) -> bool:
        return self.right == len(self.parts)

    @property
    def answered(self) -> int:
        return sum(part.is_answered for part in self.parts.values())

    @property
    def entries(self) -> list[Entry]:
        return [entry for part in self.parts.values() for entry in part.entries]

    @property
    def waiting(self) -> bool:
        return any(entry.standing is Standing.WAITING for entry in self.entries)

    @property
    def to_mark(self) -> list[Answer]:
        return [answer for part in self.parts.values() for answer in part.unmarked]

    @property
    def out_of_attempts(self) -> bool:
        return all(part.right or part.attempts_left == 0 for part in self.parts.values())


def score(work: Work) -> Score:
    """Scores the work. Answers are taken in their stored order, so it is no matter when each was graded."""
    parts = replay(work.part_ids, work.with_options, work.priced_answers, work.terms)
    held = _held_back(work, parts)
    earned = {id: NOTHING if id in held else part.credit for id, part in parts.items()}
    letters: dict[str, list[str]] = {}
    for letter, (id, part) in zip(ascii_lowercase, parts.items(), strict=False):
        letters.setdefault(HELD_BACK if id in held else part.reason, []).append(f"({letter})")
    reasons = [f"{', '.join(named)}: {reason}" for reason, named in letters.items() if reason]

    rulings = work.rulings if work.worth else ()
    floors, override = floors_in(rulings), override_in(rulings)
    credits = {id: earned[id] * share for id, share in work.shares.items()}
    for floor in floors:
        kept = {id: each for id, each in _kept(work, floor).items() if each > credits[id]}
        credits |= kept
        reasons += [explained(floor)] * bool(kept)
    credit = sum(filter(None, credits.values()), NOTHING)
    # Neither taking new numbers nor a late answer to them lowers a score.
    replaced = work.terms.last_counts and any(part.on_time for part in parts.values())
    if work.carried and work.carried > credit and not replaced:
        credit = work.carried
        reasons = [reason for reason in reasons if reason.endswith(HELD_BACK)]
        reasons.append(f"An earlier version of this question earned {percent(credit)}, which counts.")
    for ruling in [*floors, override] if override else floors:
        if ruling.points is not None and (ruling is override or ruling.points / work.worth > credit):
            credit, reasons = ruling.points / work.worth, [explained(ruling)]
    if work.given_away:
        credit, reasons = Fraction(1), ["This question was dropped, so it earns full marks."]
    missed = work.missed.union(id for id, part in parts.items() if part.is_missed)
    # At no worth they earn nothing, but they stand.
    return Score(parts, credit, reasons, earned, missed, bool(override_in(work.rulings)), bool(floors_in(work.rulings)))


def _held_back(work: Work, parts: Mapping[str, PartScore]) -> set[str]:
    """The parts missed on earlier numbers, which earn nothing until all are right, so that guessing does not pay."""
    if not (work.missed and work.terms.limits_guessing):
        return set()
    if all(part.right or id in work.written for id, part in parts.items()):
        return set()
    return {id for id, part in parts.items() if id in work.missed and (part.right or part.credit)}


def _kept(work: Work, floor: Ruling) -> dict[str, Fraction]:
    """Each part's kept points, as a share of the question. A written part keeps its worth, whenever it is marked."""
    return {
        id: points / work.worth * (_written(work, id, points) if id in work.written else 1)
        for id, points in floor.parts.items()
    }


def _written(work: Work, id: str, worth: Fraction) -> Fraction:
    """A written part's credit, had it this worth."""
    return replay([id], (), [_priced(each, worth) for each in work.answers if each.part == id], work.terms)[id].credit


def _priced(answer: Answer, worth: Fraction) -> Answer:
    return replace(answer, marking=answer.marking.at(worth)) if isinstance(answer.marking, RubricMark) else answer


def _without_verdict(answer: Answer) -> Answer:
    if answer.marking is None or answer.verdict == Verdict.INVALID:
        return answer
    return replace(answer, marking=Marking(Verdict.WITHHELD, read_as=answer.marking.read_as), basis=())
