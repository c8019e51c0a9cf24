"""The problem sets that come with the product."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from exercises.families import USUAL_LEVEL


@dataclass(frozen=True)
class ReadySet:
    id: str
    title: str
    summary: str
    questions: list[tuple[str, int]]  # a family and a level
    policy: dict[str, Any] = field(default_factory=dict)


@cache
def ready_sets() -> dict[str, ReadySet]:
    found = {}
    for id, fields in tomllib.loads(files("exercises").joinpath("ready_sets.toml").read_text("utf-8")).items():
        named = (question.partition(":") for question in fields.pop("questions"))
        found[id] = ReadySet(
            id, questions=[(family, int(level or USUAL_LEVEL)) for family, _, level in named], **fields
        )
    return found
