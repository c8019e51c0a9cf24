"""A course's letters for the risk, the number of readings and the constant. Families write `R`, `n` and `h`.

A notation is its letters and then any of its `words`, as in `J, m, c; data point; empirical risk`.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, cast

from exercises.checker import read
from exercises.kinds import kind_of
from exercises.questions.model import Part, Question
from exercises.questions.renaming import renamed
from exercises.questions.words import OTHER_WORDS, in_words

USUAL = "R, n, h"
NOTATIONS: dict[str, Mapping[str, str]] = {USUAL: {}, "J, m, c": {"R": "J", "n": "m", "h": "c"}}

_MATHS = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
# Each match is either one name, or something longer in which no letter is a name.
_IN_LATEX = re.compile(r"\\(?:text|operatorname|mathrm|begin|end)\{[^{}]*\}|\\[a-zA-Z]+|[a-zA-Z]")
_SIZE = re.compile(r"\b[a-zA-Z]\b")  # in a domain such as `matrix[n,d]`


def notation_with(letters: str, words: Iterable[str]) -> str:
    return "; ".join([letters, *(word for word in words if word in OTHER_WORDS)])


def in_notation(question: Question, notation: str, kept: Collection[str] = ()) -> Question:
    """The question in these letters and words. The words of the `kept` texts are left alone."""
    letters, *words = notation.split("; ")
    worded = in_words(question, words, kept)
    return with_letters(worded, NOTATIONS[letters]) if NOTATIONS[letters] else worded


def with_letters(question: Question, letters: Mapping[str, str]) -> Question:
    """Renames letters in displayed maths, in labels and in stored formulas. Prose is left alone."""

    def letter(token: re.Match[str]) -> str:
        return letters.get(token[0], token[0])

    def in_latex(text: str) -> str:
        return _IN_LATEX.sub(letter, text)

    def rewritten(value: Any, field: str, part: Part) -> Any:
        if field == "parts":
            return [of_part(each) for each in value]
        if isinstance(value, dict):
            return {name: rewritten(each, name, part) for name, each in value.items()}
        if isinstance(value, list):
            return [rewritten(each, field, part) for each in value]
        if field in ("key", "answer"):
            kind = kind_of(part)
            if kind.has_options or kind.has_lines:
                return value
            return renamed(value, kind.key_syntax, part.get("symbols", {}), letters)
        if field == "when":
            return renamed(value, read.Kind.EQUATION, {}, letters)
        return _MATHS.sub(lambda maths: in_latex(maths[0]), value) if isinstance(value, str) else value

    def of_part(part: Part) -> Part:
        new: Part = rewritten(kind_of(part).with_letters(letters), "", part)
        if "label" in part:
            new["label"] = in_latex(part["label"])
        if symbols := part.get("symbols"):
            has_data = any("data" in domain for domain in symbols.values())
            new["symbols"] = {
                letters.get(name, name): domain if has_data else _SIZE.sub(letter, domain)
                for name, domain in symbols.items()
            }
            if "n" in letters and has_data:
                new["size"] = letters["n"]
        return new

    return cast(Question, rewritten(question, "", cast(Part, {})))
