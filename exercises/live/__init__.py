"""Live figures. Every number that one can show is worked out here, and the page's script only looks it up."""

from functools import cache
from importlib import import_module

from exercises.live.drawing import Drawing

__all__ = ["Drawing", "drawn"]


@cache
def drawn(name: str) -> Drawing:
    """The figure that `figures/<name>.py` makes."""
    return Drawing(name, import_module(f"{__name__}.figures.{name}").make())
