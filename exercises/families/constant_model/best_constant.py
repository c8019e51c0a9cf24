from collections.abc import Sequence
from fractions import Fraction

from exercises.families.shared.constants import CENTRE, MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.losses import FIRST_LOSS, OTHER, SUBSCRIPT, risk_formula, risk_name, working
from exercises.families.shared.mistakes import averaging, common, other_loss, root_taken
from exercises.families.shared.parts import NumberMistake, any_between, number
from exercises.families.shared.stories import READINGS, ConstantStory
from exercises.families.shared.writing import Number, caption, listing, plain, quotient, tex
from exercises.figures import dot_plot
from exercises.solver import Problem, mean, median, middle_pair, midrange, minimise

TITLE = "Best constant"
SUMMARY = "Find the best single prediction under squared and under absolute loss, and try each under the other loss."
LEVELS = (
    "Five readings: each best constant and its own loss.",
    "Five or six readings, and each constant under the other loss too.",
    "Seven or eight readings.",
)
OPTIONS = {"loss": FIRST_LOSS, "readings": readings_option(5, 8)}

BEST = {loss: f"h_{subscript}^*" for loss, subscript in SUBSCRIPT.items()}


def make(draw: Draw) -> Content:
    story = draw.settle("story", READINGS)
    draw.option("loss")  # settled before the readings are drawn
    n = draw.readings(*draw.by_level([5], [5, 6], [7, 8]))
    least = draw.pick(range(1, 13))
    usual = draw.several(range(least, least + 8), n - 1)
    outlier = draw.pick([far for far in range(max(usual) + 8, max(usual) + 20) if (sum(usual) + far) % n == 0])
    y = draw.unsorted([*usual, outlier])
    require(median(y).denominator == 1 and mean(y) > sorted(y)[n // 2])
    return ask(draw, story, y)


def ask(draw: Draw, story: ConstantStory, y: Sequence[Number]) -> Content:
    loss, n, centres = draw.option("loss"), len(y), {"squared": mean(y), "absolute": median(y)}
    require(min(y) < max(y))
    problems = {name: Problem("constant", name, y) for name in OTHER}
    other = OTHER[loss]

    parts = [
        best_constant("constant", problems[loss], loss, y, centres),
        risk_at("risk", problems, loss, loss, centres, "constant"),
        best_constant("other-constant", problems[other], other, y, centres),
        risk_at("other-risk", problems, other, other, centres, "other-constant"),
    ]
    if draw.level > 1:
        parts += [
            risk_at("risk-swapped", problems, loss, other, centres, "other-constant"),
            risk_at("other-risk-swapped", problems, other, loss, centres, "constant"),
        ]
    marked = dot_plot(y, story.y)
    marked["marks"] = [{"label": caption(CENTRE[name], h), "x": float(h)} for name, h in centres.items()]
    marked["description"] += f" Two lines mark the {' and the '.join(mark['label'] for mark in marked['marks'])}."
    return content(
        text=f"{story.setting} {MODEL} A reading $y_i$ then has the "
        r"squared loss $(y_i - h)^2$ and the absolute loss $\lvert y_i - h \rvert$.",
        data={"y": (story.y, y)},
        given={"loss": loss},
        figures=[dot_plot(y, story.y)],
        parts=parts,
        hints=[
            "Under squared loss the best constant balances the distances on its two sides. Under absolute loss it "
            "balances the numbers of readings on its two sides.",
            "So one is the mean, and the other is the middle of the sorted readings.",
            "For an average loss, subtract the constant from each reading, turn each miss into a loss, and average.",
        ],
        solution=[
            f"**Squared loss** is lowest at the mean, ${BEST['squared']} = {quotient(sum(y), n)}$. "
            "Subtracting it from each reading gives the residuals $e_i$.",
            working(problems, centres["squared"], {"y_i": y}),
            f"**Absolute loss** is lowest in the middle of the sorted readings, {listing(sorted(y))}. "
            + middle(y, centres["absolute"]),
            working(problems, centres["absolute"], {"y_i": y}),
            f"Each constant wins under its own loss. {pull(y, centres['squared'] >= centres['absolute'])}",
        ],
        solution_figures=[marked],
    )


def best_constant(id: str, problem: Problem, loss: str, y: Sequence[Number], centres: dict[str, Fraction]) -> Part:
    lowest, other = minimise(problem), OTHER[loss]
    known: list[NumberMistake] = [
        common("losses-swapped", centres[other], f"the {CENTRE[other]}", other),
        common("midrange", midrange(y)),
        common("minimum-for-minimiser", lowest.risk),
    ]
    prompt = f"Which constant makes the average {loss} loss smallest?"
    (low,), (high,) = lowest.best[0], lowest.best[-1]
    if loss == "squared":
        known += averaging(mean(y), len(y), "the total of the readings", "A mean")
        return number(id, prompt, BEST[loss], low, known)
    as_listed = mean(middle_pair(y))
    known.append(common("unsorted-middle", as_listed))
    return any_between(id, f"{prompt} If several do, give any one.", BEST[loss], low, high, known)


def risk_at(
    id: str, problems: dict[str, Problem], loss: str, fitted_by: str, centres: dict[str, Fraction], after: str
) -> Part:
    """The average of one loss, at the constant that is best under the same loss or the other: the part `after`."""
    h, problem = centres[fitted_by], problems[loss]
    risk = problem.risk(h)
    known: list[NumberMistake] = [
        *averaging(risk, len(problem.y)),
        other_loss(problems[OTHER[loss]].risk(h), OTHER[loss], loss),
        common("minimiser-for-minimum", h),
        common("other-constant", problem.risk(centres[OTHER[fitted_by]]), loss, OTHER[fitted_by]),
    ]
    if loss == "squared":
        known.append(root_taken(risk))
    rules = [risk_formula(loss, problem.y, [f"<{after}>"] * len(problem.y))]
    prompt = f"What is the average {loss} loss at that constant?"
    if loss != fitted_by:
        prompt = f"What is the average {loss} loss at the constant that is best under {fitted_by} loss?"
    if (loss, fitted_by) == ("squared", "absolute"):
        prompt += " If several are best, use the one in the middle of them."
        # The short way: the least squared loss, plus the squared distance from the mean.
        rules.append(f"<{id.removesuffix('-swapped')}> + {(h - centres[loss]) ** 2}")
    return number(id, prompt, risk_name(loss, BEST[fitted_by]), risk, known, follows=rules)


def pull(y: Sequence[Number], is_upwards: bool) -> str:
    reading, way, further = (max(y), "up", "larger") if is_upwards else (min(y), "down", "smaller")
    return (
        f"The reading {plain(reading)} pulls the mean {way}, because its miss is squared. It could be far {further} "
        "still without moving the median."
    )


def middle(y: Sequence[Number], centre: Fraction) -> str:
    low, high = middle_pair(sorted(y))
    stretch = f"Every constant from {plain(low)} to {plain(high)} is equally good, and halfway along"
    return f"{stretch if low < high else 'That'} is the median, ${BEST['absolute']} = {tex(centre)}$."
