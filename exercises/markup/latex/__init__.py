"""LaTeX as people type it, made into standard LaTeX, and that into the part of it that the converter gets right."""

from exercises.markup.latex.mending import mended
from exercises.markup.latex.rewriting import for_converter

__all__ = ["for_converter", "mended"]
