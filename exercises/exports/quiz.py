"""What is exported: some questions, each in several versions."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import islice, zip_longest
from string import ascii_lowercase

from exercises.figures import Figure
from exercises.maths.numbers import plain
from exercises.questions.model import Content, OpenPart, without_key
from exercises.questions.weights import Chosen, usual_weights, weights_under

TRIES = 20  # at a version unlike the others, since some questions have only a few


@dataclass(frozen=True)
class Entry:
    number: int
    title: str
    points: Decimal
    versions: Sequence[Content]
    weights: Chosen = None

    def weights_in(self, version: Content) -> list[Fraction]:
        weights = weights_under(self.weights, usual_weights(version["parts"]))
        return [weights[part["id"]] for part in version["parts"]]

    @property
    def weights_by_place(self) -> list[Fraction]:
        """For an LMS, where a part is worth the same in every version: the most that it weighs in any."""
        return [max(each) for each in zip_longest(*map(self.weights_in, self.versions), fillvalue=Fraction(0))]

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


def shares(points: Decimal, weights: Sequence[Fraction]) -> list[Decimal]:
    """Splits points in proportion to the weights, to the hundredth, so that the shares add up to the whole."""
    exact = [int(points * 100) * weight / sum(weights) for weight in weights]
    spare = int(points * 100) - sum(map(int, exact))
    rounded_up = sorted(range(len(exact)), key=lambda place: -(exact[place] % 1))[:spare]
    return [Decimal(int(each) + (place in rounded_up)) / 100 for place, each in enumerate(exact)]


def letter(place: int) -> str:
    return f"({ascii_lowercase[place] if place < len(ascii_lowercase) else place + 1})"


def in_points(points: Decimal) -> str:
    return f"{plain(points)} point{'' if points == 1 else 's'}"
