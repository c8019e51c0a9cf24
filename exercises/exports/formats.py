"""The systems that a quiz can be written for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from exercises.exports import canvas, moodle
from exercises.exports.notes import Note
from exercises.exports.quiz import Quiz

MOST_QUESTIONS = 5000  # in one file, counting every version


@dataclass(frozen=True)
class Format:
    system: str
    extension: str
    media_type: str
    how_to_import: str
    notes: Callable[[Quiz], list[Note]]
    write: Callable[[Quiz, Sequence[Note]], bytes]


FORMATS = {
    "qti": Format(
        "Canvas",
        "zip",
        "application/zip",
        "In Canvas, choose Settings, Import Course Content, QTI .zip file. The file is made for Classic Quizzes.",
        canvas.notes,
        canvas.write,
    ),
    "moodle": Format(
        "Moodle",
        "xml",
        "application/xml",
        "In Moodle's question bank, choose Import, Moodle XML format, and leave “Get category from file” ticked.",
        moodle.notes,
        moodle.write,
    ),
}


def check_size(questions: int, versions: int, most: int) -> None:
    if questions * versions > most:
        raise ValueError(
            f"{versions:,} versions of {questions:,} question{'' if questions == 1 else 's'} are too many."
            f" The most at one time is {most:,} in all."
        )
