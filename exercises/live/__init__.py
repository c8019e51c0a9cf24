"""Live figures. Every number that one can show is worked out here, and the page's script only looks it up."""

from functools import cache
from importlib import import_module

from exercises.live.animation import Animation

__all__ = ["Animation", "animated"]


@cache
def animated(name: str) -> Animation:
    """The figure that `figures/<name>.py` makes."""
    return Animation(name, import_module(f"{__name__}.figures.{name}").make())
