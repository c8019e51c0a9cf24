"""Reads a lesson's text and questions, and fills in the numbers that its `example.py` works out."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any

from exercises.families.shared.options import LETTERS
from exercises.families.shared.parts import part
from exercises.families.shared.writing import Irrational, equals, listing, tex
from exercises.figures import Figure
from exercises.lessons.catalogue import HEADING, Lesson
from exercises.live import Animation, animated
from exercises.questions.model import Part

PREDICTION = "prediction"


@dataclass(frozen=True)
class LessonQuestion:
    """A question. The id of each of its mistakes is the anchor of the passage to read again."""

    part: Part
    why: str


@dataclass(frozen=True)
class Block:
    kind: str  # prose, heading, prediction, outcome, ask, live or still
    value: str | LessonQuestion | Animation | Figure
    anchor: str = ""


@dataclass(frozen=True)
class Section:
    anchor: str  # empty for the opening, which has no heading
    title: str
    blocks: list[Block] = field(default_factory=list)


@dataclass(frozen=True)
class Content:
    sections: list[Section]
    asks: dict[str, LessonQuestion]  # with the prediction
    card: list[list[str]]  # each a name, a formula and a note


@cache
def content_of(lesson: Lesson) -> Content:
    values = vars(import_module(f"{__package__}.{lesson.folder.name}.example"))
    text, toml = (_filled((lesson.folder / name).read_text("utf-8"), values) for name in ("text.md", "lesson.toml"))
    about = tomllib.loads(toml)
    asks = {id: _ask(id, **fields) for id, fields in {PREDICTION: about[PREDICTION], **about["ask"]}.items()}
    sections = [Section("", "")]
    for paragraph in text.strip().split("\n\n"):
        heading = HEADING.fullmatch(paragraph)
        if heading and heading["level"] == "##":
            sections.append(Section(heading["anchor"], heading["title"]))
        elif heading:
            sections[-1].blocks.append(Block("heading", heading["title"], heading["anchor"]))
        else:
            _add(paragraph, sections[-1].blocks, asks, values)
    return Content(sections, asks, about["card"])


def _add(paragraph: str, blocks: list[Block], asks: Mapping[str, LessonQuestion], values: Mapping[str, Any]) -> None:
    match paragraph.split():
        case [":::", "prediction" | "outcome" as kind]:
            blocks.append(Block(kind, asks[PREDICTION]))
        case [":::", "ask", id]:
            blocks.append(Block("ask", asks[id]))
        case [":::", "live", name]:
            blocks.append(Block("live", animated(name)))
        case [":::", "still", name]:
            blocks.append(Block("still", values[name]))
        case _ if blocks and blocks[-1].kind == "prose":
            blocks[-1] = Block("prose", f"{blocks[-1].value}\n\n{paragraph}")
        case _:
            blocks.append(Block("prose", paragraph))


def _ask(
    id: str,
    prompt: str,
    key: str,
    why: str,
    kind: str = "choice",
    options: tuple[str, ...] = (),
    mistakes: tuple[tuple[str, str, str], ...] = (),
    **fields: Any,
) -> LessonQuestion:
    choices = [{"id": letter, "text": text} for letter, text in zip(LETTERS, options, strict=False)]
    return LessonQuestion(part(id, kind, prompt, key, mistakes, choices=choices, **fields), why)


def _filled(text: str, values: Mapping[str, Any]) -> str:
    r"""Puts values into a text: `@name` is the value exactly, and `@=name` is `= 1.4` or `\approx 2.07`."""

    def written(found: re.Match[str]) -> str:
        value = values[found["name"]]
        if found["equals"]:
            return equals(value)
        if isinstance(value, list):
            return listing(value)
        return str(value) if isinstance(value, str | Irrational) else tex(value)

    return re.sub(r"@(?P<equals>=?)(?P<name>[a-z_]+)", written, text)
