from fractions import Fraction
from itertools import combinations, product

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.losses import OTHER
from exercises.families.shared.mistakes import common, suspected
from exercises.families.shared.options import LETTERS, choice
from exercises.families.shared.stories import AMOUNTS
from exercises.families.shared.writing import equals
from exercises.figures import curve, scatter
from exercises.solver import Problem, minimise

TITLE = "Choose a loss"
SUMMARY = "Pick the loss that suits a situation, and tell from a fit which model and loss produced it."
LEVELS = (
    "One situation, and a fit by a constant or a line through the origin.",
    "Two situations, and a fit that may have an intercept.",
    "Three situations and two fits.",
)

Fit = tuple[str, str]  # a model and a loss
Ends = tuple[Fraction, Fraction]  # a fit's predictions at 0 and at RIGHT

RIGHT = 7
LOSSES = {
    "squared": ("Squared loss", "lets each miss pull in proportion to its size, and so gives the mean"),
    "absolute": ("Absolute loss", "lets each miss pull equally hard, and so gives the median"),
    "shortfall": ("A loss that charges more for predicting too little", "pushes the prediction up"),
    "excess": ("A loss that charges more for predicting too much", "pushes the prediction down"),
    "zero-one": ("0–1 loss", "charges a near miss as much as a far one"),
    "largest": ("The largest miss", "looks at the worst reading and at no other"),
}
SITUATIONS = {
    "squared": [
        "A balance has small, bell-shaped errors and no wild values. You want the most precise estimate of a mass.",
        "A town predicts the water used by a household. The prediction times the number of homes must match the total.",
    ],
    "absolute": [
        "A range finder is noisy, and now and then wildly wrong in either direction. Such values should barely matter.",
        "A few prices in a list have a misplaced decimal point. You want a price with half of the list on each side.",
    ],
    "shortfall": [
        "A clinic predicts the doses that it needs. A missing dose costs €40, and a spare one costs €2.",
        "A traveller predicts how long the ride to the airport takes. Arriving late is far worse than arriving early.",
    ],
    "excess": [
        "A stall predicts its sales of fish. An unsold fish loses €9, and a missed sale loses €1.",
        "A drone predicts how long its battery will last. Running out in the air is far worse than landing early.",
    ],
    "zero-one": [
        "A game pays a prize for naming the exact number of goals. Being one out pays no more than being five out.",
        "A shop sends one size of spare part to each customer. Any size but the right one is equally useless.",
    ],
    "largest": [
        "A label has one length for a box of rods, with a limit on the error of every rod. The limit should be small.",
        "A fire station is placed along a road. Only the drive to the farthest house matters.",
    ],
}
MODELS = {"constant": "A constant", "origin": "A line through the origin", "line": "A line with an intercept"}
SIGNS = {
    "constant": "It is level, so it is a constant.",
    "origin": "It starts from the origin.",
    "line": "It slopes and misses the origin, so it has an intercept.",
}
EVIDENCE = {
    "squared": "It passes through no reading and gives way to the far one, which points to squared loss.",
    "absolute": "It passes through a reading and does not give way to the far one, which points to absolute loss.",
}
GIVES_WAY = "Squared loss would give way to the far reading. Does this fit?"
PASSES_THROUGH = "Under absolute loss that model would pass through a reading. Does this fit?"
OTHER_MODEL = "Look again at whether the fit is level, and at its height where the input is 0."


def make(draw: Draw) -> Content:
    story = draw.settle("story", AMOUNTS)
    x = draw.unsorted(draw.distinct(range(1, RIGHT), 5))
    start, slope = draw.pick(range(4, 9)), draw.pick([1, 2])
    y = [start + slope * value + draw.pick([-1, 0, 1]) for value in x]
    y[x.index(draw.pick(sorted(x)[2:4]))] += draw.pick(range(12, 19))
    fits = best_fits(x, y, list(MODELS)[: draw.by_level(2, 3, 3)])
    shown = dict(zip("AB", draw.distinct(list(fits), draw.by_level(1, 1, 2)), strict=False))
    situations = {loss: draw.pick(SITUATIONS[loss]) for loss in draw.distinct(list(LOSSES), draw.level)}

    figure = scatter(x, y, story.x, story.y)
    for name, fit in shown.items():
        left, right = fits[fit]
        figure.setdefault("curves", []).append(curve(f"fit {name}", [(0, left), (RIGHT, right)]))
        heights = [equals(end).replace("= ", "").replace(r"\approx", "about") for end in (left, right)]
        figure["description"] += (
            f" Fit {name} is straight, with a height of {heights[0]} at 0 and {heights[1]} at {RIGHT}."
        )
    reasons = [f"{LOSSES[loss][0]} {LOSSES[loss][1]}. That is what is wanted here." for loss in situations]
    reasons = [f"{SIGNS[model]} {EVIDENCE[loss]}" for model, loss in shown.values()] + reasons
    return content(
        text=[
            f"{story.setting} One reading is far from the rest. Each fit in the figure is the best one on all five "
            "readings, for some model under some loss.",
            "The parts that describe a new situation do not use these readings.",
        ],
        data=story.columns(x, y),
        figures=[figure],
        parts=[
            *(behind(name, fit, list(fits)) for name, fit in shown.items()),
            *(suited(place, loss, text) for place, (loss, text) in enumerate(situations.items(), start=1)),
        ],
        hints=[
            "For a fit, see whether it is level or starts from the origin. Then see how it treats the far reading.",
            "Under absolute loss some best fit passes through a reading. Squared loss gives way to a far reading.",
            "For a situation, ask whether the size of a miss matters, whether its direction does, and whether a few "
            "huge misses should count a lot or a little.",
        ],
        solution=[f"**({LETTERS[place]})** {reason}" for place, reason in enumerate(reasons)],
    )


def best_fits(x: list[int], y: list[int], models: list[str]) -> dict[Fit, Ends]:
    """Each is the only best one, and can be told from the others by eye."""
    fits = {}
    for model, loss in product(models, OTHER):
        problem = Problem(model, loss, y, x)
        best, *others = minimise(problem).best
        require(not others and (loss == "absolute" or min(map(abs, problem.residuals(*best))) > 0.7))
        left, right = Problem(model, loss, [0, 0], [0, RIGHT]).predictions(*best)
        require(model != "line" or (left >= 2 and right - left >= 4))
        fits[model, loss] = left, right
    require(all(max(abs(a - b) for a, b in zip(*pair, strict=True)) >= 2 for pair in combinations(fits.values(), 2)))
    return fits


def behind(name: str, fit: Fit, offered: list[Fit]) -> Part:
    options = {(model, loss): f"{MODELS[model]}, under {loss} loss" for model, loss in offered}
    model, loss = fit
    swapped = options[model, OTHER[loss]]
    known = [("squared-as-robust", swapped, GIVES_WAY)]
    if loss == "squared":
        known = [suspected("losses-swapped", swapped, PASSES_THROUGH)]
    known += [("other-model", option, OTHER_MODEL) for (other, _), option in options.items() if other != model]
    prompt = f"Which model and loss produced fit {name}?"
    return choice(f"fit-{name.lower()}", prompt, list(options.values()), options[fit], known)


def suited(place: int, loss: str, situation: str) -> Part:
    def mistake(other: str, name: str, effect: str) -> tuple[str, str, str]:
        hint = f"Your choice {effect}. Is that what this situation calls for?"
        if (loss, other) == ("absolute", "squared"):
            return "squared-as-robust", name, hint
        if {loss, other} == {"shortfall", "excess"}:
            return common("costs-swapped", name, hint=hint)
        return common("other-loss", name, "wrong", "kind of", hint=hint)

    known = [mistake(other, *described) for other, described in LOSSES.items() if other != loss]
    options = [name for name, _ in LOSSES.values()]
    return choice(f"situation-{place}", f"{situation} Which loss suits this best?", options, LOSSES[loss][0], known)
