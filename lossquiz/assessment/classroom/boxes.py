"""The boxes of a question in a problem set, which also tell of drafts, attempts and lateness."""

from dataclasses import dataclass
from string import ascii_lowercase

from exercises.kinds import kind_of
from exercises.questions.model import OpenPart
from exercises.verdicts import Verdict
from lossquiz.answering.boxes import Box
from lossquiz.assessment.attachments.pages import takes_pages
from lossquiz.assessment.classroom.progress import Progress
from lossquiz.assessment.grading.attempts import PartScore, Standing
from lossquiz.assessment.problemsets.models import Purpose


@dataclass
class GradedBox(Box):
    feedback_template = "classroom/feedback.html"

    letter: str = ""
    note: str = ""
    attempts_left: int | None = None
    is_late: bool = False
    is_draft_late: bool = False
    is_draft_abandoned: bool = False
    stands: str = ""  # an earlier answer that counts, where what is in the box does not
    takes_pages: bool = False

    @property
    def template(self) -> str:
        return "attachments/box.html" if self.kind.is_marked_by_hand else super().template

    @property
    def headline(self) -> str:
        is_silent = self.feedback and self.feedback.verdict in (Verdict.WITHHELD, Verdict.UNMARKED)
        return "Too late." if self.is_late and is_silent else super().headline


def boxes_of(progress: Progress) -> list[GradedBox]:
    question = progress.question
    boxes = [_box(progress, *each) for each in zip(question.parts, ascii_lowercase, strict=False)]
    if question.purpose != Purpose.PRACTICE and question.item.worth:
        for box, points in zip(boxes, question.part_points.values(), strict=True):
            box.points = points
    return boxes


def _box(progress: Progress, part: OpenPart, letter: str) -> GradedBox:
    score = progress.score.parts[part["id"]]
    entry, kind = score.latest, kind_of(part)
    text, sent = progress.held(part), progress.sent(part)
    feedback = entry.feedback if entry else None
    box = GradedBox(part, text, sent, feedback, letter=letter, note=_note(score))
    if progress.question.terms.is_closed or not progress.question.item.problem_set.is_exam:
        box.family = progress.question.item.family  # no lesson is offered during an exam
    box.attempts_left = None if score.right or kind.is_marked_by_hand else score.attempts_left
    box.takes_pages = kind.is_marked_by_hand and takes_pages(progress.question, part["id"])
    box.is_late = entry is not None and entry.standing is Standing.LATE
    box.is_draft_late = text != sent and hasattr(progress.question, "draft") and not progress.is_draft_in_time
    if text != sent and text.strip():
        box.is_draft_abandoned = progress.is_abandoned
        box.reading = kind.preview(text)
    if text == sent:
        is_unreadable = entry is not None and entry.standing is Standing.UNREADABLE
    else:
        is_unreadable = box.reading is None or bool(box.reading.message)
    is_late = box.is_late if text == sent else box.is_draft_late
    if score.standing and (is_late or (is_unreadable and progress.question.terms.is_blind)):
        box.stands = score.standing.text
    return box


def _note(score: PartScore) -> str:
    """Why the latest answer does not count, where the student would want to know."""
    entry = score.latest
    if entry is None:
        return ""
    if score.right and entry.feedback and entry.standing is not Standing.WRONG_DRAFT:
        return "" if entry.feedback.verdict == Verdict.CORRECT else Standing.ALREADY_RIGHT.value
    if entry.answer.from_draft and not entry.answer.is_blind and entry.standing is Standing.COUNTED:
        return "This was your draft when time ended."
    # The form sends every box again, and repeats matter only to somebody who is counting attempts.
    is_free = score.attempts_left is None or entry.answer.is_written
    return "" if entry.standing is Standing.REPEATED and is_free else entry.standing.value
