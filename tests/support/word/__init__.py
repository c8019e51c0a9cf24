"""A kind that the product lacks: one word, of which the student is told the first letter."""

from typing import NotRequired

from exercises.checker import Reading
from exercises.kinds.editor import Editor, Field
from exercises.kinds.kind import Kind, OnPaper
from exercises.kinds.part import Part
from exercises.kinds.tasks import BY_HAND, Essay


class WordPart(Part):
    initial: str
    synonyms: NotRequired[list[str]]


def authored(draft):
    key, mistakes = draft.answers(draft.filled)
    return draft.part(key, mistakes, initial=key[0], synonyms=draft.written.synonyms.split())


class Word(Kind):
    part: WordPart
    open_fields = ("initial",)
    editor = Editor("Word", authored, ("key", "mistakes"), {"synonyms": Field("Other right words", "")})
    on_paper = OnPaper("short", "Write one word.")

    def read(self, text):
        return Reading(rf"\text{{{text.lower()}}}") if text.isalpha() else Reading(message="Give one word.")

    def matches(self, text, answer):
        return text.lower() in [answer, *(self.part.get("synonyms", []) if answer == self.part["key"] else [])]

    def pattern(self, text, read_as, readings):
        return f"wrote “{text.lower()}”"

    def lms_task(self, *, many_boxes):
        return Essay(change=BY_HAND)


KIND = Word
