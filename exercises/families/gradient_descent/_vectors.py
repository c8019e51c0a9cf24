"""A step of gradient descent with two parameters."""

from collections.abc import Sequence

from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import ListMistake
from exercises.families.shared.writing import Number, tex, vector

Vector = Sequence[Number]

VECTOR_UPDATE = r"w^{(t+1)} = w^{(t)} - \alpha \nabla R(w^{(t)})"


def stepped(w: Vector, size: Number, gradient: Vector) -> list[Number]:
    return [entry - size * slope for entry, slope in zip(w, gradient, strict=True)]


def times(factor: Number, entries: Vector) -> list[Number]:
    return [factor * entry for entry in entries]


def stored(entries: Vector) -> str:
    return ", ".join(map(str, entries))


def wrong_moves(w: Vector, size: Number, gradient: Vector) -> list[ListMistake]:
    return [
        common("uphill", stepped(w, -size, gradient)),
        common("step-size-lost", stepped(w, 1, gradient)),
        common("move-for-place", times(-size, gradient)),
    ]


def move_working(w: Vector, size: Number, gradient: Vector) -> str:
    return rf"{vector(w)} - {tex(size)} \cdot {vector(gradient)} = {vector(stepped(w, size, gradient))}"
