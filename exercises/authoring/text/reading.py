import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from pydantic import Field, StrictInt

from exercises.authoring.definitions import Definition, read_definition
from exercises.authoring.faults import Fault, Faults, Path, place_of
from exercises.authoring.fields import MOST_FAULTS, Record, Slug, read_record
from exercises.authoring.text import VERSION
from exercises.authoring.text.lines import Statement, line_of, lost_latex, statements_of
from exercises.checker.wording import code

MOST_CHARACTERS, MOST_QUESTIONS, MOST_PROBLEM_SETS = 2_000_000, 200, 200
_QUOTE_LATEX = "Put text with LaTeX between single quotes."
_WHERE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


class BadFile(ValueError):
    """A file that cannot be read. Each of its `problems` starts with the line that it is on."""

    def __init__(self, *problems: str) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


class _Outline(Record):
    version: StrictInt
    questions: tuple[dict[str, Any], ...] = Field((), max_length=MOST_QUESTIONS)
    problem_sets: tuple[dict[str, Any], ...] = Field((), max_length=MOST_PROBLEM_SETS)


class _Named(Record):
    name: Slug


@dataclass
class Document:
    text: str
    questions: dict[str, Definition]  # by name
    problem_sets: tuple[dict[str, Any], ...]  # as they were written, since their fields are the service's

    @cached_property
    def _statements(self) -> dict[Path, Statement]:
        return statements_of(self.text)

    def located(self, fault: Fault, *within: str | int) -> str:
        path = (*within, *fault.path)
        return f"Line {line_of(path, self._statements)} ({code(place_of(path).lower())}): {fault}"

    def refusal(self, faults: Iterable[Fault], *within: str | int) -> BadFile:
        return BadFile(*(self.located(fault, *within) for fault in faults))


def read_document(text: str) -> Document:
    """Reads a file's questions and problem sets, or raises `BadFile`."""
    text = re.sub("\r\n?", "\n", text)
    fields, document = _parsed(text), Document(text, {}, ())
    if lost := lost_latex(text):
        raise BadFile(f"Line {lost[0]}: Between double quotes, {code(lost[1])} is not LaTeX. {_QUOTE_LATEX}")
    if fields.get("version") != VERSION:
        message = f"This LossQuiz reads files that start with `version = {VERSION}`."
        raise document.refusal([Fault(message, "version")])
    try:
        outline = read_record(_Outline, fields)
    except Faults as faults:
        raise document.refusal(faults.found) from None
    problems: list[str] = []
    for place, question in enumerate(outline.questions):
        try:
            name = read_record(_Named, {"name": question.pop("name")} if "name" in question else {}).name
            if name in document.questions:
                raise Faults([Fault("An earlier question has this name.", "name")])
            document.questions[name] = read_definition(question)
        except Faults as faults:
            problems += document.refusal(faults.found, "questions", place).problems
    if problems or not (outline.questions or outline.problem_sets):
        raise BadFile(
            *problems[:MOST_FAULTS] or ["Line 1: The file holds no `[[questions]]` and no `[[problem_sets]]`."]
        )
    document.problem_sets = outline.problem_sets
    return document


def _parsed(text: str) -> dict[str, Any]:
    if len(text) > MOST_CHARACTERS:
        raise BadFile(f"A file may have {MOST_CHARACTERS:,} characters at most.")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        found = _WHERE.fullmatch(str(error))
        cause, line = found.groups() if found else (str(error), None)
        advice = f" {_QUOTE_LATEX}" if "Unescaped" in cause or "hex" in cause else ""
        line = line or text.rstrip("\n").count("\n") + 1
        raise BadFile(f"Line {line}: This is not TOML: {code(cause)}.{advice}") from None
    except (RecursionError, ValueError, ArithmeticError):
        raise BadFile("The file nests brackets too deeply, or holds a number that is too long.") from None
