"""What the families about classifiers share: their stories, and the sigmoid's values."""

from math import exp, log
from typing import NamedTuple

from exercises.families.shared.writing import Irrational, Number


class Story(NamedTuple):
    setting: str
    x: str  # a feature that may have either sign


STORIES = [
    Story("A model predicts whether a machine will fail this week, which is class 1.", "vibration, less the usual"),
    Story("A model predicts whether a customer will renew, which is class 1.", "visits, less the usual"),
    Story("A model predicts whether a seed will sprout, which is class 1.", "soil temperature, less the usual"),
    Story("A model predicts whether a loan will be repaid, which is class 1.", "credit rating, less the usual"),
]
SIGMOID = r"\sigma(z) = \frac{1}{1 + e^{-z}}"
CALCULATOR = "Use a calculator, and round only at the end."


def sigmoid(score: Number) -> Irrational:
    return Irrational(f"1/(1 + exp({-score}))", 1 / (1 + exp(-score)))


def logarithm(value: Number, divisor: Number = 1) -> Irrational:
    return Irrational(f"ln({value})/({divisor})", log(value) / divisor)


def logistic_loss(margin: Number) -> Irrational:
    return Irrational(f"ln(1 + exp({-margin}))", log(1 + exp(-margin)))


def weighted_sum(*pairs: tuple[Number, Irrational], plus: Number = 0) -> Irrational:
    formula = " + ".join([*([f"({plus})"] if plus else []), *(f"({times}) * ({value})" for times, value in pairs)])
    return Irrational(formula, plus + sum(times * value.near for times, value in pairs))
