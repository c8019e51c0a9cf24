"""What the families about several features share: settings, readings with a known fit, and their working."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from exercises.families.shared.draw import Draw, require
from exercises.families.shared.writing import Number, bracketed, terms
from exercises.solver import matrices
from exercises.solver.matrices import Rows, Vector

RISK = r"$R(w) = \frac{1}{n} \|y - Xw\|^2$ is the average squared loss"


@dataclass(frozen=True)
class Story:
    """Two features, and the reading that they predict."""

    setting: str
    u: str
    v: str
    y: str

    def columns(self, **series: Sequence[Number]) -> dict[str, tuple[str, Sequence[Number]]]:
        """Some of `u`, `v` and `y` under their headings, as a question's `data`."""
        return {name: (getattr(self, name), values) for name, values in series.items()}

    @property
    def named(self) -> str:
        return f"{self.setting} The features are $u$, {self.u}, and $v$, {self.v}. The reading $y$ is {self.y}."


STORIES = [
    Story("A courier logs her rounds.", "distance (km)", "number of stops", "time (min)"),
    Story("A bakery logs its shifts.", "trays of bread", "trays of cakes", "energy (kWh)"),
    Story("A grower measures her seedlings.", "water (L)", "fertiliser (g)", "height (cm)"),
    Story("A print shop logs its orders.", "number of posters", "number of banners", "ink (mL)"),
    Story("A removal firm logs its jobs.", "number of rooms", "flights of stairs", "work (hours)"),
]
TRIALS = [
    Story("A baker varies her recipe.", "change in yeast (g)", "change in rising time (h)", "loaf height (cm)"),
    Story("A lab varies a reaction.", "change in temperature (°C)", "change in pressure (bar)", "yield (g)"),
]


def with_ones(*columns: Sequence[Number]) -> list[list[Number]]:
    return [[1, *row] for row in zip(*columns, strict=True)]


def side_by_side(*columns: Sequence[Number]) -> list[list[Number]]:
    return [list(row) for row in zip(*columns, strict=True)]


def plus(start: Sequence[Number], step: Sequence[Number], times: Number = 1) -> list[Number]:
    return [a + times * b for a, b in zip(start, step, strict=True)]


def moments(design: Rows, y: Sequence[Number]) -> Vector:
    """Xᵀy."""
    return matrices.apply(matrices.transpose(design), y)


def residuals_for(draw: Draw, design: Rows) -> list[Number]:
    """Small whole numbers that are orthogonal to the columns, which must be independent."""
    basis = matrices.null_space(matrices.transpose(design))
    require(len(basis) == len(design) - len(design[0]))
    residuals: list[Number] = [0] * len(design)
    for direction in basis:
        residuals = plus(residuals, direction, draw.pick([-2, -1, 1, 2]))
    require(all(-7 <= each <= 7 for each in residuals))
    return residuals


def model(features: Sequence[str], first: int = 0) -> str:
    """A prediction in LaTeX. The feature of an intercept is empty."""
    return r"\hat y = " + " + ".join(f"w_{place} {each}".strip() for place, each in enumerate(features, first))


def combination(coefficients: Iterable[Number], names: Iterable[str]) -> str:
    return terms(*zip(coefficients, names, strict=True))


def products(left: Iterable[Number], right: Iterable[Number]) -> str:
    """A dot product, written out."""
    return " + ".join(rf"{bracketed(a)} \cdot {bracketed(b)}" for a, b in zip(left, right, strict=True))


def entries_of(part: str, count: int) -> list[str]:
    """For a rule: the entries of an earlier vector."""
    return [f"<{part}[{place}]>" for place in range(1, count + 1)]


def weighted(coefficients: Iterable[Number], entries: Iterable[str]) -> str:
    """For a rule: a combination of such entries."""
    return " + ".join(f"({coefficient}) {entry}" for coefficient, entry in zip(coefficients, entries, strict=True))
