"""One version of an exam on paper, and the code that names it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from exercises.exports.quiz import Entry, digest, shares
from exercises.questions.model import Content

MOST_PRINTED = 20_000  # questions at one time, counting every paper
CODE_LENGTH = 8
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # without the letters that look like digits


class PaperQuestion(TypedDict):
    title: str
    points: str
    question: Content
    part_points: NotRequired[list[str]]  # papers from 0.1.0 have none


@dataclass(frozen=True)
class Paper:
    code: str
    questions: Sequence[PaperQuestion]
    name: str = ""  # empty for a line to write it on


def on_paper(entry: Entry) -> list[PaperQuestion]:
    return [
        PaperQuestion(
            title=entry.title,
            points=str(entry.points),
            question=version,
            part_points=[str(each) for each in shares(entry.points, entry.weights_in(version))],
        )
        for version in entry.versions
    ]


def code_for(questions: Sequence[PaperQuestion]) -> str:
    """A hash of the whole paper, so it stands for that paper alone and tells nothing about it."""
    return tidy_code("".join(ALPHABET[byte % len(ALPHABET)] for byte in digest(questions)[:CODE_LENGTH]))


def tidy_code(typed: str) -> str:
    """A paper's code as it is printed, from however it was copied."""
    letters = re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", typed).upper())
    letters = letters.translate(str.maketrans("OIL", "011"))
    return f"{letters[: CODE_LENGTH // 2]}-{letters[CODE_LENGTH // 2 :]}"
