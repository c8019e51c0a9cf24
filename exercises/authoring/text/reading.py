import re
import tomllib
from base64 import b64decode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from pydantic import Field, StrictInt

from exercises.authoring.definitions import Definition, Template, read_definition
from exercises.authoring.faults import Fault, Faults, Path, place_of
from exercises.authoring.fields import MOST_FAULTS, Record, Slug, read_record
from exercises.authoring.text import VERSION
from exercises.authoring.text.lines import Statement, line_of, lost_latex, statements_of
from exercises.checker.wording import code

MOST_CHARACTERS, MOST_QUESTIONS, MOST_PROBLEM_SETS = 2_000_000, 200, 200
MOST_WITH_IMAGES = 11_000_000
TOO_LONG = f"A file may have {MOST_CHARACTERS:,} characters at most, or {MOST_WITH_IMAGES:,} with its images."
_IMAGE_NAME = re.compile(r"[0-9a-f]{32}\.(?:png|jpeg)")
_ENCODED = re.compile(r"[A-Za-z0-9+/=]{60,}\n?")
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
    images: dict[str, str] = {}


class _Named(Record):
    name: Slug


@dataclass
class Document:
    text: str
    questions: dict[str, Definition]  # by name
    problem_sets: tuple[dict[str, Any], ...]  # as they were written, since their fields are the service's
    images: dict[str, str] = field(default_factory=dict)  # in base 64, by the label that figures use

    def image(self, label: str) -> bytes:
        try:
            return b64decode("".join(self.images[label].split()), validate=True)
        except ValueError:
            raise self.refusal([Fault("This is not base 64.", "images", label)]) from None

    def with_images_named(self, names: Mapping[str, str]) -> "Document":
        """The same file, line for line, in which each image is the name that it is now kept under."""
        text = self.text
        for label, encoded in self.images.items():
            if encoded not in self.text:
                raise self.refusal([Fault("Put this between single quotes.", "images", label)])
            text = text.replace(encoded, names[label] + "\n" * encoded.count("\n"))
        return read_document(text) if names else self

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
    names = {label: text for label, text in outline.images.items() if _IMAGE_NAME.fullmatch(text)}
    document.images = {label: text for label, text in outline.images.items() if label not in names}
    for place, question in enumerate(outline.questions):
        try:
            name = read_record(_Named, {"name": question.pop("name")} if "name" in question else {}).name
            if name in document.questions:
                raise Faults([Fault("An earlier question has this name.", "name")])
            document.questions[name] = _with_names(read_definition(question), names)
        except Faults as faults:
            problems += document.refusal(faults.found, "questions", place).problems
    if problems or not (outline.questions or outline.problem_sets):
        raise BadFile(
            *problems[:MOST_FAULTS] or ["Line 1: The file holds no `[[questions]]` and no `[[problem_sets]]`."]
        )
    document.problem_sets = outline.problem_sets
    return document


def _with_names(definition: Definition, names: Mapping[str, str]) -> Definition:
    if not isinstance(definition, Template):
        return definition
    figures = (each.model_copy(update={"image": names.get(each.image, each.image)}) for each in definition.figures)
    return definition.model_copy(update={"figures": tuple(figures)})


def _parsed(text: str) -> dict[str, Any]:
    has_images = "[images]" in text and len(text) <= MOST_WITH_IMAGES
    if len(_ENCODED.sub("", text) if has_images else text) > MOST_CHARACTERS:
        raise BadFile(TOO_LONG)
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
