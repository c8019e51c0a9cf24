"""What is exported: some questions, each in several versions."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from string import ascii_lowercase

from exercises.figures import Figure
from exercises.maths.numbers import plain
from exercises.questions.model import Content, OpenPart, without_key

TRIES = 20  # at a version unlike the others, since some questions have only a few


@dataclass(frozen=True)
class Entry:
    number: int
    title: str
    points: Decimal
    versions: Sequence[Content]

    @property
    def name(self) -> str:
        return f"{self.number}. {self.title}"


@dataclass(frozen=True)
class Quiz:
    title: str
    entries: Sequence[Entry]
    notes: Sequence[str] = ()  # on the whole, such as a question that was left out
    images: Mapping[str, bytes] = field(default_factory=dict)  # that its figures name


def fingerprint(text: str, data: Mapping[str, list[str]], figures: list[Figure], parts: list[OpenPart]) -> str:
    """A hash that is the same for two questions that a student could not tell apart."""
    return digest([text, data, figures, parts]).hex()


def fingerprint_of(question: Content) -> str:
    parts = [without_key(part) for part in question["parts"]]
    return fingerprint(question["text"], question["data"], question["figures"], parts)


def digest(value: object) -> bytes:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest()


def different_versions(
    make: Callable[[int], Content], seeds: Iterator[int], count: int, unlike: Collection[str] = ()
) -> list[Content]:
    """Draws versions that repeat neither each other nor the fingerprints `unlike`, while any turn up."""
    versions, seen = [], set(unlike)
    for _ in range(count):
        for version in map(make, islice(seeds, TRIES)):
            if (mark := fingerprint_of(version)) not in seen:
                break
        seen.add(mark)
        versions.append(version)
    return versions


def shares(points: Decimal, count: int) -> list[Decimal]:
    """Splits points into shares that are equal to the hundredth, and add up to the whole."""
    each, spare = divmod(int(points * 100), count)
    return [Decimal(each + (place < spare)) / 100 for place in range(count)]


def letter(place: int) -> str:
    return f"({ascii_lowercase[place] if place < len(ascii_lowercase) else place + 1})"


def in_points(points: Decimal) -> str:
    return f"{plain(points)} point{'' if points == 1 else 's'}"
