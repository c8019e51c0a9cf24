"""The table of `cross-validate`: each candidate's error on each fold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exercises.families.shared.draw import Draw, require
from exercises.solver import mean

STRENGTHS = [[0, 1, 2, 4, 8], [0, 2, 5, 10, 20], [0, 1, 3, 10, 30]]


@dataclass(frozen=True)
class Search:
    """Candidates stand in order of their setting. The errors mislead: the best is not best on any other measure."""

    symbol: str
    settings: Sequence[int]
    folds: Sequence[Sequence[Fraction]]
    training: Sequence[Fraction]
    test: Sequence[Fraction]

    @property
    def means(self) -> list[Fraction]:
        return [mean(row) for row in self.folds]

    def name(self, candidate: int) -> str:
        return f"${self.symbol} = {self.settings[candidate]}$"

    def table(self, more: Mapping[str, Sequence[Fraction]] = {}, erased: tuple[int, int] | None = None) -> str:
        heads = [f"${self.symbol}$", *(f"Fold {fold + 1}" for fold in range(len(self.folds[0]))), *more]
        rows = [heads, ["-"] * len(heads)]
        for place, (setting, errors) in enumerate(zip(self.settings, self.folds, strict=True)):
            values = [*errors, *(column[place] for column in more.values())]
            cells = ["$v$" if (place, fold) == erased else f"{float(value):.1f}" for fold, value in enumerate(values)]
            rows.append([str(setting), *cells])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def lowest(values: Sequence[Fraction]) -> int:
    return values.index(min(values))


def search(draw: Draw, is_degree: bool, k: int) -> Search:
    """In tenths, and from the most flexible candidate to the least."""
    best, base = draw.settle("best", [1, 2, 3, 4]), draw.pick(range(60, 180))
    lucky, favoured = draw.distinct([place for place in range(1, 5) if place != best], 2)
    levels = [base + 5 * abs(place - best) + draw.pick(range(4)) for place in range(5)]
    folds = [[level + miss for miss in draw.several(range(-5, 6), k)] for level in levels]
    fold = draw.pick(range(k))
    drop = folds[lucky][fold] - min(map(min, folds)) + draw.pick(range(2, 7))
    folds[lucky][fold] -= drop
    folds[lucky][fold - 1] += drop
    totals = sorted(map(sum, folds))
    require(sum(folds[best]) == totals[0] and totals[0] + 2 < totals[1] < totals[2] - 2)
    training = [base - 40 + 6 * place + draw.pick(range(5)) for place in range(5)]
    test = [base + draw.pick(range(-3, 2) if place == favoured else range(3, 16)) for place in range(5)]

    def in_order(values: Sequence[int]) -> list[Fraction]:
        return [Fraction(value, 10) for value in (values[::-1] if is_degree else values)]

    rows = list(zip(*map(in_order, zip(*folds, strict=True)), strict=True))
    symbol, settings = ("d", range(1, 6)) if is_degree else (r"\lambda", draw.pick(STRENGTHS))
    return Search(symbol, settings, rows, in_order(training), in_order(test))
