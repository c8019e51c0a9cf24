"""A course's letters for the risk, the number of readings and the constant. Families write `R`, `n` and `h`."""

import re
from collections.abc import Mapping
from typing import Any, cast

from exercises.kinds import kind_of
from exercises.questions.model import Part, Question
from exercises.questions.rules import PART_NAMED

USUAL = "R, n, h"
NOTATIONS: dict[str, Mapping[str, str]] = {USUAL: {}, "J, m, c": {"R": "J", "n": "m", "h": "c"}}

_MATHS = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
# Each match is either one name, or something longer in which no letter is a name.
_IN_LATEX = re.compile(r"\\(?:text|operatorname|mathrm|begin|end)\{[^{}]*\}|\\[a-zA-Z]+|[a-zA-Z]")
_IN_FORMULA = re.compile(rf"{PART_NAMED.pattern}|[a-zA-Z]+")
_FORMULAS = {"key", "answer", "when", "holds"}


def in_notation(question: Question, notation: str) -> Question:
    return with_letters(question, NOTATIONS[notation]) if NOTATIONS[notation] else question


def with_letters(question: Question, letters: Mapping[str, str]) -> Question:
    """Renames letters in maths, in labels, and word by word in stored formulas. Prose is left alone."""

    def renamed(pattern: re.Pattern[str], text: str) -> str:
        return pattern.sub(lambda token: letters.get(token[0], token[0]), text)

    def rewritten(value: Any, field: str, has_options: bool) -> Any:
        if field == "symbols":
            return {renamed(_IN_FORMULA, name): domain for name, domain in value.items()}
        if isinstance(value, dict):
            has_options = has_options or (field == "parts" and kind_of(cast(Part, value)).has_options)
            fields = {name: rewritten(each, name, has_options) for name, each in value.items()}
            if field == "parts" and "label" in value:
                fields["label"] = renamed(_IN_LATEX, value["label"])
            if "n" in letters and any("data" in domain for domain in value.get("symbols", {}).values()):
                fields["size"] = letters["n"]
            return fields
        if isinstance(value, list):
            return [rewritten(each, field, has_options) for each in value]
        if not isinstance(value, str):
            return value
        if field in _FORMULAS:
            is_option = has_options and field != "when"
            return value if is_option else renamed(_IN_FORMULA, value)
        return _MATHS.sub(lambda maths: renamed(_IN_LATEX, maths[0]), value)

    return cast(Question, rewritten(question, "", False))
