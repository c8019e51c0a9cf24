"""What the families about centres and spreads share: the best constant and the least risk under each loss."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

from exercises.families.shared.constants import CENTRE
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.losses import OTHER, risk_formula
from exercises.families.shared.mistakes import averaging, common, other_loss, partial_intervals, root_taken
from exercises.families.shared.parts import NumberMistake, TextMistake, interval, set_of
from exercises.families.shared.writing import Number, caption, listing, quotient, tex
from exercises.figures import Figure, dot_plot
from exercises.questions.model import Part
from exercises.solver import Problem, mean, median, middle_pair, midrange, modes

TWO_LOSSES = r"A reading $y_i$ has the squared loss $(y_i - h)^2$ and the absolute loss $\lvert y_i - h \rvert$."
ZERO_ONE = "The 0–1 loss of a reading is 0 if it equals $h$, and 1 if it does not."

BEST: dict[str, Callable[[Sequence[int]], Fraction]] = {
    "squared": mean,
    "absolute": median,
    "zero-one": lambda y: modes(y)[0],
    "max": midrange,
}


def with_whole_mean(draw: Draw, n: int, values: Sequence[int]) -> list[int]:
    """Different readings, unsorted."""
    y = draw.distinct(values, n - 1)
    lasts = [last for last in values if (sum(y) + last) % n == 0 and last not in y]
    require(lasts)
    return draw.unsorted([*y, draw.pick(lasts)])


def risk(loss: str, y: Sequence[int], h: Number) -> Fraction:
    return Problem("constant", loss, y).risk(h)


def least(loss: str, y: Sequence[int]) -> Fraction:
    return risk(loss, y, BEST[loss](y))


def least_mistakes(loss: str, y: Sequence[int]) -> list[NumberMistake]:
    """For the least average squared or absolute loss."""
    lowest, other = least(loss, y), OTHER[loss]
    known = [
        *averaging(lowest, len(y)),
        other_loss(least(other, y), other, loss),
        common("minimiser-for-minimum", BEST[loss](y)),
    ]
    if (elsewhere := risk(loss, y, BEST[other](y))) != lowest:
        known.append(common("other-constant", elsewhere, loss, other))
    return [*known, root_taken(lowest)] if loss == "squared" else known


def parabola(centre: Number, height: Number) -> str:
    """The average squared loss of a list with this mean and variance."""
    return f"(h - {tex(centre)})^2 + {tex(height)}"


def risk_rule(loss: str, y: Sequence[int], after: str) -> str:
    """The average loss at the constant that the student gave in the part `after`."""
    return risk_formula(loss, y, [f"<{after}>"] * len(y))


def all_medians(id: str, prompt: str, y: Sequence[int], *also: TextMistake) -> Part:
    """The whole set of best constants under absolute loss."""
    low, high = middle_pair(sorted(y))
    require(not low <= mean(y) <= high)
    unsorted = interval(*sorted(middle_pair(y)))
    known = [*also, common("losses-swapped", str(mean(y))), common("unsorted-middle", unsorted)]
    if low < high:
        known += partial_intervals(low, high)
    return set_of(id, f"{prompt} Give them all, as one number or an interval.", "", interval(low, high), known)


def medians_working(y: Sequence[int]) -> str:
    low, high = middle_pair(sorted(y))
    best = f"every constant from {low} to {high}, the middle two" if low < high else f"the middle value, {low}"
    return f"In order the readings are {listing(sorted(y))}. Absolute loss is least at {best}."


def least_working(loss: str, y: Sequence[int]) -> str:
    h = BEST[loss](y)
    losses = Problem("constant", loss, y).losses(h)
    return (
        f"At the {CENTRE[loss]}, ${tex(h)}$, the {loss} losses are {listing(losses)}. "
        f"Their average is ${quotient(sum(losses), len(y))}$."
    )


def marked(figure: Figure, places: Mapping[str, Number]) -> Figure:
    labels = {caption(name, place): float(place) for name, place in places.items()}
    return {
        **figure,
        "marks": [{"label": label, "x": place} for label, place in labels.items()],
        "description": f"{figure['description']} Lines mark: {', '.join(labels)}.",
    }


def centres_figure(y: Sequence[int], label: str, losses: Iterable[str] = OTHER) -> Figure:
    return marked(dot_plot(y, label), {CENTRE[loss]: BEST[loss](y) for loss in losses})


def on_one_scale(*figures: Figure) -> list[Figure]:
    places = [point[0] for figure in figures for point in figure["points"]]
    return [{**figure, "covers": [[min(places), 0], [max(places), 0]]} for figure in figures]


def two_lists(y: Sequence[int], z: Sequence[int], label: str) -> list[Figure]:
    return on_one_scale(dot_plot(y, f"list $y$: {label}"), dot_plot(z, f"list $z$: {label}"))
