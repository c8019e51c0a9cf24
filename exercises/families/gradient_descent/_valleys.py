"""A graph with two valleys, made of straight pieces so that its slopes can be read off."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from exercises.families.shared.writing import Number, listing
from exercises.figures import Figure, curve


@dataclass(frozen=True)
class Graph:
    """Four straight pieces: down, up, down and up. The outer two go on for ever."""

    places: list[int]
    heights: list[int]
    slopes: Sequence[Number]

    def piece(self, w: Number) -> int:
        return bisect(self.places[1:4], w)

    def slope(self, w: Number) -> Number:
        return self.slopes[self.piece(w)]

    def height(self, w: Number) -> Number:
        return self.heights[self.piece(w)] + self.slope(w) * (w - self.places[self.piece(w)])

    def bottom_for(self, w: Number) -> int:
        return self.places[1 if w < self.places[2] else 3]

    @property
    def bottoms(self) -> list[int]:
        """The lower first."""
        return sorted(self.places[1::2], key=self.height)

    def is_plain(self, w: Number) -> bool:
        """In the picture, and off the corners."""
        return self.places[0] < w < self.places[-1] and w not in self.places

    @property
    def figure(self) -> Figure:
        corners = list(zip(self.places, self.heights, strict=True))
        return {
            "description": f"The graph of the average loss: straight pieces that join {self.corners} in turn.",
            "x_label": "$w$",
            "y_label": "$R$",
            "curves": [curve("", corners)],
            "points": [list(corner) for corner in corners],
        }

    @property
    def corners(self) -> str:
        return ", ".join(f"({listing(corner)})" for corner in zip(self.places, self.heights, strict=True))
