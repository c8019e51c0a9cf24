from collections.abc import Sequence
from fractions import Fraction
from math import log

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import NumberMistake, expression, number
from exercises.families.shared.writing import (
    Irrational,
    equals,
    listing,
    quotient,
    terms,
    tex,
    typed,
)

TITLE = "Cross-entropy"
SUMMARY = "Score predicted probabilities, compare that with counting mistakes, and find the best constant probability."
LEVELS = (
    "Two models on four examples.",
    "Two models on five examples, and the best constant.",
    "Six examples, and the loss of the best constant too.",
)
OPTIONS = {"readings": readings_option(5, 7)}

STORIES = [
    "Two models, P and Q, each give a chance of rain on several days. Class 1 means that it rained.",
    "Two models, P and Q, each give a chance that a message is spam. Class 1 means that it was.",
    "Two models, P and Q, each give a chance that a train will be late. Class 1 means that it was.",
]
# In hundredths, what a model gives to the true class when it is right, and when it is wrong.
BOLD, CAUTIOUS = ([80, 90, 95], [5, 10, 20]), ([60, 70, 80], [30, 40])
SIGN = "A logarithm of a probability is negative. The minus signs in the loss make it positive."


def make(draw: Draw) -> Content:
    story, n = draw.settle("story", STORIES), draw.readings(draw.by_level(4, 5, 6))
    ones = draw.pick([(n - 1) // 2, n // 2 + 1])  # never half, so that the best constant is not even odds
    y = draw.unsorted([1] * ones + [0] * (n - ones))
    on_truth = {
        name: [Fraction(chance, 100) for chance in draw.shuffled([*draw.several(right, n - 1), draw.pick(wrong)])]
        for name, (right, wrong) in zip("pq", draw.shuffled([BOLD, CAUTIOUS]), strict=True)
    }
    said = {name: [t if b else 1 - t for t, b in zip(truth, y, strict=True)] for name, truth in on_truth.items()}
    risks = {name: surprise(truth, n) for name, truth in on_truth.items()}
    better, worse = draw.settle("better", [("p", "q"), ("q", "p")])
    require(risks[better].near + 0.05 < risks[worse].near)
    single = draw.pick([chance for chance, kind in zip(on_truth["p"], y, strict=True) if not kind])
    # A wrong loss may be carried to one example, or to every one whose true class was given that chance.
    own = [
        f"({surprise(on_truth['p'])} + {k} (<single> - ({surprise([single])})))/{n}"
        for k in sorted({1, on_truth["p"].count(single)})
    ]

    parts = [
        number(
            "single",
            f"What is the loss of model P on an example with $y = 0$ and $p = {tex(1 - single)}$?",
            "L",
            surprise([single]),
            slips([single], [1 - single]),
        ),
        average_loss("p", on_truth["p"], said["p"], own),
        average_loss("q", on_truth["q"], said["q"], []),
        comparison(better, worse),
    ]
    steps = [
        "The loss is minus the logarithm of the probability that was given to the true class.",
        rf"**One example.** Class 0 was given $1 - {tex(1 - single)} = {tex(single)}$, so the loss is "
        rf"$-\ln {tex(single)} {equals(surprise([single]))}$.",
        *(
            f"**Model {name.upper()}** gave the true classes {listing(truth)}. The losses are about "
            f"{', '.join(f'{-log(chance):.3f}' for chance in truth)}, so $R_{name.upper()} {equals(risks[name])}$."
            for name, truth in on_truth.items()
        ),
        f"**The comparison.** Each model makes one mistake, yet {better.upper()} has the lower loss. Cross-entropy "
        "also weighs how sure each prediction was.",
    ]
    share = Fraction(ones, n)
    at_best = [share if kind else 1 - share for kind in y]
    if draw.level > 1:
        parts += best_constant(ones, n, surprise(at_best, n))
        steps += [
            f"**A constant.** Class 1 has {ones} of the examples and class 0 has {n - ones}, so",
            f"$$R(h) = {constant_risk(ones, n - ones, n)}.$$",
            rf"It is convex, and flat where $\frac{{{ones}}}{{h}} = \frac{{{n - ones}}}{{1 - h}}$. So the best is the "
            f"share of class 1, $h^* = {quotient(ones, n)}$. There $R(h^*) {equals(surprise(at_best, n))}$.",
        ]
    if draw.level == 3:
        known = [*slips(at_best, [share] * n), common("minimiser-for-minimum", share)]
        prompt, rules = "What is the average loss at that constant?", ["<formula at h=<constant>>"]
        parts.append(number("least", prompt, "R(h^*)", surprise(at_best, n), known, follows=rules))
    return content(
        text=[
            f"{story} The table holds each example's true class $y$, and the probabilities of class 1: $p$ from "
            "model P, and $q$ from model Q. The cross-entropy loss of P on one example is",
            r"$$L = -y \ln p - (1 - y) \ln(1 - p),$$",
            "and that of Q has $q$ in place of $p$. Use a calculator, and round only at the end.",
        ],
        data={"y": ("class", y), "p": ("by P", said["p"]), "q": ("by Q", said["q"])},
        parts=parts,
        hints=[
            "For each example, one of the loss's two terms is 0.",
            r"An example of class 1 costs $-\ln p$, and one of class 0 costs $-\ln(1 - p)$. Add up, and divide by $n$.",
            *(["For the best constant, differentiate $R(h)$ and set the result to 0."] if draw.level > 1 else []),
        ],
        solution=steps,
    )


def surprise(chances: Sequence[Fraction], divisor: int = 1) -> Irrational:
    """The total of −ln over the chances, divided."""
    total = f"-ln({' * '.join(map(typed, chances))})"
    return Irrational(total if divisor == 1 else f"{total}/{divisor}", -sum(map(log, chances)) / divisor)


def slips(on_truth: list[Fraction], on_class_one: list[Fraction]) -> list[NumberMistake]:
    n = len(on_truth)
    loss = surprise(on_truth, n)
    known: list[NumberMistake] = [
        ("log-ten", Irrational(f"({loss})/ln(10)", loss.near / log(10)), r"You used base 10. The loss uses $\ln$."),
        ("log-sign", Irrational(loss.formula.removeprefix("-"), -loss.near), SIGN),
        ("p-for-complement", surprise(on_class_one, n), "Class 0 is scored by its own probability, $1 - p$."),
    ]
    if n > 1:
        known += [common("sum-for-mean", surprise(on_truth)), common("n-minus-one", surprise(on_truth, n - 1))]
    return known


def average_loss(name: str, on_truth: list[Fraction], said: list[Fraction], follows: list[str]) -> Part:
    prompt, risk = f"What is the average loss of model {name.upper()}?", surprise(on_truth, len(on_truth))
    return number(f"risk-{name}", prompt, f"R_{name.upper()}", risk, slips(on_truth, said), follows=follows)


def comparison(better: str, worse: str) -> Part:
    level = {name: f"Equally many mistakes, and {name.upper()} fits better" for name in "pq"}
    fewer = {name: f"{name.upper()} makes fewer mistakes, and fits better" for name in "pq"}
    tie = "Equally many mistakes, and an equally good fit"
    return choice(
        "compare",
        "A model makes a mistake when it gives the true class less than 0.5. Judge fit by the average cross-entropy. "
        "How do the models compare?",
        [*fewer.values(), *level.values(), tie],
        level[better],
        [
            common("larger-loss", level[worse]),
            common("mistakes-for-loss", tie),
            ("loss-for-mistakes", fewer[better], "Count them. For class 0, a mistake is a prediction above 0.5."),
        ],
        follows={level["p"]: "<risk-p> < <risk-q>", level["q"]: "<risk-p> > <risk-q>", tie: "<risk-p> = <risk-q>"},
    )


def constant_risk(ones: int, zeros: int, divisor: int) -> str:
    total = terms((ones, r"\ln(h)"), (zeros, r"\ln(1 - h)"))
    return rf"-\frac{{{total}}}{{{divisor}}}"


def best_constant(ones: int, n: int, least: Irrational) -> list[Part]:
    zeros = n - ones
    return [
        expression(
            "formula",
            "A third model gives every example the same probability $h$ of being class 1. Write its average loss on "
            "these examples as a formula in $h$, without rounding.",
            "R(h)",
            constant_risk(ones, zeros, n),
            [
                ("log-sign", constant_risk(ones, zeros, n)[1:], SIGN),
                ("classes-swapped", constant_risk(zeros, ones, n), r"$\ln h$ belongs to the examples of class 1."),
                common("sum-for-mean", constant_risk(ones, zeros, 1)),
                common("n-minus-one", constant_risk(ones, zeros, n - 1)),
            ],
            {"h": "unit"},
        ),
        number(
            "constant",
            "Which $h$ makes that average smallest?",
            "h^*",
            Fraction(ones, n),
            [
                ("classes-swapped", Fraction(zeros, n), "That is the best probability for class 0, not for class 1."),
                ("majority-class", int(ones > zeros), "Certainty costs an infinite loss whenever it is wrong."),
                ("even-odds", Fraction(1, 2), "Even odds are best only when the two classes are equally common."),
                common("minimum-for-minimiser", least),
            ],
            # Three values of a ln(h) + b ln(1 - h) give a/(a + b), where it is flat.
            follows=["(1 + (<formula at h=1/3> - <formula at h=2/3>)/<formula at h=1/2>)/2"],
        ),
    ]
