"""A course's words. Families write "reading", "average loss" and "average squared loss", and others are put in."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, TypeVar, cast

from exercises.markup import formulas_in
from exercises.questions.model import Content

# For each thing that a course may name, the families' own word and then the others.
WORDS = {
    "word_for_reading": ("reading", "data point", "observation", "example"),
    "word_for_risk": ("average loss", "empirical risk"),
    "word_for_squared_risk": ("average squared loss", "mean squared error"),
}
# For each of the others, what it replaces, without any plural's ending, and with what.
_CHANGES = {
    **dict.fromkeys(WORDS["word_for_reading"][1:], ("reading", "")),
    "empirical risk": (r"average\s+loss", ""),
    "mean squared error": (r"average(?P<which>\s+\**(?:squared|absolute)\**\s+)loss", r"mean\g<which>error"),
}
OTHER_WORDS = tuple(_CHANGES)

_PROSE = {"text", "prompt", "hints", "solution", "feedback", "description", "title", "label", "x_label", "y_label"}
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)

C = TypeVar("C", bound=Content)


def in_words(question: C, words: Collection[str], kept: Collection[str] = ()) -> C:
    """The question in these words. The `kept` texts, which are an author's own, stay as they are."""
    for word in words:
        question = with_prose(question, partial(_reworded, word=word, kept=kept))
    return question


def with_prose(question: C, changed: Callable[[str], str]) -> C:
    """The question with a change made to each text that a student reads, and to no id, key or formula."""

    def rewritten(value: Any, field: str) -> Any:
        if isinstance(value, list):
            return [rewritten(each, field) for each in value]
        if isinstance(value, Mapping) and field not in ("data", "given", "headings", "symbols"):
            is_latex = {"label"} if field == "parts" else set()
            inner = {name: "feedback" if field == "why_not" else name for name in value.keys() - is_latex}
            return {name: rewritten(each, inner.get(name, "")) for name, each in value.items()}
        return changed(value) if field in _PROSE and isinstance(value, str) else value

    return cast(C, rewritten(question, ""))


def _reworded(text: str, word: str, kept: Collection[str]) -> str:
    old, new = _CHANGES[word]
    pattern = re.compile(rf"\b(?:(?P<article>an?)(?P<gap>\s+[*“]*))?(?P<old>{old})(?P<plural>e?s)?\b", re.IGNORECASE)
    if not pattern.search(text):
        return text
    others = [*formulas_in(text), *_CODE.finditer(text)]
    others += (found for each in kept for found in re.finditer(re.escape(each), text))

    def replaced(found: re.Match[str]) -> str:
        if any(each.start() <= found.start("old") < each.end() for each in others):
            return found[0]
        said = found.expand(new or word) + ("s" if found["plural"] else "")
        article = found["article"] and found["article"][0] + ("n" if said[0] in "aeiou" else "") + found["gap"]
        return (article or "") + (said[0].upper() + said[1:] if found["old"][0].isupper() else said)

    return pattern.sub(replaced, text)
