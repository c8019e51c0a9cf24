import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from exercises.lessons import Passage, passage_for
from exercises.questions.kinds.picked import letters_in
from exercises.questions.marking import Marking
from exercises.questions.model import OpenPart
from lossquiz.grading.attempts import PartScore, Standing
from lossquiz.grading.scoring import Score
from lossquiz.problemsets.models import Question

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

    @property
    def picked(self) -> list[str]:
        return letters_in(self.text)

    @property
    def headline(self) -> str:
        feedback = self.feedback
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


def boxes_of(question: Question, score: Score, unsent: Mapping[str, str]) -> list[Box]:
    return [
        _box(part, score.parts[part["id"]], unsent.get(part["id"]), question.item.family, letter)
        for part, letter in zip(question.parts, ascii_lowercase, strict=False)
    ]


def _box(part: OpenPart, score: PartScore, unsent: str | None, family: str, letter: str) -> Box:
    entry = score.latest
    sent = _as_form_sends(part, entry.answer.text if entry else "")
    if entry and part["kind"] == "written":  # its mark is on the first of the same
        entry = score.new_entries[-1]
    attempts_left = None if score.right or part["kind"] == "written" else score.attempts_left
    text = sent if unsent is None else _as_form_sends(part, unsent)
    return Box(part, text, sent, entry.feedback if entry else None, _note(score), family, attempts_left, letter)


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
    if entry.answer.from_draft and entry.standing is Standing.COUNTED:
        return "This was your draft when time ended."
    # The form sends every box again, and repeats matter only to somebody who is counting attempts.
    is_free = score.attempts_left is None or entry.answer.is_written
    return "" if entry.standing is Standing.REPEATED and is_free else entry.standing.value
