from exercises.questions.kinds.picked import letters_in
from exercises.questions.model import OpenPart
from lossquiz.grading.scoring import PartScore, Standing

GUIDANCE = {
    "list": "Numbers, with commas between them.",
    "order": "The letters in order, such as B, A, C.",
    "drag": "Drag the ring, use the slider, or type a number.",
}


class Box:
    """One part as the question page shows it: the latest answer, or text that could not be saved."""

    def __init__(self, part: OpenPart, score: PartScore, unsaved: str | None) -> None:
        self.part, self.score, self.entry = part, score, score.latest
        self.sent = self.entry.answer.text if self.entry else ""
        if part["kind"] in ("choice", "multi"):  # as the form would send it, however the API was given it
            self.sent = ", ".join(each["id"] for each in part["choices"] if each["id"] in letters_in(self.sent))
        self.text = unsaved or self.sent

    @property
    def picked(self) -> list[str]:
        return letters_in(self.text)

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
        return GUIDANCE.get(part["kind"]) or f"Exact, or to {part['places']} decimal places."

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
