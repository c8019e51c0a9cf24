"""All the options, in their one right order."""

from exercises.checker import Reading
from exercises.kinds import tasks
from exercises.kinds.kind import OnPaper
from exercises.kinds.order.editing import EDITOR
from exercises.kinds.shared.options import Lettered, letters_in


class Order(Lettered):
    editor = EDITOR
    on_paper = OnPaper("short", "Write the letters in order.")
    guidance = "The letters in order, such as B, A, C."
    between_chosen = " → "

    def read(self, text: str) -> Reading:
        return self.read_letters(text, len(self.options), len(self.options), "in order, once each, all")

    def pattern(self, text: str, read_as: str, readings: int) -> str:
        right = self.chosen(self.part["key"])
        early, late = next(
            (pair for pair in zip(self.chosen(text), right, strict=False) if pair[0] != pair[1]), right[:2]
        )
        return f"put “{early['text']}” before “{late['text']}”"

    def in_words(self, answer: str) -> str:
        return ", ".join(letters_in(answer)).upper()

    def lms_task(self, *, many_boxes: bool) -> tasks.Task:
        return self.order_task(tasks.PART_CREDIT)


KIND = Order
