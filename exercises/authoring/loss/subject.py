"""The loss, model and data that a question is about: all that its derivation depends on."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exercises.authoring.definitions import DataKind, FromLoss
from exercises.authoring.faults import Fault, at
from exercises.checker.evaluation import evaluate
from exercises.checker.read import Kind, read, read_tree
from exercises.checker.read.latex import serialise
from exercises.checker.read.syntax import Node
from exercises.checker.read.trees import names_in, substituted
from exercises.checker.read.vocabulary import symbols_of
from exercises.families.shared.draw import Draw
from exercises.solver import Problem
from exercises.solver.models import PARAMETERS, PREDICTIONS, check_model

Dataset = dict[str, list[Fraction]]

READINGS: dict[DataKind, list[Fraction]] = {
    "positive": [Fraction(whole) for whole in range(1, 13)],
    "signed": [Fraction(whole) for whole in range(-9, 10) if whole],
    "decimals": [Fraction(tenths, 10) for tenths in range(5, 100)],
    "proportions": [Fraction(twentieths, 20) for twentieths in range(1, 20)],
    "binary": [Fraction(0), Fraction(1)],
}
INPUTS = [Fraction(whole) for whole in range(1, 10)]
_LETTERS = symbols_of(dict.fromkeys(["h", "x", "y", "x_i", "y_i"], "real"))
# Predictions at which to try the loss: those that each domain adds to the one before.
_TRIED = {"unit": ["0.07", "0.43", "0.93"], "positive": ["1.37", "6.61", "41.3"], "real": ["-0.41", "-3.3", "-40.7"]}


@dataclass(frozen=True)
class Subject:
    loss: str
    model: str
    positive: bool
    data: DataKind
    readings: int

    @classmethod
    def of(cls, definition: FromLoss) -> "Subject":
        return cls(definition.loss, definition.model, definition.positive, definition.data, definition.readings)

    @property
    def parameters(self) -> tuple[str, ...]:
        return PARAMETERS[self.model]

    @property
    def sought(self) -> str:
        return "positive" if self.positive else "real"

    @cached_property
    def tree(self) -> Node:
        with at("loss"):
            tree = read(self.loss, Kind.EXPRESSION, _LETTERS).tree
            if "h" not in names_in(tree):
                raise ValueError("A loss must depend on the prediction, `h`.")
        with at("positive"):
            check_model(self.model, self.sought)
        return substituted(tree, {"x_i": Node("symbol", "x"), "y_i": Node("symbol", "y")})

    @property
    def series(self) -> dict[str, str]:
        """The datasets, with their domains in the checker's terms."""
        has_x = self.model != "constant" or "x" in names_in(self.tree)
        y = "positive-data" if READINGS[self.data][0] > 0 else "data"
        return {"x": "positive-data", "y": y} if has_x else {"y": y}

    def term(self, x: str = "x_i", y: str = "y_i") -> str:
        """One reading's loss in the model's parameters, as its author wrote it."""
        letters = symbols_of(dict.fromkeys([*self.parameters, "x"], "real"))
        prediction = read_tree(PREDICTIONS[self.model], Kind.EXPRESSION, letters)
        tree = substituted(self.tree, {"h": prediction})
        return serialise(substituted(tree, {"x": Node("symbol", x), "y": Node("symbol", y)}))

    def domain(self) -> str:
        """Where the parameters may lie, in the checker's terms. Empty if that depends on the data."""
        readings = READINGS[self.data]
        tried = [
            (x, y) for x in (INPUTS[0], INPUTS[-1]) for y in (readings[0], readings[len(readings) // 2], readings[-1])
        ]
        defined = {
            name: [[self._has_value(x, y, h) for h in places] for x, y in tried] for name, places in _TRIED.items()
        }
        for place, (_, y) in enumerate(tried):
            if not any(any(rows[place]) for rows in defined.values()):
                raise Fault(f"The loss has no value for a reading of {y}. Choose another kind of data.", "data")
        pattern = [{found for row in rows for found in row} for rows in defined.values()]
        for count, name in enumerate(_TRIED, start=1):
            if pattern == [{True}] * count + [{False}] * (len(_TRIED) - count):
                is_a_box = name == "real" or self.model == "constant" or (name, self.model) == ("positive", "origin")
                return ("positive" if self.positive and name == "real" else name) if is_a_box else ""
        return ""

    def dataset(self, draw: Draw) -> Dataset:
        """Draws readings that are not all alike, and that rise with x where the model is a line."""
        options = READINGS[self.data]
        y = [options[0]]
        while min(y) == max(y):
            y = draw.several(options, self.readings)
        if "x" not in self.series:
            return {"y": y}
        x = draw.distinct(INPUTS, self.readings)
        if self.model != "constant":
            heights = [float(value) + 1.5 * noise for value, noise in zip(x, draw.normal(len(x)), strict=True)]
            y = [sorted(y)[sorted(heights).index(height)] for height in heights]
        return {"x": x, "y": y}

    def problem(self, dataset: Dataset) -> Problem:
        return Problem(self.model, serialise(self.tree), dataset["y"], dataset.get("x"), domain=self.sought)

    def _has_value(self, x: Fraction, y: Fraction, h: str) -> bool:
        tree = self.tree  # outside the `suppress`, which would hide its faults
        with suppress(ValueError):
            return evaluate(tree, {"x": x, "y": y, "h": Fraction(h)}) is not None
        return True  # only too large to work out
