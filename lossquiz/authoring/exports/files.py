"""A problem set as a file for Canvas or Moodle."""

import itertools
from dataclasses import dataclass

from exercises.exports.formats import FORMATS, Format
from exercises.exports.notes import Note
from exercises.exports.quiz import Entry, Quiz
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.assessment.problemsets.sampling import seed_for
from lossquiz.authoring import images
from lossquiz.authoring.exports.versions import Progress, counted, items_of, require_room, versions_of
from lossquiz.core.refusal import as_refusal
from lossquiz.courses.models import STAFF

USUAL_VERSIONS, MOST_VERSIONS = 20, 500
MOST_QUESTIONS = 2000  # counting every version; fewer than the command takes, since the server holds them all in memory


@dataclass(frozen=True)
class File:
    quiz: Quiz
    format: Format
    notes: list[Note]

    def content(self) -> bytes:
        with as_refusal():
            return self.format.write(self.quiz, self.notes)


def export(user: User, id: int, format: str, count: int) -> File:
    return file_of(problem_set_for(user, id, STAFF)[0], format, count)


def size_of(problem_set: ProblemSet, count: int) -> int:
    """How many questions the file would hold, counting every version. Refuses too many."""
    items, _ = items_of(problem_set)
    require_room(len(items), count, MOST_QUESTIONS)
    return len(items) * count


def file_of(problem_set: ProblemSet, format: str, count: int, progress: Progress | None = None) -> File:
    """A problem set as a quiz. It is the same until the set changes, so notes and a file made apart fit each other."""
    size_of(problem_set, count)
    items, notes = items_of(problem_set)
    if problem_set.draw and problem_set.draw < len(items):
        notes.append(
            f"Each student draws {problem_set.draw} of these {len(items)} questions. The file cannot say that, so it"
            " holds them all. Remove those that you do not want."
        )
    entries = [_entry(item, count) for item in counted(items, progress)]
    shown = images.shown_in(problem_set.course_id, (version for entry in entries for version in entry.versions))
    quiz = Quiz(problem_set.title, entries, notes, shown)
    return File(quiz, FORMATS[format], FORMATS[format].notes(quiz))


def _entry(item: Item, count: int) -> Entry:
    seeds = (seed_for(item, "export", number) for number in itertools.count())
    return Entry(item.position, item.title, item.points, versions_of(item, seeds, count), item.weights)
