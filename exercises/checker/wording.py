"""Helps to write feedback in Markdown. Typed text goes in code spans, where it cannot be taken for markup."""

from collections.abc import Iterable

LONGEST_QUOTE = 160


class InvalidAnswer(ValueError):
    """An answer that is not understood, is ambiguous or is past a limit. `at` is the place in the respelled text."""

    def __init__(self, message: str, at: int | None = None) -> None:
        super().__init__(message)
        self.at = at


def code(text: str) -> str:
    """A code span that `text` cannot close: a backtick is named, like any unprintable character."""
    text = " ".join(text.split())
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    shown = "".join(char if char.isprintable() and char != "`" else f"U+{ord(char):04X}" for char in text)
    return f"`{shown or ' '}`"


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
