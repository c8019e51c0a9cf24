"""Finds the lessons. Nothing is calculated or drawn until a lesson is read."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

HEADING = re.compile(r"(?P<level>###?) (?P<title>.+) \{#(?P<anchor>[a-z-]+)\}")


@dataclass(frozen=True, eq=False)
class Lesson:
    number: int
    slug: str
    title: str
    summary: str
    topic: str  # as in `Family.topic`
    explore: str  # the explorer's example that goes with it, if one does
    headings: dict[str, str]  # titles by anchor
    clears: dict[str, list[str]]  # by anchor, the mistakes which that passage clears up
    asked: list[str]  # the ids of its questions, the prediction aside
    folder: Path


@cache
def lessons() -> tuple[Lesson, ...]:
    """Every lesson, in the order of the topics."""
    folders = [found.parent for found in Path(__file__).parent.glob("*/lesson.toml")]
    return tuple(sorted(map(_lesson, folders), key=lambda each: each.number))


def _lesson(folder: Path) -> Lesson:
    about = tomllib.loads((folder / "lesson.toml").read_text("utf-8"))
    headings = HEADING.finditer((folder / "text.md").read_text("utf-8"))
    topic = import_module(f"exercises.families.{folder.name}")
    return Lesson(
        topic.NUMBER,
        folder.name.replace("_", "-"),
        about["title"],
        about["summary"],
        topic.TITLE,
        about.get("explore", ""),
        {found["anchor"]: found["title"] for found in headings},
        about["clears"],
        list(about["ask"]),
        folder,
    )
