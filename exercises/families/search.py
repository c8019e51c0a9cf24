"""Finds families, or anything else with a title, by a few typed words."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from exercises.families.catalogue import Family

T = TypeVar("T")

LONGEST_QUERY = 100
# The field's other names for what the catalogue describes.
SYNONYMS = {
    "mean squared error": "squared",
    "mean absolute error": "absolute",
    "empirical risk": "risk",
    "least squares": "squared",
    "learning rate": "step",
    "mse": "squared",
    "mae": "absolute",
    "erm": "risk",
    "sgd": "gradient example",
    "cost": "loss",
    "error": "loss",
    "derivative": "slope",
    "linear regression": "regression",
    "regression": "line",
    "regularisation": "penalty",
    "quantile": "unequal",
    "pinball": "unequal",
    "overfitting": "new data",
    "svm": "hinge",
    "proof": "prov",
}


def families_matching(query: str, families: Iterable[Family]) -> list[Family]:
    def described(family: Family) -> tuple[str, str]:
        options = (value for option in family.options.values() for value in option.values)
        return f"{family.title} {family.id}", " ".join([family.summary, family.topic, *family.levels, *options])

    return matching(query, families, described)


def matching(query: str, things: Iterable[T], described: Callable[[T], tuple[str, str]]) -> list[T]:
    """Those whose title or description has a word that starts with each one typed. Matches in the title come first."""
    typed = " ".join(_words(query[:LONGEST_QUERY]))
    reworded = re.sub(rf"\b({'|'.join(SYNONYMS)})s?\b", lambda found: SYNONYMS[found[1]], typed)
    wordings = [[_stem(word) for word in each.split()] for each in (typed, reworded)]
    ranked = []
    for thing in things:
        title, rest = map(_words, described(thing))
        for place, stems in enumerate(wordings):
            if not _missing(stems, title + rest):
                ranked.append(((place, _missing(stems, title)), thing))
                break
    return [thing for _, thing in sorted(ranked, key=lambda each: each[0])]


def _words(text: str) -> list[str]:
    """Without case, accents or the American z."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", letters.casefold().replace("iz", "is"))


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{4})(ies|es|s|y|ing|ity)$", "", word)


def _missing(stems: list[str], words: list[str]) -> int:
    return sum(not any(word.startswith(stem) for word in words) for stem in stems)
