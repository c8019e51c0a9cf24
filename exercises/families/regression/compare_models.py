from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.losses import OTHER
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice, order
from exercises.families.shared.parts import TextMistake
from exercises.families.shared.writing import grid, plain

TITLE = "Compare models"
SUMMARY = "Say which of two fits has the lower average loss without seeing the data, and rank features by correlation."
LEVELS = (
    "Two comparisons under squared loss, and the best of three features.",
    "Three comparisons, one with a fit under the other loss, and four features to rank.",
    "Four comparisons, where the model and the loss may both differ, and five features to rank.",
)

# What each model can combine. One model contains another when it has all of its ingredients.
MODELS = {
    "h": {"1"},
    "w x": {"x"},
    "w_0 + w_1 x": {"1", "x"},
    "w_0 + w_1 (2x + 3)": {"1", "x"},
    "w_0 + w_1 (5 - x)": {"1", "x"},
    "w_0 + w_1 u": {"1", "u"},
    "w_0 + w_1 x^2": {"1", "x^2"},
    "w_0 + w_1 x + w_2 x^2": {"1", "x", "x^2"},
    "w_0 + w_1 x + w_2 u": {"1", "x", "u"},
}
PAIRS = {
    "nested": [(a, b) for a, b in permutations(MODELS, 2) if MODELS[a] > MODELS[b]],
    "alike": [(a, b) for a, b in permutations(MODELS, 2) if MODELS[a] == MODELS[b]],
    "apart": [(a, b) for a, b in permutations(MODELS, 2) if MODELS[a] - MODELS[b] and MODELS[b] - MODELS[a]],
    "other-loss": [(model, model) for model in ("h", "w x", "w_0 + w_1 x")],
    "handicapped": [("w_0 + w_1 x", "h"), ("w_0 + w_1 x", "w x")],
}
LESS, MORE, EQUAL, UNKNOWN = "$R_A < R_B$, always", "$R_A > R_B$, always", "$R_A = R_B$, always", "Either can be larger"
AT_MOST, AT_LEAST = r"$R_A \le R_B$, and they may or may not tie", r"$R_A \ge R_B$, and they may or may not tie"
REASONS = {
    "nested": "One model can copy any prediction of the other, so its best is no worse. They tie if the extra term "
    "does not help.",
    "alike": "Each model can be rewritten as the other, so they offer the same lines and have the same least loss.",
    "apart": "Neither model contains the other. Data that follow either one exactly can make it the winner.",
    "other-loss": "The model is the same, and nothing in it beats the fit that minimises the very loss being measured. "
    "They tie if both losses pick the same fit.",
    "handicapped": "The larger model wins if the data follow it exactly. But it minimises the other loss, so it can "
    "also lose to the smaller one.",
}
# What is predicted, and the features with the signs of their correlations.
STORIES = {
    "the rent of a flat": {"Floor area": 1, "Storey": 1, "Distance to town": -1, "Age": -1, "Street noise": -1},
    "the price of a used car": {"Power": 1, "Seats": 1, "Mileage": -1, "Age": -1, "Past owners": -1},
    "a runner's race time": {"Age": 1, "Resting pulse": 1, "Weekly distance": -1, "Sleep": -1, "Races run": -1},
}


class Fit(NamedTuple):
    model: str
    loss: str

    def never_loses_to(self, rival: "Fit", measured: str) -> bool:
        return self.loss == measured and MODELS[self.model] >= MODELS[rival.model]

    def __str__(self) -> str:
        return rf"$\hat y = {self.model}$, fitted under {self.loss} loss"


def make(draw: Draw) -> Content:
    target = draw.settle("story", list(STORIES))
    unnested = draw.settle("unnested", ["alike", "apart"])
    kinds = ["nested", unnested, "other-loss", draw.settle("hard", ["handicapped", "nested"])][: draw.level + 1]
    compared = [comparison(draw, place, kind) for place, kind in enumerate(draw.shuffled(kinds), start=1)]
    require(len({part["prompt"] for part, _ in compared}) == len(compared))
    names = draw.distinct(list(STORIES[target]), draw.level + 2)
    sizes = draw.distinct(range(15, 90, 5), len(names))
    r = {name: Fraction(STORIES[target][name] * size, 100) for name, size in zip(names, sizes, strict=True)}
    ranked = sorted(r, key=lambda name: -abs(r[name]))
    return content(
        text=[
            f"An analyst predicts $y$, {target}. A fit chooses the parameters ($h$, or the $w$'s) with the least "
            "average loss, and every fit is made and measured on the same readings.",
            "In the comparisons, $x$ and $u$ are two features about which you know nothing. Pick the statement that "
            "describes what can happen over all possible data.",
            "For the last part, these features have been measured, each with its correlation $r$ with $y$:",
            grid(["Feature", "$r$"], ((name, plain(value)) for name, value in r.items())),
        ],
        given=r,
        parts=[*(part for part, _ in compared), features_part(draw, r, ranked)],
        hints=[
            "Can one model make every prediction that the other can, with the right parameters?",
            "A fit is only sure to be the best of its model under the loss that it was fitted with.",
            r"The best line in one feature has average squared loss $\sigma_y^2 (1 - r^2)$.",
        ],
        solution=[
            *(f"**({letter})** {reason}" for letter, (_, reason) in zip("abcd", compared, strict=False)),
            r"**The features.** A best line leaves the loss $\sigma_y^2 (1 - r^2)$, where $\sigma_y^2$ is the variance "
            f"of $y$. Only the size of $r$ counts, so from best to worst they are: {', '.join(ranked).lower()}.",
        ],
    )


def comparison(draw: Draw, place: int, kind: str) -> tuple[Part, str]:
    measured = "squared" if draw.level == 1 else draw.pick(list(OTHER))
    first, second = draw.pick(PAIRS[kind])
    first_loss = OTHER[measured] if kind in ("other-loss", "handicapped") else measured
    a, b = draw.shuffled([Fit(first, first_loss), Fit(second, measured)])
    safe = a.never_loses_to(b, measured), b.never_loses_to(a, measured)
    key = {(True, True): EQUAL, (True, False): AT_MOST, (False, True): AT_LEAST, (False, False): UNKNOWN}[safe]
    prompt = f"Fit A is {a}. Fit B is {b}. How do their average **{measured}** losses, $R_A$ and $R_B$, compare?"
    options = [LESS, AT_MOST, EQUAL, AT_LEAST, MORE, UNKNOWN]
    return choice(f"comparison-{place}", prompt, options, key, wrong_relations(key)), f"{key}. {REASONS[kind]}"


def wrong_relations(key: str) -> list[TextMistake]:
    if key == EQUAL:
        feedback = "Multiply out the bracket. Can either model draw a line that the other cannot?"
        return [("rewriting-missed", option, feedback) for option in (LESS, AT_MOST, AT_LEAST, MORE, UNKNOWN)]
    if key == UNKNOWN:
        feedback = "A fit is only sure not to lose if its model contains the other and it minimises the loss measured."
        return [("guarantee-assumed", option, feedback) for option in (LESS, AT_MOST, EQUAL, AT_LEAST, MORE)]
    strict, opposite = (LESS, AT_LEAST) if key == AT_MOST else (MORE, AT_MOST)
    return [
        ("strict-for-weak", strict, "Think of data that both fits match exactly."),
        common(
            "direction-reversed",
            opposite,
            hint="Ask which fit could have chosen the other's predictions, and why it did not.",
        ),
        ("guarantee-missed", UNKNOWN, "One fit had the other's predictions among its options. What did it minimise?"),
        ("fits-identified", EQUAL, "The two fits need not make the same predictions, so their losses can differ."),
    ]


def features_part(draw: Draw, r: dict[str, Fraction], ranked: list[str]) -> Part:
    signed = sorted(r, key=lambda name: -r[name])
    feedback = "You went by $r$ with its sign. A falling line can fit as closely as a rising one."
    weakest = "The closer $r$ is to 0, the less a line helps, and the more loss is left."
    setting = "A line with an intercept is fitted under squared loss to each feature of the table in turn."
    if draw.level == 1:
        best = draw.settle("best", [-1, -1, 1])
        require(r[ranked[0]] * best > 0 and min(r.values()) < 0)
        known = [("signed-r", signed[0], feedback)] if best < 0 else []
        known.append(("weakest-for-best", ranked[-1], weakest))
        return choice("best", f"{setting} Which has the least average loss?", list(r), ranked[0], known)
    orders = [("signed-r", signed, feedback), common("order-reversed", ranked[::-1], hint=weakest)]
    return order(draw, "ranking", f"{setting} Order them from the least average loss to the greatest.", ranked, orders)
