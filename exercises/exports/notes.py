"""Says what a format cannot carry, or carries differently, and for which parts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from exercises.exports.quiz import Quiz, fingerprint_of, letter
from exercises.questions.model import Part

NO_FOLLOW_THROUGH = "There is no follow-through: an answer built on an earlier slip earns nothing."


@dataclass(frozen=True)
class Note:
    text: str
    applies_to: tuple[str, ...] = ()  # such as `2. Best slope (a), (c)`; empty for the whole export

    def __str__(self) -> str:
        return "\n    ".join([self.text, *self.applies_to])


def notes_on_parts(quiz: Quiz, changes: Callable[[Part], Iterable[str]]) -> list[Note]:
    """Gathers the notes on parts. `changes` gives the gravest first, and "" for any that does not apply."""
    places: dict[tuple[int, str], dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for entry in quiz.entries:
        for place, part in (each for version in entry.versions for each in enumerate(version["parts"])):
            for rank, change in enumerate([*changes(part), NO_FOLLOW_THROUGH if part.get("follows") else ""]):
                places[rank, change][entry.name].add(place)
    return [
        Note(change, tuple(f"{name} {', '.join(map(letter, sorted(its)))}" for name, its in by_entry.items()))
        for (_, change), by_entry in sorted(places.items())
        if change
    ]


def notes_on_quiz(quiz: Quiz) -> Iterator[Note]:
    yield from map(Note, quiz.notes)
    counts = [(entry, len(set(map(fingerprint_of, entry.versions)))) for entry in quiz.entries]
    if few := [f"{entry.name}: {count} different" for entry, count in counts if count < len(entry.versions)]:
        yield Note("Some versions repeat, since too few different ones were found.", tuple(few))
