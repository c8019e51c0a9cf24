"""What a page needs in order to show one part of a question."""

from dataclasses import dataclass
from typing import ClassVar

from exercises.checker import Reading
from exercises.lessons import Passage, passage_for
from exercises.questions.kinds.picked import letters_in
from exercises.questions.marking import Marking
from exercises.questions.model import OpenPart
from exercises.verdicts import Verdict

GUIDANCE = {
    "list": "Numbers, with commas between them.",
    "order": "The letters in order, such as B, A, C.",
    "drag": "Drag the ring, use the slider, or type a number.",
}
HEADLINES = {
    Verdict.CORRECT: "Correct.",
    Verdict.INCORRECT: "Not right.",
    Verdict.INVALID: "Not marked.",
    Verdict.WITHHELD: "Saved.",
}


@dataclass
class Box:
    """One part as a page shows it: the `text` that stands in it, and the `feedback` on what was last `sent`."""

    feedback_template: ClassVar = "answering/feedback.html"  # a subclass may name one that extends it

    part: OpenPart
    text: str = ""
    sent: str = ""
    feedback: Marking | None = None
    family: str = ""  # with one, the feedback on a wrong answer links to a lesson
    reading: Reading | None = None  # of text that has not been sent

    @property
    def picked(self) -> list[str]:
        return letters_in(self.text)

    @property
    def headline(self) -> str:
        feedback = self.feedback
        if feedback is None or feedback.verdict == Verdict.UNMARKED:
            return "Saved. The staff will mark it."
        if self.part["kind"] == "written" and feedback.verdict in (Verdict.CORRECT, Verdict.INCORRECT):
            return f"Marked {feedback.percent}%."
        return HEADLINES[feedback.verdict]

    @property
    def passage(self) -> Passage | None:
        """Where a lesson clears up what went wrong."""
        if self.family and self.feedback and self.feedback.verdict == Verdict.INCORRECT:
            return passage_for(self.family, self.feedback.mistake)
        return None

    @property
    def guidance(self) -> str:
        """How to type the answer, shown under the box while it is empty."""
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
