from fractions import Fraction

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import multi
from exercises.families.shared.parts import NumberMistake, Place, drag, number
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import caption, quotient, tex
from exercises.figures import dot_plot
from exercises.solver import mean, median, middle_pair, midrange

TITLE = "The balance point"
SUMMARY = "Weigh the distances on the two sides of a constant, find where they balance, and use that balance."
LEVELS = (
    "Five readings: the distances on each side, and where they balance.",
    "Also which sums are 0 there, and a new reading that moves the balance.",
    "Eight readings that balance between whole numbers, and two new readings.",
)

STEP, LARGEST = Fraction(1, 4), 24
OTHER_SIDE = {"below": "above", "above": "below"}


def make(draw: Draw) -> Content:
    story, n, tail = draw.settle("story", READINGS), draw.by_level(5, 5, 8), draw.settle("tail", [1, -1])
    bunch = draw.distinct(range(1, n + 5), n - 1)
    remainder = n // 2 if draw.level == 3 else 0
    far = draw.pick([value for value in range(LARGEST - n, LARGEST) if (sum(bunch) + value) % n == remainder])
    y = draw.unsorted([value if tail > 0 else LARGEST - value for value in (*bunch, far)])
    centre, trial = mean(y), median(y)
    require(trial.denominator == 1 and sum(value > centre for value in y) != sum(value < centre for value in y))
    distances = {
        "below": [trial - value for value in y if value < trial],
        "above": [value - trial for value in y if value > trial],
    }
    totals = {side: sum(each) for side, each in distances.items()}
    added, moved = draw.by_level(1, 1, 2), int(centre) + draw.pick([-2, -1, 2, 3])
    needed = (n + added) * moved - sum(y)
    require(needed > 0)

    parts = [*(distance(side, distances, trial) for side in distances), balance_point(y, story.y)]
    given = {"trial": str(trial)}
    working = [
        f"**The two sides.** Below {trial} the distances add up to "
        + ", and above it to ".join(
            f"${' + '.join(map(tex, each))} = {totals[side]}$" for side, each in distances.items()
        )
        + f". So {trial}, the median, balances the numbers of readings but not their distances.",
        r"**The balance point.** The distances balance where $\sum (y_i - h) = 0$, that is where $\sum y_i = n h$. "
        f"That is the mean, $h^* = {quotient(sum(y), n)}$. The far reading pulls it away from the median.",
    ]
    if draw.level > 1:
        parts += [vanishing(draw, trial), missing(y, added, moved, needed)]
        given |= {"added": str(added), "moved": str(moved)}
        working += [
            "**What is 0.** Signed misses cancel at the mean, however their sum is written. Squares and distances are "
            f"never negative, so they cannot cancel. Counts balance at the median, {trial}, and here not at the mean. "
            f"The signed misses from {trial} add up to ${totals['above']} - {totals['below']} = {sum(y) - n * trial}$.",
            rf"**What is new.** To balance at {moved}, the {n + added} readings must add up to "
            rf"${n + added} \cdot {moved} = {(n + added) * moved}$. The first {n} give {sum(y)}, which leaves {needed}."
            + (f" Each of the two is ${quotient(needed, added)}$." if added > 1 else ""),
        ]
    marked = dot_plot(y, story.y)
    marked["marks"] = [{"label": caption(name, h), "x": float(h)} for name, h in [("mean", centre), ("median", trial)]]
    marked["description"] += f" Lines mark the mean, {tex(centre)}, and the median, {trial}."
    return content(
        text=f"{story.setting} Picture the $n$ readings $y_i$ as equal weights on a weightless plank, with a "
        "support at $h$. The plank balances when the distances to the readings below $h$ add up to as much as the "
        "distances to those above it. That balance point, $h^*$, is the best constant under squared loss.",
        data={"y": (story.y, y)},
        given=given,
        parts=parts,
        hints=[
            "A distance is never negative. One far reading can outweigh several near ones.",
            "Moving the support by 1 changes the difference between the two totals by 1 for every reading.",
            "Write both totals with a letter for whatever is unknown. Set them equal, and solve for that letter.",
        ],
        solution=working,
        solution_figures=[marked],
    )


def distance(side: str, distances: dict[str, list[Fraction]], trial: Fraction) -> Part:
    own, other = distances[side], OTHER_SIDE[side]
    known: list[NumberMistake] = [
        ("counts-for-distances", len(own), "That is how many readings lie there. Add up how far away they are."),
        common("sign", -sum(own), hint="A distance is never negative, on either side."),
        ("other-side", sum(distances[other]), f"That is the total for the readings {other} the support."),
        common("mean-for-sum", mean(own)),
    ]
    prompt = f"Put the support at $h = {trial}$. Add up its distances to the readings {side} it."
    return number(side, prompt, rf"\text{{total {side}}}", sum(own), known)


def balance_point(y: list[int], label: str) -> Part:
    low, high = middle_pair(sorted(y))
    known: list[tuple[str, Place, str]] = [
        ("counts-balanced", (low, high) if low < high else low, "That balances counts. The distances must match."),
        common("midrange", midrange(y), hint="Every other reading has weight too."),
    ]
    prompt = "Move the support to the balance point."
    rule = f"{median(y)} + (<above> - <below>)/{len(y)}"
    return drag("balance", prompt, "h^*", mean(y), known, dot_plot(y, label), (0, LARGEST, STEP), follows=[rule])


def vanishing(draw: Draw, trial: Fraction) -> Part:
    def counts(h: str) -> str:
        return f"The number of readings above ${h}$, minus the number below it"

    misses = "At the balance point, the misses on one side cancel those on the other."
    zero = [
        ("signed-misses", r"$\sum (y_i - h^*)$", misses),
        ("signed-misses", r"$\sum (h^* - y_i)$", misses),
        ("split-sum", r"$n h^* - \sum y_i$", r"Split $\sum (h^* - y_i)$ into two sums, and look at the options again."),
        ("median-counts", counts(str(trial)), f"Count the readings on each side of {trial}."),
    ]
    not_zero = [
        ("distances-cancel", r"$\sum \lvert y_i - h^* \rvert$", "Distances are never negative, so they cannot cancel."),
        ("squares-cancel", r"$\sum (y_i - h^*)^2$", "The sum of squares is least at $h^*$, but squares cannot cancel."),
        ("median-for-mean", rf"$\sum (y_i - {trial})$", f"The distances do not balance at {trial}."),
    ]
    counted = ("counts-balanced", counts("h^*"), "The balance point evens out distances, not numbers of readings.")
    # At most three of these are not 0, so at least one right option is always offered.
    offered = draw.shuffled([counted, *draw.distinct(zero + not_zero, 4)])
    options = [option for _, option, _ in offered]
    key = [each[1] for each in offered if each in zero]
    return multi("vanishing", "Which of these are 0 for these readings?", options, key, offered)


def missing(y: list[int], added: int, moved: int, total: int) -> Part:
    value = Fraction(total, added)
    known: list[NumberMistake] = [
        common("old-n", value - moved, hint="Count what is new as well."),
        common("sign", 2 * moved - value, hint="That is on the wrong side of the new balance point."),
        ("mean-for-value", moved, "A reading at the support tips nothing, so it could not move the balance there."),
        common("mean-of-means", 2 * moved - mean(y), "old and new", hint=f"There are {len(y)} old readings."),
    ]
    prompt = f"One more reading is added, and the balance point moves to {moved}. What is that reading?"
    if added > 1:
        known.append(common("sum-for-mean", total, "the total of the two readings", hint="Give the value of one."))
        prompt = f"Two equal readings are added, and the balance point moves to {moved}. What is each of them?"
    rule = f"({(len(y) + added) * moved} - {len(y)} <balance>)/{added}"
    return number("missing", prompt, r"y_\text{new}", value, known, follows=[rule])
