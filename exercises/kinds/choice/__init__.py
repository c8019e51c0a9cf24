"""One of several options."""

from string import ascii_lowercase
from typing import Any

from exercises.checker import Reading
from exercises.kinds.editor import Draft, Editor, require_key
from exercises.kinds.kind import OnPaper
from exercises.kinds.part import Part
from exercises.kinds.shared.options import Ticked
from exercises.kinds.tasks import Task


def _check_key(written: Any) -> None:
    require_key(written)
    if not written.mistakes:
        raise ValueError("The mistakes are the other options, so a choice needs at least one.")


def _authored(draft: Draft) -> Part:
    options: list[str] = []

    def option_of(text: str) -> str:
        if (option := draft.filled(text)) in options:
            raise ValueError("This option is the same as another. Add a condition that keeps them apart.")
        options.append(option)
        return option

    key, mistakes = draft.answers(option_of)
    # Sorted first, so that the order stays as it was when another option is made the key.
    letters = dict(zip(draft.shuffled(sorted(options)), ascii_lowercase, strict=False))
    named = [(id, letters[option], feedback) for id, option, feedback in mistakes]
    return draft.part(letters[key], named, choices=[{"id": id, "text": text} for text, id in letters.items()])


class Choice(Ticked):
    editor = Editor("Choice", _authored, ("key", "mistakes"), check_key=_check_key, answers_are_text=True)
    on_paper = OnPaper(None, "Tick one.")

    def read(self, text: str) -> Reading:
        return self.read_letters(text, 1, 1, "one")

    def pattern(self, text: str, read_as: str, readings: int) -> str:
        return " and ".join(self.differences("chose", text, self.part["key"]))

    def lms_task(self, *, many_boxes: bool) -> Task:
        return self.options_task(several=False)


KIND = Choice
