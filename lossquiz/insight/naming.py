"""A mistake's short name, made from its feedback, so that an instructor's own mistakes get one too."""

import re

_FIRST_SENTENCE = re.compile(r"(?:\$[^$]*\$|.)*?(?:[.?!](?=\s|$)|$)")
_AS_DEED = [(r"You (?=[a-z])", ""), (r"(?:That is|Those are) (?=the (?!wrong|right)|an? |its |how |where )", "gave ")]


def name_of(id: str, feedback: str) -> str:
    """What follows “41%”, in Markdown: “You divided by $n - 1$. An average…” gives “divided by $n - 1$”."""
    found = _FIRST_SENTENCE.match(" ".join(feedback.split()))
    if not (found and found[0]):
        return f"made the mistake “{id}”"
    for opening, verb in _AS_DEED:
        if said := re.match(opening, found[0]):
            deed = found[0][said.end() :].removesuffix(".")
            return verb + re.sub(r"\byou(r?)\b", lambda you: "their" if you[1] else "they", deed)
    return f"were told “{found[0]}”"
