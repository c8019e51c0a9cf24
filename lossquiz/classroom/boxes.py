from exercises.questions.model import OpenPart
from lossquiz.grading.scoring import PartScore, Standing


class Box:
    """One part as the question page shows it: the latest answer, or text that could not be saved."""

    def __init__(self, part: OpenPart, score: PartScore, unsaved: str | None) -> None:
        self.part, self.score, self.entry = part, score, score.latest
        self.text = unsaved or (self.entry.answer.text if self.entry else "")

    @property
    def hint(self) -> str:
        if self.part["kind"] == "expression":
            return "A formula with exact numbers. Type ^ for a power."
        return f"Exact, or to {self.part['places']} decimal places." if "places" in self.part else ""

    @property
    def note(self) -> str:
        """Why the latest answer does not count, where the student would want to know."""
        if self.entry is None:
            return ""
        standing, feedback = self.entry.standing, self.entry.feedback
        if self.score.right and feedback:
            return "" if feedback.verdict == "correct" else Standing.ALREADY_RIGHT.value
        # The form sends every box again, and repeats matter only to somebody who is counting attempts.
        return "" if standing is Standing.REPEATED and self.score.attempts_left is None else standing.value
