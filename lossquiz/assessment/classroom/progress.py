"""How far a person has got with a question, counting what is only drafted."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from exercises.kinds import kind_of, reading_of
from exercises.questions.model import OpenPart
from lossquiz.assessment.grading.records import SHOWN, for_scoring, shown_score, shown_scores
from lossquiz.assessment.grading.scoring import Score
from lossquiz.assessment.grading.services import points_earned
from lossquiz.assessment.grading.submitting import unsent
from lossquiz.assessment.problemsets.issuing import questions_of
from lossquiz.assessment.problemsets.models import Assignment, Question
from lossquiz.assessment.problemsets.terms import Timing


@dataclass(frozen=True)
class Progress:
    question: Question
    score: Score  # as it may be shown
    unsent: Mapping[str, str]

    def sent(self, part: OpenPart) -> str:
        """The part's latest submission, as its box would send it again."""
        entry = self.score.parts[part["id"]].latest
        return kind_of(part).as_posted(entry.answer.text if entry else "")

    def held(self, part: OpenPart) -> str:
        """What a newly opened page would have in the part's box."""
        return kind_of(part).as_posted(self.unsent[part["id"]]) if part["id"] in self.unsent else self.sent(part)

    @property
    def points(self) -> Fraction:
        return points_earned(self.question, self.score)

    @property
    def is_pending(self) -> bool:
        """Whether the points may yet change, with nothing more from the student."""
        is_due = self.question.terms.is_closed and self.drafted
        return bool(self.score.waiting or self.score.to_mark or is_due)

    @property
    def is_draft_in_time(self) -> bool:
        draft = getattr(self.question, "draft", None)
        return draft is not None and self.question.terms.timing(draft.told, draft.saved_at) <= Timing.LATE

    @property
    def is_abandoned(self) -> bool:
        """Whether the question was replaced or given up, so that its draft will never be handed in."""
        return bool(self.question.retired) or hasattr(self.question, "reveal")

    @property
    def drafted(self) -> set[str]:
        """The parts whose draft says something new, and will be handed in."""
        sent = {id: part.latest.answer.text for id, part in self.score.parts.items() if part.latest}
        new = {id for id, text in self.unsent.items() if text.strip() and text != sent.get(id)}
        return new if self.is_draft_in_time and not self.is_abandoned else set()

    @property
    def answered(self) -> set[str]:
        """The parts that have an answer. While verdicts are withheld, a readable draft is one too."""
        found = {id for id, part in self.score.parts.items() if part.is_answered}
        return found | readable(self.question, {id: self.unsent[id] for id in self.drafted - found})


def progress_on(question: Question) -> Progress:
    return Progress(question, shown_score(question, abridged=True), unsent(question))


def progress_in(assignment: Assignment) -> dict[int, Progress]:
    """The progress on each of the assignment's questions, by the question's id."""
    questions = list(for_scoring(questions_of(assignment)).defer(*SHOWN))
    return {
        question.pk: Progress(question, score, question.draft.answers if hasattr(question, "draft") else {})
        for question, score in zip(questions, shown_scores(questions, abridged=True), strict=True)
    }


def readable(question: Question, texts: Mapping[str, str]) -> set[str]:
    return {part["id"] for part in question.parts if _is_readable(part, texts.get(part["id"], ""))}


def _is_readable(part: OpenPart, text: str) -> bool:
    return bool(text.strip()) and not reading_of(part, text).message
