"""A mistake's short name: what follows “41%”, in Markdown."""

import re

from exercises.authoring.family import SUMMARIES
from exercises.families import Family
from exercises.families.shared.mistakes import listed_name

_FIRST_SENTENCE = re.compile(r"(?:\$[^$]*\$|.)*?(?:[.?!](?=\s|$)|$)")
_AS_DEED = [(r"You (?=[a-z])", ""), (r"(?:That is|Those are) (?=the (?!wrong|right)|an? |its |how |where )", "gave ")]


def name_of(family: Family, id: str, feedback: str) -> str:
    """A mistake's listed name, or else one made from its feedback. A template's ids may mean anything."""
    is_template = family.summary == SUMMARIES["template"]
    return (not is_template and listed_name(family.id, id)) or _from_feedback(id, feedback)


def _from_feedback(id: str, feedback: str) -> str:
    """Makes a name from feedback: “You divided by $n - 1$. An average…” gives “divided by $n - 1$”."""
    found = _FIRST_SENTENCE.match(" ".join(feedback.split()))
    if not (found and found[0]):
        return f"made the mistake “{id}”"
    for opening, verb in _AS_DEED:
        if said := re.match(opening, found[0]):
            deed = found[0][said.end() :].removesuffix(".")
            return verb + re.sub(r"\byou(r?)\b", lambda you: "their" if you[1] else "they", deed)
    return f"were told “{found[0]}”"
