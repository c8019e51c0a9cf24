"""Right answers worked out by brute force from what a student is shown. Nothing here comes from the product."""

import re
from fractions import Fraction

LOSS = {"squared": lambda miss: miss * miss, "absolute": abs}
OTHER = {"squared": "absolute", "absolute": "squared"}


def risk(loss, x, y, w):
    return Fraction(sum(LOSS[loss](b - w * a) for a, b in zip(x, y, strict=True)), len(y))


def through_three_points(x, y):
    """The coefficients of the squared risk, from its values at -1, 0 and 1."""
    left, middle, right = (risk("squared", x, y, w) for w in (-1, 0, 1))
    return (left + right) / 2 - middle, (right - left) / 2, middle


def best_slope(question, x, y):
    a, b, _ = through_three_points(x, y)
    w = -b / (2 * a)
    return {"sum-xy": -b * len(x) / 2, "sum-xx": a * len(x), "slope": w, "risk": risk("squared", x, y, w)}


def risk_parabola(question, x, y):
    a, b, _ = through_three_points(x, y)
    w = -b / (2 * a)
    least = risk("squared", x, y, w)
    squares = " + ".join(f"({v} - ({u})*w)^2" for u, v in zip(x, y, strict=True))
    square = f"({a})(w {'-' if w > 0 else '+'} {abs(w)})^2 + {least}"
    return {"formula": f"({squares})/{len(x)}", "square": square, "vertex": w, "risk": least}


def loss_at_w(question, x, y):
    given, parts = question["given"], {part["id"]: part for part in question["parts"]}
    loss, w, rival = given["loss"], int(given["w"]), int(given["rival_w"])
    at = int(re.search(r"x = (\d+)", parts["residual"]["prompt"])[1])
    winner = min(w, rival, key=lambda slope: risk(loss, x, y, slope))
    return {
        "residual": y[x.index(at)] - w * at,
        "loss": risk(loss, x, y, w),
        "other-loss": risk(OTHER[loss], x, y, w),
        "rival-loss": risk(loss, x, y, rival),
        "rival-other-loss": risk(OTHER[loss], x, y, rival),
        "winner": next(option["id"] for option in parts["winner"]["choices"] if option["text"] == f"$w = {winner}$"),
    }


def best_constants(loss, y):
    """All the best multiples of 1/n: the mean is one, and so is every reading."""
    grid = [Fraction(k, len(y)) for k in range(min(y) * len(y), max(y) * len(y) + 1)]
    risks = [risk(loss, [1] * len(y), y, h) for h in grid]
    least = min(risks)
    return [h for h, value in zip(grid, risks, strict=True) if value == least]


def best_constant(question, y):
    loss, ones = question["given"]["loss"], [1] * len(y)
    best, other_best = best_constants(loss, y), best_constants(OTHER[loss], y)
    h, other_h = (best[0] + best[-1]) / 2, (other_best[0] + other_best[-1]) / 2
    return {
        "constant": best[0],
        "risk": risk(loss, ones, y, h),
        "other-constant": other_best[-1],
        "other-risk": risk(OTHER[loss], ones, y, other_h),
        "risk-swapped": risk(loss, ones, y, other_h),
        "other-risk-swapped": risk(OTHER[loss], ones, y, h),
    }


def right_answers(question):
    """By part id, as a student might type them. `question` is the API's, or a line of `generate`."""
    data = {name: [int(value) for value in values] for name, values in question["data"].items()}
    answers = globals()[question["family"].replace("-", "_")](question, **data)
    return {part: str(answer) for part, answer in answers.items()}
