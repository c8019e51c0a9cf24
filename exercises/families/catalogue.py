"""Finds the families. A file `best_slope.py` in a topic's folder is the family `best-slope`."""

import pkgutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from exercises.families.shared.draw import LEVEL_NAMES, USUAL_LEVEL, Draw, Option, Redraw
from exercises.families.shared.writing import paragraphs
from exercises.kinds import kind_of
from exercises.pauses import may_pause
from exercises.questions.model import Content, Question
from exercises.questions.notation import USUAL, in_notation

PATIENCE, MOST_DRAWS = 1000, 20_000


@dataclass(frozen=True)
class Family:
    id: str
    title: str
    summary: str
    topic: str
    levels: tuple[str, ...]  # what each level asks
    options: Mapping[str, Option]
    make: Callable[[Draw], Content]

    @property
    def level_names(self) -> dict[int, str]:
        return dict(list(LEVEL_NAMES.items())[: len(self.levels)])

    def generate(
        self, seed: int, level: int = USUAL_LEVEL, options: Mapping[str, str] = {}, notation: str = USUAL
    ) -> Question:
        content = _showing_keys(_stating_precision(self.drawn(seed, level, options)))
        return in_notation({"family": self.id, "seed": seed, "level": level, **content}, notation)

    def drawn(self, seed: int, level: int, options: Mapping[str, str]) -> Content:
        """A seed's question as the family wrote it, before it is finished."""
        self.check(level, options)
        draw = Draw(seed, level, self.options, options)
        for count in range(1, MOST_DRAWS + 1):
            may_pause()
            if count % PATIENCE == 0:  # the settled choices may admit no data at all
                draw.unsettle()
            with suppress(Redraw):
                return self.make(draw)
        raise RuntimeError(f"{self.id} found no fitting data in {MOST_DRAWS} draws.")

    def check(self, level: int, options: Mapping[str, str]) -> None:
        if level not in self.level_names:
            raise ValueError(f"The level must be from 1 to {len(self.levels)}.")
        for name, value in options.items():
            if name not in self.options:
                raise ValueError(f"{self.id} has no option {name!r}. It has: {', '.join(self.options) or 'none'}.")
            if value not in self.options[name].values:
                raise ValueError(f"The option {name} must be one of {', '.join(self.options[name].values)}.")


@cache
def catalogue() -> dict[str, Family]:
    """Every family by its id, in the order of the topics. A file that starts with `_` is shared within its topic."""
    folders = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]) if found.ispkg]
    topics = [import_module(f"{__package__}.{name}") for name in folders if name != "shared"]
    families = []
    for topic in sorted(topics, key=lambda topic: topic.NUMBER):
        for found in pkgutil.iter_modules(topic.__path__):
            if not found.name.startswith("_"):
                file = import_module(f"{topic.__name__}.{found.name}")
                id, options = found.name.replace("_", "-"), getattr(file, "OPTIONS", {})
                families.append(Family(id, file.TITLE, file.SUMMARY, topic.TITLE, file.LEVELS, options, file.make))
    return {family.id: family for family in families}


def _stating_precision(content: Content) -> Content:
    if places := [part["places"] for part in content["parts"] if "places" in part]:
        precision = f"Give numbers exactly, or to {max(places)} decimal places."
        if any(kind_of(part).conditions for part in content["parts"]):
            precision += " A list that you make up is taken exactly, so do not round it."
        content["text"] = paragraphs(content["text"], precision)
    return content


def _showing_keys(content: Content) -> Content:
    drawn = (figure for part in content["parts"] for figure in kind_of(part).key_figures)
    return {**content, "solution_figures": [*content["solution_figures"], *drawn]}
