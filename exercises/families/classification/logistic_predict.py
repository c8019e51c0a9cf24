from fractions import Fraction
from math import exp, log

from exercises.families.classification._cuts import claims, cuts_for, precision_and_recall, two_chances
from exercises.families.classification._scores import CALCULATOR, SIGMOID, STORIES, sigmoid
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import multi
from exercises.families.shared.parts import NumberMistake, equation, number
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Irrational, equals, listing, terms, tex
from exercises.solver import dot

TITLE = "Logistic predictions"
SUMMARY = "Turn a score into a probability and a class, find the boundary, and judge a cut by precision and recall."
LEVELS = (
    "One feature: a probability, the odds, the boundary, and who passes a cut.",
    "Two features: the boundary for a cut other than one half, and its precision and recall.",
    "From two probabilities back to a weight, and every cut that meets two targets.",
)

CUTS = [Fraction(1, 5), Fraction(1, 4), Fraction(3, 4), Fraction(4, 5)]
AT_HALF = "A score of 0 is a probability of one half. This cut is somewhere else."
ROUNDED = "You rounded the logarithm, which moves the line a little. Type it as `ln(…)`."
HINTS = [
    r"Work out the score first. The odds $p/(1 - p)$ are $e^z$.",
    r"The probability is $t$ where the score is $\ln\frac{t}{1 - t}$, and rises with the score.",
    "Precision is a share of the examples that are called class 1. Recall is a share of those that are class 1.",
]


def make(draw: Draw) -> Content:
    story, cut = draw.settle("story", STORIES), draw.pick(CUTS)
    link = f"Its probability of class 1 is $p = {SIGMOID}$, where the score is"
    if draw.level == 3:
        cuts, data = cuts_for(draw)
        text = (
            f"{story.setting} {link} $z = w_0 + w_1 x$. The table has its probabilities for eight examples, and their "
            rf"true classes. At a cut $t$, an example is called class 1 if $p \ge t$. {CALCULATOR}"
        )
        return of_tasks(text, [*two_chances(draw), cuts, claims(draw)], HINTS, data=data)
    w = [Fraction(size * draw.pick([1, -1]), 10) for size in draw.distinct(range(3, 26), 1 + draw.level)]
    score = terms(*zip(w, ["", "x"] if draw.level == 1 else ["", "x_1", "x_2"], strict=True))
    x = draw.distinct([-3, -2, -1, 1, 2, 3, 4], draw.level)
    z = dot(w, [1, *x])
    require(0.2 < abs(z) < 2.1)
    model = f"{story.setting} {link}", f"$$z = {score}.$$"
    if draw.level == 1:
        tasks = [probability(w, x, z), odds(z), even_odds(w), passing(draw, w, cut)]
        return of_tasks([*model, CALCULATOR], tasks, HINTS[:2])
    rates, data = precision_and_recall(draw, cut)
    about = (
        rf"An example is called class 1 if $p \ge {tex(cut)}$. The table counts some held-back examples by their score "
        f"and their true class. {CALCULATOR}"
    )
    return of_tasks([*model, about], [probability(w, x, z), boundary(score, cut), *rates], HINTS, data=data)


def probability(w: list[Fraction], x: list[int], z: Fraction) -> Task:
    place = f"$x = {x[0]}$" if len(x) == 1 else f"$x_1 = {x[0]}$ and $x_2 = {x[1]}$"
    known: list[NumberMistake] = [
        ("score-for-probability", z, "That is the score. The sigmoid turns it into a probability."),
        ("other-class-chance", sigmoid(-z), "That is the probability of class 0. Mind the minus sign in the exponent."),
        common("intercept-dropped", sigmoid(z - w[0]), hint="It is part of the score."),
    ]
    part = number("chance", f"What is the probability of class 1 at {place}?", "p", sigmoid(z), known)
    solution = rf"**The probability.** The score is ${tex(z)}$, so $p = \sigma({tex(z)}) {equals(sigmoid(z))}$."
    return (
        part,
        solution,
        {f"{name}{j}": v for name, values in (("w", w), ("x", [1, *x])) for j, v in enumerate(values)},
    )


def odds(z: Fraction) -> Task:
    key = Irrational(f"exp({z})", exp(z))
    known: list[NumberMistake] = [
        ("probability-for-odds", sigmoid(z), "That is the probability. The odds compare it with that of class 0."),
        ("odds-against", Irrational(f"exp({-z})", exp(-z)), "Those are the odds of class 0."),
        ("score-for-odds", z, "That is the score, which is the logarithm of the odds."),
    ]
    prompt = "What are the odds of class 1 there, as one number?"
    part = number("odds", prompt, r"\frac{p}{1 - p}", key, known, follows=["<chance>/(1 - <chance>)"])
    return part, f"**The odds** are $e^z = e^{{{tex(z)}}} {equals(key)}$.", {}


def even_odds(w: list[Fraction]) -> Task:
    key = -w[0] / w[1]
    known = [
        ("cut-on-score", (Fraction(1, 2) - w[0]) / w[1], "There the score is one half. It is $p$ that should be."),
        common("sign", -key),
        common("upside-down", 1 / key),
    ]
    part = number("boundary", "At which $x$ are the two classes equally likely?", "x", key, known)
    return part, f"**The boundary.** $p$ is one half where $z = 0$, which is at $x {equals(key)}$.", {}


def passing(draw: Draw, w: list[Fraction], cut: Fraction) -> Task:
    level = log(cut / (1 - cut))
    middle = round((level - w[0]) / w[1])
    scores = {x: w[0] + w[1] * x for x in draw.distinct(range(middle - 4, middle + 5), 6)}
    options = {x: f"$x = {x}$" for x in scores}
    passed = [x for x, z in scores.items() if z > level]
    require(len(passed) < 6 and all(abs(z - level) > 0.05 for z in scores.values()))
    known = [("cut-at-half", options[x], AT_HALF) for x, z in scores.items() if (z >= 0) != (z > level)]
    prompt = rf"An example is called class 1 if $p \ge {tex(cut)}$. At which of these inputs does that happen?"
    part = multi("called", prompt, list(options.values()), [options[x] for x in passed], known)
    solution = (
        rf"**The cut.** $p \ge {tex(cut)}$ needs $z \ge \ln({cut / (1 - cut)}) \approx {level:.2f}$. The scores are "
        f"{listing(scores.values())}, which leaves $x$ = {listing(passed)}."
    )
    return part, solution, {"cut": cut}


def boundary(score: str, cut: Fraction) -> Task:
    ratio = cut / (1 - cut)
    known = [
        ("cut-at-half", f"{score} = 0", AT_HALF),
        ("cut-on-score", f"{score} = {cut}", "The cut is on the probability. Find the score that gives it."),
        ("odds-against", f"{score} = ln({1 / ratio})", "On that line it is class 0 that has this probability."),
        ("score-for-odds", f"{score} = {ratio}", "The score is the logarithm of the odds, and not the odds."),
        *(("logarithm-rounded", f"{score} = {log(ratio):.{places}f}", ROUNDED) for places in (2, 3)),
    ]
    prompt = (
        "Give an equation in $x_1$ and $x_2$ for the boundary between the two calls. Type any logarithm as `ln(…)`, "
        "and do not round it."
    )
    part = equation("line", prompt, f"{score} = ln({ratio})", known, {"x1": "real", "x2": "real"})
    solution = (
        rf"**The boundary.** At $p = {tex(cut)}$ the odds are ${ratio}$, so it is the line ${score} = \ln({ratio})$."
    )
    return part, solution, {"cut": cut}
