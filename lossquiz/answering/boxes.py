"""What a page needs in order to show one part of a question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, cast

from exercises.checker import Reading
from exercises.kinds import Kind, kind_of
from exercises.kinds.kind import Line
from exercises.kinds.part import Choice
from exercises.lessons import Passage, passage_for
from exercises.questions.marking import Marking
from exercises.questions.model import OpenPart
from exercises.verdicts import Verdict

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
    points: Fraction | None = None  # that the part is worth, where it counts

    @property
    def kind(self) -> Kind:
        return kind_of(self.part)

    @property
    def template(self) -> str:
        return f"kinds/{self.part['kind']}/box.html"

    @property
    def chosen(self) -> Sequence[Choice]:
        return self.kind.chosen(self.text)

    @property
    def read_as(self) -> str:
        """How its text was read when it was marked, in LaTeX."""
        return self.feedback.read_as if self.feedback and self.text == self.sent else ""

    @property
    def outcome(self) -> "Box":
        """The box without its wording or what was typed, which many students therefore have in common."""
        part = cast(OpenPart, {"id": self.part["id"], "kind": self.part["kind"]})
        feedback = self.feedback and replace(self.feedback, read_as="")
        return replace(self, part=part, text="", sent="", feedback=feedback, reading=None, points=None)

    @property
    def lines(self) -> Sequence[Line]:
        return self.kind.lines(self.text, self.feedback.marks if self.feedback and self.text == self.sent else "")

    @property
    def headline(self) -> str:
        feedback = self.feedback
        if feedback is None or feedback.verdict == Verdict.UNMARKED:
            return "Saved. The staff will mark it."
        if self.kind.is_marked_by_hand and feedback.verdict in (Verdict.CORRECT, Verdict.INCORRECT):
            return f"Marked {feedback.percent}%."
        if feedback.verdict == Verdict.INCORRECT and feedback.partial:
            return f"Partly right: {feedback.partial}%."
        if feedback.verdict == Verdict.INVALID and feedback.is_unfinished:
            return "Not finished."
        return HEADLINES[feedback.verdict]

    @property
    def passage(self) -> Passage | None:
        """Where a lesson clears up what went wrong."""
        if self.family and self.feedback and self.feedback.verdict == Verdict.INCORRECT:
            return passage_for(self.family, self.feedback.mistake)
        return None
