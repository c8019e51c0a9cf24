"""One of several options."""

from string import ascii_lowercase
from typing import Any

from exercises.checker import Reading
from exercises.kinds.editor import Draft, Editor, require_key
from exercises.kinds.kind import OnPaper
from exercises.kinds.part import Part
from exercises.kinds.shared.listing import TICKED_FIELDS, Listed, choices_of, letters_of, named_in, to_tick
from exercises.kinds.shared.options import Ticked
from exercises.kinds.tasks import Task


def _check_key(written: Any) -> None:
    if written.options:
        if written.key:
            raise ValueError("The options say which is right, so leave this out.")
        return
    require_key(written)
    if written.keep_order:
        raise ValueError("To keep an order, leave this out and list the options, with `[right]` after one.")
    if not written.mistakes:
        raise ValueError("The mistakes are the other options, so a choice needs at least one.")


def _authored(draft: Draft) -> Part:
    return _from_lines(draft) if draft.written.options else _from_answers(draft)


def _from_lines(draft: Draft) -> Part:
    with draft.at("options"):
        options, right = to_tick(draft)
        if len(right) != 1:
            raise ValueError(f"One option must be right, and {len(right)} are.")

    def answer_of(number: str) -> str:
        if len(named := named_in(number, options)) > 1:
            raise ValueError("Give the number of one line.")
        return letters_of(named)

    key, (_, mistakes) = letters_of(right), draft.answers(answer_of)
    # Where the values decide, one version's wrong option is another's key.
    return draft.part(key, (each for each in mistakes if each[1] != key), choices=choices_of(options, draft))


def _from_answers(draft: Draft) -> Part:
    options: list[str] = []

    def option_of(text: str) -> str:
        if (option := draft.option(text)) in options:
            raise ValueError("This option is the same as another. Add a condition that keeps them apart.")
        options.append(option)
        return option

    key, mistakes = draft.answers(option_of)
    # Sorted first, so that the order stays as it was when another option is made the key.
    letters = dict(zip(draft.shuffled(sorted(options)), ascii_lowercase, strict=False))
    named = [(id, letters[option], feedback) for id, option, feedback in mistakes]
    choices = choices_of((Listed(letter, text, "") for text, letter in letters.items()), draft)
    return draft.part(letters[key], named, choices=choices)


class Choice(Ticked):
    editor = Editor("Choice", _authored, ("key", "mistakes"), TICKED_FIELDS, _check_key, answers_are_text=True)
    on_paper = OnPaper(None, "Tick one.")

    def read(self, text: str) -> Reading:
        return self.read_letters(text, 1, 1, "one")

    def pattern(self, text: str, read_as: str, readings: int) -> str:
        return " and ".join(self.differences("chose", text, self.part["key"]))

    def lms_task(self, *, many_boxes: bool) -> Task:
        return self.options_task(several=False)


KIND = Choice
