"""Helpers for the oracles. Nothing in this folder imports the product."""

from fractions import Fraction

LOSS = {"squared": lambda miss: miss * miss, "absolute": abs}
OTHER = {"squared": "absolute", "absolute": "squared"}


def risk(loss, x, y, w):
    return Fraction(sum(LOSS[loss](b - w * a) for a, b in zip(x, y, strict=True)), len(y))


def through_three_points(x, y):
    """The coefficients of the squared risk, from its values at -1, 0 and 1."""
    left, middle, right = (risk("squared", x, y, w) for w in (-1, 0, 1))
    return (left + right) / 2 - middle, (right - left) / 2, middle


def best_constants(loss, y):
    """All the best multiples of 1/n: the mean is one, and so is every reading."""
    grid = [Fraction(k, len(y)) for k in range(min(y) * len(y), max(y) * len(y) + 1)]
    risks = [risk(loss, [1] * len(y), y, h) for h in grid]
    least = min(risks)
    return [h for h, value in zip(grid, risks, strict=True) if value == least]


def part(question, id):
    return next(each for each in question["parts"] if each["id"] == id)


def letters(question, id, *fragments):
    """The letter of the one option that holds each fragment, in that order."""
    found = []
    for fragment in fragments:
        choices = part(question, id)["choices"]
        (letter,) = [each["id"] for each in choices if each["text"] == fragment] or [
            each["id"] for each in choices if fragment in each["text"]
        ]
        found.append(letter)
    return ", ".join(found)
