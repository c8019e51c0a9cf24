import re
from dataclasses import dataclass
from string import ascii_lowercase

from exercises.checker import Reading
from exercises.lessons import Passage, passage_for
from exercises.questions.kinds import reading_of
from exercises.questions.kinds.picked import letters_in
from exercises.questions.marking import Marking
from exercises.questions.model import OpenPart
from lossquiz.assessment.classroom.progress import Progress
from lossquiz.assessment.grading.attempts import PartScore, Standing

GUIDANCE = {
    "list": "Numbers, with commas between them.",
    "order": "The letters in order, such as B, A, C.",
    "drag": "Drag the ring, use the slider, or type a number.",
}
HEADLINES = {"correct": "Correct.", "incorrect": "Not right.", "invalid": "Not marked.", "withheld": "Saved."}


@dataclass
class Box:
    """One part as a page shows it: what stands in it, and the feedback on what was last sent."""

    part: OpenPart
    text: str = ""
    sent: str = ""
    feedback: Marking | None = None
    note: str = ""
    family: str = ""
    attempts_left: int | None = None
    letter: str = ""
    reading: Reading | None = None  # of a draft
    is_late: bool = False
    is_draft_late: bool = False
    stands: str = ""  # an earlier answer that counts, where what is in the box does not

    @property
    def picked(self) -> list[str]:
        return letters_in(self.text)

    @property
    def headline(self) -> str:
        feedback = self.feedback
        if self.is_late and feedback and feedback.verdict in ("withheld", "unmarked"):
            return "Too late."
        if feedback is None or feedback.verdict == "unmarked":
            return "Saved. The staff will mark it."
        if self.part["kind"] == "written" and feedback.verdict in ("correct", "incorrect"):
            return f"Marked {feedback.percent}%."
        return HEADLINES[feedback.verdict]

    @property
    def passage(self) -> Passage | None:
        """Where a lesson clears up what went wrong."""
        if self.feedback and self.feedback.verdict == "incorrect":
            return passage_for(self.family, self.feedback.mistake)
        return None

    @property
    def guidance(self) -> str:
        """Shown under the box while it is empty."""
        part = self.part
        if part["kind"] in ("expression", "equation"):
            letters = ", ".join(part.get("symbols", {}))
            example = next((name for name, domain in part.get("symbols", {}).items() if "data" in domain), None)
            return f"Use {letters} and exact numbers. " + (
                f"A sum is sum({example}_i)." if example else "A power is ^."
            )
        if part["kind"] == "set" and "match" not in part:
            return "Such as 4, or {2, 5}, or [3, 4], or none."
        places = part.get("places")
        return GUIDANCE.get(part["kind"]) or (f"Exact, or to {places} decimal places." if places else "")


def boxes_of(progress: Progress) -> list[Box]:
    return [_box(progress, *each) for each in zip(progress.question.parts, ascii_lowercase, strict=False)]


def _box(progress: Progress, part: OpenPart, letter: str) -> Box:
    score, unsent = progress.score.parts[part["id"]], progress.unsent.get(part["id"])
    entry = score.latest
    sent = _as_form_sends(part, entry.answer.text if entry else "")
    text = sent if unsent is None else _as_form_sends(part, unsent)
    feedback = entry.feedback if entry else None
    box = Box(part, text, sent, feedback, _note(score), progress.question.item.family, letter=letter)
    box.attempts_left = None if score.right or part["kind"] == "written" else score.attempts_left
    box.is_late = entry is not None and entry.standing is Standing.LATE
    box.is_draft_late = text != sent and hasattr(progress.question, "draft") and not progress.is_draft_in_time
    if text != sent and text.strip():
        box.reading = reading_of(part, text)
    if text == sent:
        is_unreadable = entry is not None and entry.standing is Standing.UNREADABLE
    else:
        is_unreadable = box.reading is None or bool(box.reading.message)
    is_late = box.is_late if text == sent else box.is_draft_late
    if score.standing and (is_late or (is_unreadable and progress.question.terms.is_blind)):
        box.stands = score.standing.text
    return box


def _as_form_sends(part: OpenPart, text: str) -> str:
    """However the API was given it."""
    if part["kind"] in ("choice", "multi"):
        return ", ".join(each["id"] for each in part["choices"] if each["id"] in letters_in(text))
    return re.sub(r"\r\n?", "\n", text) if part["kind"] == "written" else re.sub(r"[\r\n]", "", text)


def _note(score: PartScore) -> str:
    """Why the latest answer does not count, where the student would want to know."""
    entry = score.latest
    if entry is None:
        return ""
    if score.right and entry.feedback and entry.standing is not Standing.WRONG_DRAFT:
        return "" if entry.feedback.verdict == "correct" else Standing.ALREADY_RIGHT.value
    if entry.answer.from_draft and not entry.answer.is_blind and entry.standing is Standing.COUNTED:
        return "This was your draft when time ended."
    # The form sends every box again, and repeats matter only to somebody who is counting attempts.
    is_free = score.attempts_left is None or entry.answer.is_written
    return "" if entry.standing is Standing.REPEATED and is_free else entry.standing.value
