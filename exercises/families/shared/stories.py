"""Settings for the data, with their units."""

from collections.abc import Sequence
from dataclasses import dataclass

from exercises.families.shared.writing import Number


@dataclass(frozen=True)
class LineStory:
    """Two quantities that are roughly in proportion."""

    setting: str
    x: str
    y: str
    inputs: Sequence[int] = range(1, 7)
    direction: int = 1

    @property
    def headings(self) -> dict[str, str]:
        return {"x": self.x, "y": self.y}

    def columns(self, x: Sequence[Number], y: Sequence[Number]) -> dict[str, tuple[str, Sequence[Number]]]:
        """The readings under their headings, as a question's `data`."""
        return {"x": (self.x, x), "y": (self.y, y)}

    def allows(self, outputs: Sequence[int]) -> bool:
        """Amounts such as a length or a price are positive; changes may have either sign."""
        return min(self.inputs) < 0 or min(outputs) > 0


@dataclass(frozen=True)
class ConstantStory:
    """Repeated readings of one quantity."""

    setting: str
    y: str


AMOUNTS = [
    LineStory(
        "A technician hangs weights from a spring and measures how far it stretches.", "load (kg)", "stretch (cm)"
    ),
    LineStory("A courier notes the length of each trip and the time that it takes.", "distance (km)", "time (min)"),
    LineStory("A gardener runs a hose into a barrel and reads off how much came out.", "time (min)", "water (L)"),
    LineStory("A workshop logs how long its kiln is on and the energy that it draws.", "time (h)", "energy (kWh)"),
    LineStory("A painter records the paint used on each job and the area covered.", "paint (L)", "area (m²)"),
]
CHANGES = [
    LineStory(
        "A stall moves its price away from the usual one and records how its daily sales change.",
        "change in price (€)",
        "change in sales (items)",
        range(-4, 6),
        -1,
    ),
    LineStory(
        "An engineer calibrates a sensor that should give no signal at 0 °C.",
        "temperature (°C)",
        "signal (mV)",
        range(-4, 6),
    ),
]
READINGS = [
    ConstantStory("A commuter times her wait for the bus on several mornings.", "wait (min)"),
    ConstantStory("A help desk counts the calls that it gets on several nights.", "calls a night"),
    ConstantStory("A shop records how long several parcels take to arrive.", "delivery time (days)"),
    ConstantStory("A weather station measures the rain on several wet days.", "rainfall (mm)"),
    ConstantStory("An engineer times several requests to the same server.", "delay (ms)"),
]
