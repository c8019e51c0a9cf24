"""A problem set as a file for Canvas or Moodle."""

import itertools
from dataclasses import dataclass

from exercises.exports.formats import FORMATS, Format
from exercises.exports.notes import Note
from exercises.exports.quiz import Entry, Quiz
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.assessment.problemsets.models import Item
from lossquiz.assessment.problemsets.sampling import seed_for
from lossquiz.authoring import images
from lossquiz.authoring.exports.versions import items_of, require_room, versions_of
from lossquiz.core.refusal import as_refusal
from lossquiz.courses.models import STAFF

USUAL_VERSIONS, MOST_VERSIONS = 20, 500
MOST_QUESTIONS = 2000  # counting every version; fewer than the command takes, since a request waits for them


@dataclass(frozen=True)
class Export:
    quiz: Quiz
    format: Format
    notes: list[Note]

    def content(self) -> bytes:
        with as_refusal():
            return self.format.write(self.quiz, self.notes)


def export(user: User, id: int, format: str, count: int) -> Export:
    """A problem set as a quiz. It is the same until the set changes, so the notes shown fit the file downloaded."""
    problem_set, _ = problem_set_for(user, id, STAFF)
    items, notes = items_of(problem_set)
    require_room(len(items), count, MOST_QUESTIONS)
    if problem_set.draw and problem_set.draw < len(items):
        notes.append(
            f"Each student draws {problem_set.draw} of these {len(items)} questions. The file cannot say that, so it"
            " holds them all. Remove those that you do not want."
        )
    entries = [_entry(item, count) for item in items]
    shown = images.shown_in(problem_set.course_id, (version for entry in entries for version in entry.versions))
    quiz = Quiz(problem_set.title, entries, notes, shown)
    return Export(quiz, FORMATS[format], FORMATS[format].notes(quiz))


def _entry(item: Item, count: int) -> Entry:
    seeds = (seed_for(item, "export", number) for number in itertools.count())
    return Entry(item.position, item.title, item.points, versions_of(item, seeds, count), item.weights)
