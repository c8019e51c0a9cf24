"""The working behind an answer, as plain data."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Step(NamedTuple):
    """A sentence, and the maths that it leads to. `formula` is in the checker's notation, and `name` is its label."""

    words: str
    name: str = ""
    formula: str = ""


@dataclass(frozen=True)
class Derivation:
    """The steps to a general minimiser. If it has no closed form, the last step says why."""

    steps: tuple[Step, ...]
    closed_form: dict[str, str] = field(default_factory=dict)
    provided: str = ""  # what the closed form must satisfy to lie in the domain, where the data decide that
