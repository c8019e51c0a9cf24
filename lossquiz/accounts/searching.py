"""Finding people in a list, whatever the case, accents or order of what is typed."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

MOST_WORDS = 10
# Unicode takes no accent off these, though people type them without.
PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})


def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(PLAIN)


def matching_ids(rows: QuerySet[Any], fields: Sequence[str], search: str) -> list[int]:
    """The rows that hold every word searched for. Done in Python, since neither database ignores accents."""
    words = folded(search).replace(",", " ").split()[:MOST_WORDS]
    texts = ((id, folded(" ".join(values))) for id, *values in rows.values_list("pk", *fields))
    return [id for id, text in texts if all(word in text for word in words)]
