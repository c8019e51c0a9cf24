"""Puts a family's wording, data and parts together as a question."""

from collections.abc import Mapping, Sequence

from exercises.families.shared.writing import Number, paragraphs, series
from exercises.figures import Figure
from exercises.questions.model import Content, Part

__all__ = ["Content", "Part", "content"]


def content(
    *,
    text: str | list[str],
    data: Mapping[str, tuple[str, Sequence[Number]]] = {},
    given: Mapping[str, object] = {},
    figures: Sequence[Figure] = (),
    parts: Sequence[Part],
    hints: Sequence[str],
    solution: str | list[str],
    solution_figures: Sequence[Figure] = (),
) -> Content:
    """A list of text is its paragraphs, without the empty ones. `data` gives each series its heading and readings."""
    return {
        "text": text if isinstance(text, str) else paragraphs(*text),
        "data": series(**{name: readings for name, (_, readings) in data.items()}),
        "headings": {name: heading for name, (heading, _) in data.items()},
        "given": {name: str(value) for name, value in given.items()},
        "figures": list(figures),
        "parts": list(parts),
        "hints": list(hints),
        "solution": solution if isinstance(solution, str) else paragraphs(*solution),
        "solution_figures": list(solution_figures),
    }
