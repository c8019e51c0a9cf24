from collections.abc import Callable, Mapping
from fractions import Fraction

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.losses import OTHER, SUBSCRIPT
from exercises.families.shared.mistakes import averaging, common, other_loss
from exercises.families.shared.options import order
from exercises.families.shared.parts import NumberMistake, number
from exercises.families.shared.writing import equals, grid, listing, paragraphs, root, tex
from exercises.solver import mean

TITLE = "One big miss or many small"
SUMMARY = "Rank lists of residuals under squared and under absolute loss, and see the two losses disagree."
LEVELS = (
    "Rank three lists of four residuals.",
    "Rank three lists of five, and give both average losses of one.",
    "Rank four lists of five, and find the single miss that costs as much as a whole list.",
)
OPTIONS = {"readings": readings_option(4, 6)}

NAMES = ["Imani", "Kofi", "Lena", "Noor", "Omar", "Priya"]  # no initial is the letter of an option
STORIES = [
    ("the noon temperature", "°C"),
    ("how late a ferry would be", "minutes"),
    ("how many loaves a bakery would sell", "loaves"),
    ("the level of a river", "cm"),
]
# The ways in which a list might be scored, the wrong ones too. The lowest score ranks first.
SCORES: dict[str, Callable[[list[int]], int]] = {
    "squared": lambda misses: sum(e * e for e in misses),
    "absolute": lambda misses: sum(map(abs, misses)),
    "signs-cancel": lambda misses: abs(sum(misses)),
    "exact-hits-counted": lambda misses: -misses.count(0),
}
WRONG_SCORES = {
    "signs-cancel": "You added the residuals with their signs, so misses cancelled. Turn each into a loss first.",
    "exact-hits-counted": "You ranked by the number of exact hits. This loss also asks how large the other misses are.",
}


def make(draw: Draw) -> Content:
    (quantity, unit), n = draw.settle("story", STORIES), draw.readings(draw.by_level(4, 5, 5))
    spiky = [draw.pick([-9, -8, -7, -6, 6, 7, 8, 9]), *[0] * (n - 1)]
    steady = draw.several([-3, -2, -2, 2, 2, 3], n)
    mixed = [
        [0] * hits + draw.several([-5, -3, -2, -1, 1, 2, 3, 5], n - hits) for hits in draw.by_level([1], [1], [1, 2])
    ]
    lists = [spiky, steady, *mixed]
    ranks = {way: ranking(lists, score) for way, score in SCORES.items()}
    require(len(set(ranks.values())) == len(ranks))
    # The spiky list, which is the first, must lose ground when its miss is squared.
    require(ranks["squared"].index(0) > ranks["absolute"].index(0))
    names = draw.distinct(NAMES, len(lists))
    residuals = dict(sorted(zip(names, map(draw.shuffled, lists), strict=True)))
    ranked = {way: [names[place] for place in places] for way, places in ranks.items()}
    chosen = draw.pick(names[1:])
    total = SCORES["squared"](residuals[chosen])

    parts = [rank(draw, loss, ranked) for loss in OTHER]
    steps = [worked_ranking(loss, residuals, ranked[loss]) for loss in OTHER]
    if draw.level > 1:
        parts += [average_loss(loss, chosen, residuals[chosen]) for loss in OTHER]
    if draw.level == 3:
        parts.append(single_miss(chosen, residuals[chosen]))
        steps.append(
            f"**A single miss** ties with {chosen} if its square is the whole total, {total}. So its size is "
            rf"$\sqrt{{{total}}} {equals(root(total))}$."
        )
    return content(
        text=[
            f"Some friends each predicted {quantity} on the same {n} days. A residual is the true value minus the "
            "prediction. Its squared loss is its square, and its absolute loss is its size.",
            grid(["Friend", f"Residuals ({unit})"], ((name, listing(misses)) for name, misses in residuals.items())),
        ],
        given={name: ", ".join(map(str, misses)) for name, misses in residuals.items()},
        parts=parts,
        hints=[
            "A miss below is as bad as a miss above, so turn each residual into a loss before you add.",
            f"Add up each friend's losses. Every total is divided by {n}, so the totals rank as the averages do.",
        ],
        solution=[
            *steps,
            "Squaring makes one big miss cost more than several small ones that add up to it. That works against "
            f"{names[0]}, who is exactly right on every day but one.",
        ],
    )


def ranking(lists: list[list[int]], score: Callable[[list[int]], int]) -> tuple[int, ...]:
    scores = [score(misses) for misses in lists]
    require(len(set(scores)) == len(scores))
    return tuple(map(scores.index, sorted(scores)))


def rank(draw: Draw, loss: str, ranked: Mapping[str, list[str]]) -> Part:
    known = [(way, ranked[way], feedback) for way, feedback in WRONG_SCORES.items()]
    known.append(common("other-loss", ranked[OTHER[loss]], "ranking under", OTHER[loss]))
    prompt = f"Rank the friends by their average {loss} loss, with the lowest first."
    return order(draw, f"rank-{loss}", prompt, ranked[loss], known)


def average_loss(loss: str, name: str, misses: list[int]) -> Part:
    risk, other = (Fraction(SCORES[each](misses), len(misses)) for each in (loss, OTHER[loss]))
    known: list[NumberMistake] = [
        common("mean-residual", mean(misses)),
        other_loss(other, OTHER[loss], loss),
        *averaging(risk, len(misses)),
    ]
    return number(loss, f"What is {name}'s average {loss} loss?", f"R_{SUBSCRIPT[loss]}", risk, known)


def single_miss(name: str, misses: list[int]) -> Part:
    n, total = len(misses), SCORES["squared"](misses)
    return number(
        "single-miss",
        f"A newcomer is exactly right on all but one of the {n} days, and ties with {name} under squared loss. How "
        "large is the one miss?",
        r"\lvert e \rvert",
        root(total),
        [
            ("root-not-taken", total, "That is the squared loss of the miss. This part asks for the miss itself."),
            ("hits-left-out", root(Fraction(total, n)), f"The newcomer's loss is averaged over all {n} days too."),
            common("other-loss", SCORES["absolute"](misses), "miss that would tie under"),
        ],
        follows=[f"sqrt({n} <squared>)"],
    )


def worked_ranking(loss: str, residuals: Mapping[str, list[int]], ranked: list[str]) -> str:
    def line(name: str) -> str:
        losses = [SCORES[loss]([e]) for e in residuals[name]]
        return f"1. {name}: $({' + '.join(map(tex, losses))})/{len(losses)} {equals(mean(losses))}$."

    return paragraphs(f"**Under {loss} loss**, from the lowest:", "\n".join(map(line, ranked)))
