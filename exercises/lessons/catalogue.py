"""Finds the lessons. Nothing is calculated or drawn until a lesson is read."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path


@dataclass(frozen=True)
class Lesson:
    number: int
    slug: str
    title: str
    summary: str
    topic: str  # as in `Family.topic`
    folder: Path

    def file(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")


@cache
def lessons() -> tuple[Lesson, ...]:
    """In the order of the topics."""
    return tuple(sorted(map(_lesson, Path(__file__).parent.glob("*/lesson.toml")), key=lambda each: each.number))


def _lesson(path: Path) -> Lesson:
    folder, about = path.parent, tomllib.loads(path.read_text(encoding="utf-8"))
    topic = import_module(f"exercises.families.{folder.name}")
    return Lesson(topic.NUMBER, folder.name.replace("_", "-"), about["title"], about["summary"], topic.TITLE, folder)
