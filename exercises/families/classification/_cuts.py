"""The tasks of `logistic-predict` that judge a cut, or work back from probabilities."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import log

from exercises.families.classification._scores import logarithm
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.options import multi
from exercises.families.shared.parts import NumberMistake, number, set_of
from exercises.families.shared.tasks import Task
from exercises.families.shared.writing import Irrational, Number, equals, listing, quotient, tex

Data = dict[str, tuple[str, Sequence[Number]]]

SCORES = [Fraction(tenths, 10) for tenths in (-20, -5, 1, 10, 15, 30)]  # each way of misplacing a cut passes others
CHANCES = [Fraction(hundredths, 100) for hundredths in (10, 20, 25, 40, 60, 75, 80, 90)]
CERTAIN = {
    "Recall does not rise.": "No example is newly called class 1.",
    "The number of false positives does not rise.": "No example is newly called class 1.",
    "The number of false negatives does not fall.": "Whatever was missed is still missed.",
    "The average logistic loss stays the same.": "It depends on the probabilities, and not on the cut.",
}
UNCERTAIN = {
    "Precision does not fall.": "The examples that are dropped may all be of class 1.",
    "Precision does not rise.": "The examples that are dropped may all be of class 0.",
    "Accuracy does not fall.": "The examples that are dropped may all be of class 1.",
    "Recall falls.": "The examples that are dropped may all be of class 0.",
}


def precision_and_recall(draw: Draw, cut: Fraction) -> tuple[list[Task], Data]:
    ones = [draw.pick(range(low, low + 9)) for low in (2, 5, 8, 10, 10, 8)]
    zeros = [draw.pick(range(low, low + 9)) for low in (25, 14, 8, 3, 1, 1)]
    level = log(cut / (1 - cut))

    def counts(least: float | Number) -> tuple[int, int]:
        """The true positives, and all that are called class 1."""
        first = sum(score < least for score in SCORES)
        return sum(ones[first:]), sum(ones[first:] + zeros[first:])

    (hits, called), total = counts(level), sum(ones)
    precision, recall = Fraction(hits, called), Fraction(hits, total)
    accuracy = Fraction(hits + sum(zeros) - (called - hits), total + sum(zeros))
    misplaced = [
        ("cut-at-half", counts(0), "That is for a cut at a score of 0, where the probability is one half."),
        ("cut-on-score", counts(cut), "You compared the scores with the cut. It is a cut on the probability."),
    ]
    swapped = "Precision divides by the examples that are called class 1, and recall by those that really are."
    overall = ("accuracy-given", accuracy, "That is the accuracy, which counts the right calls of class 0 too.")
    known = [(id, Fraction(right, every), why) for id, (right, every), why in misplaced]
    first = number(
        "precision", "What is the precision?", "", precision, [("rates-swapped", recall, swapped), overall, *known]
    )
    known = [(id, Fraction(right, total), why) for id, (right, _), why in misplaced]
    second = number("recall", "What is the recall?", "", recall, [("rates-swapped", precision, swapped), *known])
    steps = (
        f"**Precision.** The cut is at a score of about ${level:.2f}$. Above it are {called} examples, of which "
        f"{hits} are class 1: ${quotient(hits, called)}$.",
        f"**Recall.** Class 1 has {total} examples in all: ${quotient(hits, total)}$.",
    )
    data: Data = {"z": ("score", SCORES), "a": ("examples of class 1", ones), "b": ("examples of class 0", zeros)}
    return [(first, steps[0], {}), (second, steps[1], {})], data


def two_chances(draw: Draw) -> list[Task]:
    (p, q), start, gap = draw.distinct(CHANCES, 2), draw.pick(range(1, 7)), draw.pick(range(2, 7))
    end, further = start + gap, draw.pick([step for step in range(1, 5) if step != gap])
    before, after = p / (1 - p), q / (1 - q)
    ratio = after / before
    odds = float(after) * float(ratio) ** (further / gap)
    third = Irrational(f"1/(1 + {1 / after} * ({ratio})^(-{further}/{gap}))", odds / (1 + odds))
    linear, slope = "It is the logarithm of the odds that is linear in $x$, and not $p$.", logarithm(ratio, gap)
    known: list[NumberMistake] = [
        ("probability-linear", (q - p) / gap, linear),
        ("odds-linear", (after - before) / gap, "The odds are multiplied at each step. Their logarithm is linear."),
        ("probability-for-odds", logarithm(q / p, gap), "Take the ratio of the odds, and not of the probabilities."),
        ("run-forgotten", logarithm(ratio), f"That is how far the score moves over {gap} units of $x$."),
    ]
    prompt = f"The model gives $p = {tex(p)}$ at $x = {start}$, and $p = {tex(q)}$ at $x = {end}$. What is $w_1$?"
    weight = number("weight", prompt, "w_1", slope, known)
    chance = number(
        "chance",
        f"What probability of class 1 does it give at $x = {end + further}$?",
        "p",
        third,
        [
            ("probability-linear", q + (q - p) * further / gap, linear),
            ("other-class-chance", Irrational(f"1 - {third}", 1 - third.near), "That is the probability of class 0."),
        ],
        follows=[f"1/(1 + {1 / after} * exp(-{further} <weight>))"],
    )
    given = {"start": start, "end": end, "before": p, "after": q, "asked": end + further}
    return [
        (
            weight,
            rf"**The weight.** The odds go from ${before}$ to ${after}$, so the score changes by $\ln({ratio})$ over "
            rf"{gap} units. So $w_1 = \ln({ratio})/{gap} {equals(slope)}$.",
            given,
        ),
        (
            chance,
            "**Further on,** the score is "
            rf"$\ln({after}) + {further if further > 1 else ''}w_1 \approx {log(odds):.3f}$, so $p {equals(third)}$.",
            {},
        ),
    ]


def cuts_for(draw: Draw) -> tuple[Task, Data]:
    p = sorted((Fraction(each, 100) for each in draw.distinct(range(6, 96, 3), 8)), reverse=True)
    y = [draw.pick([1, 1, 0]), *draw.shuffled([1, 1, 1, 0]), *draw.shuffled([1, 0]), 0]
    recall, precision = (Fraction(draw.pick(tenths), 10) for tenths in ([4, 5, 6, 7], [6, 7]))
    hits = list(accumulate(y))
    enough = [j for j in range(8) if hits[j] >= recall * hits[-1]]
    good = [j for j in enough if hits[j] >= precision * (j + 1)]
    require(good and good == list(range(good[0], good[-1] + 1)) and good[0] == enough[0] and good[-1] < 7)
    low, high = p[good[-1] + 1], p[good[0]]
    on_cut = "An example whose probability equals the cut is called class 1. Check each end."
    one_target = "All those cuts have enough recall, but some have too little precision."
    known = [
        *(("example-on-cut", f"{left}{low}, {high}{right}", on_cut) for left, right in ("[]", "()", "[)")),
        *(("one-target-only", f"{left}0, {high}]", one_target) for left in "(["),
    ]
    prompt = (
        f"On the examples in the table, which cuts $t$ give a recall of at least ${tex(recall)}$ and a precision of at "
        f"least ${tex(precision)}$? Give them all."
    )
    solution = (
        f"**The cuts.** From the highest probability down, the classes are {listing(y)}. Enough recall needs at least "
        f"the first {good[0] + 1} to be called class 1. Precision then holds up to the first {good[-1] + 1}, and no "
        rf"further. So ${tex(low)} < t \le {tex(high)}$."
    )
    chances, classes = zip(*draw.shuffled(list(zip(p, y, strict=True))), strict=True)
    task = (
        set_of("cuts", prompt, "", f"({low}, {high}]", known, "t"),
        solution,
        {"recall": recall, "precision": precision},
    )
    return task, {"p": ("probability", chances), "y": ("class", classes)}


def claims(draw: Draw) -> Task:
    shown = draw.distinct([*CERTAIN, *UNCERTAIN], 5)
    known = [
        ("cut-fact-missed", claim, "You left out one that always holds. A higher cut only ever drops examples.")
        if claim in CERTAIN
        else ("cut-fact-assumed", claim, "One that you ticked can fail. The dropped examples may be of either class.")
        for claim in shown
    ]
    prompt = (
        "A cut is raised, and some examples are still called class 1. Which of these hold on every set of examples?"
    )
    reasons = (f"- {c} {f'Always. {CERTAIN[c]}' if c in CERTAIN else f'Not always. {UNCERTAIN[c]}'}" for c in shown)
    return (
        multi("raised", prompt, shown, CERTAIN.keys() & shown, known),
        "**A higher cut.**\n\n" + "\n".join(reasons),
        {},
    )
