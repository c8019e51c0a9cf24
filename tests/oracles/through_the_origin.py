import re
from fractions import Fraction
from math import exp, sqrt

from tests.oracles.brute_force import letters, risk, through_three_points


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


def _lowest_at(x, y):
    a, b, _ = through_three_points(x, y)
    return -b / (2 * a)


def balance_residuals(question, x, y):
    tried, w, nudge = int(question["given"]["w"]), _lowest_at(x, y), Fraction(1, 1000)
    rise = risk("squared", x, y, tried + nudge) - risk("squared", x, y, tried - nudge)
    above, below = (sum(side * (b - w * a) > 0 for a, b in zip(x, y, strict=True)) for side in (1, -1))
    assert above != below
    assert above + below == len(x)
    return {
        "balance": -rise / (2 * nudge) * len(x) / 2,
        "turn": letters(question, "turn", "Decrease" if rise > 0 else "Increase"),
        "slope": w,
        "sides": letters(question, "sides", "More above" if above > below else "More below"),
    }


def slope_outlier(question, x, y):
    before = best_slope(question, x, y)
    points = {name: [int(value) for value in point.split(",")] for name, point in question["given"].items()}
    after = {name: _lowest_at([*x, a], [*y, b]) for name, (a, b) in points.items()}
    furthest = max(after, key=lambda name: abs(after[name] - before["slope"]))
    return before | {"with-p": after["P"], "with-q": after["Q"], "pull": letters(question, "pull", furthest)}


def one_parameter_model(question):
    name = question["given"]["parameter"]
    offset, shape = re.fullmatch(rf"(?:(\d+) \+ )?{name} (.+)", question["given"]["model"]).groups("0")
    feature = {
        "x_i": lambda a: a,
        "x_i^2": lambda a: a * a,
        r"\frac{1}{x_i}": lambda a: 1 / a,
        r"\sqrt{x_i}": lambda a: Fraction(sqrt(a)),
        "e^{x_i}": lambda a: Fraction(exp(a)),
    }[shape]

    def moved(x, y):
        return [feature(a) for a in x], [b - int(offset) for b in y]

    def average(x, y, step=0, **parameter):
        return risk("squared", *moved(x, y), parameter[name] + step)

    return {
        "working": f"sum(({shape}) ({offset} + {name} {shape} - y_i)) = 0\n"
        f"{name} = (sum(y_i {shape}) - {offset} sum({shape}))/sum(({shape})^2)",
        "risk": average,
        "derivative": lambda **values: (average(**values, step=1) - average(**values, step=-1)) / 2,
        "best": lambda x, y: _lowest_at(*moved(x, y)),
    }
