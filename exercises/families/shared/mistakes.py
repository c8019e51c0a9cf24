"""The mistakes that turn up in every topic."""

from fractions import Fraction

from exercises.families.shared.parts import NumberMistake
from exercises.families.shared.writing import Number, root

SUM_FOR_MEAN = "That is the total of the losses. The average divides it by the number of readings."
N_MINUS_ONE = "You divided by $n - 1$. An average loss divides by $n$, the number of readings."


def averaging(risk: Fraction, n: int) -> list[NumberMistake]:
    return [("sum-for-mean", risk * n, SUM_FOR_MEAN), ("n-minus-one", risk * n / (n - 1), N_MINUS_ONE)]


def root_taken(risk: Fraction) -> NumberMistake:
    return (
        "root-taken",
        root(risk),
        "You took a square root at the end. The average squared loss stays in squared units.",
    )


def other_loss(risk: Number, used: str, asked: str) -> NumberMistake:
    return "other-loss", risk, f"That is the average {used} loss. This part asks for the average {asked} loss."


def minimum_for_minimiser(risk: Number, parameter: str) -> NumberMistake:
    feedback = f"That is how low the average loss gets. This part asks for the {parameter} that takes it there."
    return "minimum-for-minimiser", risk, feedback


def minimiser_for_minimum(best: Number, parameter: str) -> NumberMistake:
    feedback = f"That is the best {parameter} itself. This part asks for the average loss at that {parameter}."
    return "minimiser-for-minimum", best, feedback
