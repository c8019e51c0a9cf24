"""All the options that apply."""

from exercises.checker import Reading
from exercises.checker.read import Formula
from exercises.kinds.kind import OnPaper
from exercises.kinds.multi.editing import EDITOR
from exercises.kinds.part import Mistake
from exercises.kinds.shared.options import Ticked, letters_in
from exercises.kinds.tasks import Task


class Multi(Ticked):
    editor = EDITOR
    on_paper = OnPaper(None)

    def read(self, text: str) -> Reading:
        return self.read_letters(text, 1, len(self.options), "one or more")

    def matches(self, text: str, answer: Formula) -> bool:
        return set(letters_in(text)) == set(letters_in(str(answer)))

    def mistake_made(self, text: str) -> Mistake | None:
        """The mistake that explains the most of its slips, even if there are others."""
        made = [each for each in self.part["mistakes"] if self._slips(each["answer"]) <= self._slips(text)]
        return max(made, key=lambda each: len(self._slips(each["answer"])), default=None)

    def pattern(self, text: str, read_as: str, readings: int) -> str:
        key = self.part["key"]
        return " and ".join(self.differences("chose", text, key) + self.differences("left out", key, text))

    def mistake_in_words(self, answer: str) -> str:
        ticked, slips = self.ticked(answer), (each for each in self.options if each["id"] in self._slips(answer))
        return "; ".join(f"{'Ticking' if each in ticked else 'Leaving out'} “{each['text']}”" for each in slips)

    def lms_task(self, *, many_boxes: bool) -> Task:
        return self.options_task(several=True)

    def _slips(self, text: str) -> set[str]:
        return set(letters_in(self.part["key"])) ^ set(letters_in(text))


KIND = Multi
