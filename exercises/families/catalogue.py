"""Finds the families. A file `best_slope.py` in a topic's folder is the family `best-slope`."""

import pkgutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from exercises.families.draw import Draw, Redraw
from exercises.questions.model import Content, Question

MOST_DRAWS = 5000


@dataclass(frozen=True)
class Family:
    id: str
    title: str
    summary: str
    topic: str
    make: Callable[[Draw], Content]

    def generate(self, seed: int) -> Question:
        draw = Draw(seed)
        for _ in range(MOST_DRAWS):
            with suppress(Redraw):
                return {"family": self.id, "seed": seed, **self.make(draw)}
        raise RuntimeError(f"{self.id} found no fitting data in {MOST_DRAWS} draws.")


@cache
def catalogue() -> dict[str, Family]:
    """Every family by its id, in the order of the topics."""
    folders = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]) if found.ispkg]
    topics = sorted((import_module(f"{__package__}.{name}") for name in folders), key=lambda topic: topic.NUMBER)
    families = []
    for topic in topics:
        for found in pkgutil.iter_modules(topic.__path__):
            module = import_module(f"{topic.__name__}.{found.name}")
            id = found.name.replace("_", "-")
            families.append(Family(id, module.TITLE, module.SUMMARY, topic.TITLE, module.make))
    return {family.id: family for family in families}
