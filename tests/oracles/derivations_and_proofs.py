"""Where a question gives only summaries, these make up data that have them, and work from the data."""

import re
from fractions import Fraction
from itertools import product

import numpy as np

from tests.oracles.brute_force import letters, part
from tests.oracles.formulas import edge, numbers, stretch
from tests.oracles.workings import FUNCTIONS, value


def given(question, *names):
    return [float(Fraction(question["given"][name])) for name in names]


def scores(n):
    """Two uncorrelated lists with the mean 0 and the variance 1."""
    columns = np.linalg.qr(np.vander(np.arange(int(n)), 3, increasing=True))[0]
    return columns.T[1:] * np.sqrt(n)


def cloud(x_bar=0, y_bar=0, sd_x=1, sd_y=1, r=0, n=4):
    u, v = scores(n)
    return x_bar + sd_x * u, y_bar + sd_y * (r * u + np.sqrt(1 - r * r) * v)


def solved(function, low, high):
    """Where a function that changes sign once is 0."""
    is_positive = function(low) > 0
    return round(float(edge(lambda at: (function(float(at)) > 0) == is_positive, low, high)), 7)


def rounded(**answers):
    return {id: round(float(answer), 8) for id, answer in answers.items()}


def derive_minimiser(question):
    ((head, formula),) = part(question, "flat")["let"]

    def bend(**symbols):
        known = {name: np.array(each, float) for name, each in symbols.items()} | {"n": len(symbols["y"])}
        return np.dot([1, -2, 1], [value(formula, FUNCTIONS | known | {head[2]: at}) for at in (-1, 0, 1)])

    if not question["given"]:
        return {"bend": bend} if head == "R(w)" else rounded(bend=bend(y=[1, 2, 7]))
    n, squares, products, best, p, q = given(question, "count", "squares", "products", "best", "scale", "towards")
    f = np.full(int(n), np.sqrt(squares / n))

    def risk(w, strength):
        return np.mean((f * products / squares - p * w * f) ** 2) + strength * (w - q) ** 2

    return {"strength": solved(lambda strength: risk(best + 1, strength) - risk(best - 1, strength), 0, 99)}


def sum_identity(question):
    if "total" in question["given"]:
        n, total, squares, p, q = given(question, "count", "total", "squares", "scale", "shift")
        y, _ = cloud(total / n, sd_x=np.sqrt(squares / n - (total / n) ** 2), n=n)
        return rounded(value=(y - y.mean()) @ (p * y + q))
    if "products" in question["given"]:
        n, x_bar, y_bar, products, squares, p, q = given(
            question, "count", "x", "y", "products", "squares", "scale", "shift"
        )
        x, _ = cloud(x_bar, sd_x=np.sqrt(squares / n - x_bar**2), n=n)
        y = np.linalg.lstsq(np.array([x, np.ones_like(x)]), [products, n * y_bar])[0]
        return rounded(value=np.polyfit(x, p * y + q, 1)[0])
    sd_x, sd_y, spread, a, b = given(question, "sd-x", "sd-y", "spread", "a", "b")
    return {"value": solved(lambda r: np.var(np.dot([a, b], cloud(0, 0, sd_x, sd_y, r))) - spread, -1, 1)}


def split_the_risk(question):
    if "share" in question["given"]:
        share, x_bar, var_x, var_y, least = given(question, "share", "mean", "var-x", "var-y", "least")

        def risk(h, y_bar):
            x, y = cloud(x_bar, y_bar, np.sqrt(var_x), np.sqrt(var_y))
            return share * np.mean((x - float(h)) ** 2) + (1 - share) * np.mean((y - float(h)) ** 2)

        def lowest(y_bar):
            bend, slope, _ = np.polyfit(range(3), [risk(h, y_bar) for h in range(3)], 2)
            return risk(-slope / (2 * bend), y_bar)

        other = solved(lambda y_bar: lowest(y_bar) - least, Fraction(x_bar), 99)
        return {"other": other, "graph": lambda h: risk(h, other)}
    p, q = given(question, "scale", "shift")
    if "sd" in question["given"]:
        centre, sd = given(question, "mean", "sd")
        y, _ = cloud(centre, sd_x=sd)
        graph = lambda h: np.mean((p * y + q - float(h)) ** 2)  # noqa: E731
        return {"why": letters(question, "why", "deviations"), "graph": graph}
    b, misses, squares = given(question, "b", "misses", "squares")
    x, e = cloud(0, 0, np.sqrt(squares), np.sqrt(misses))
    graph = lambda w: np.mean((p * (b * x + e) + q * x - float(w) * x) ** 2)  # noqa: E731
    return {"why": letters(question, "why", "products"), "graph": graph}


def prove_median(question):
    y, weights = (numbers(question["given"][name]) for name in ("readings", "weights"))

    def risk(h, weights=weights):
        return sum(k * abs(each - h) for k, each in zip(weights, y, strict=True)) / sum(weights)

    def is_best(h, weights=weights):
        return min(weights) > 0 and risk(h, weights) == min(risk(each, weights) for each in range(17))

    if len(set(weights)) == 1:
        best = [h for h in range(17) if is_best(h)]
        return {"graph": risk, "best": f"[{best[0]}, {best[-1]}]"}
    return {"graph": risk, "weight": stretch(lambda t: is_best(y[1], [*weights[:2], t]), range(1, 20))}


def prove_line_fact(question):
    if "intercept" in question["given"]:
        x_bar, y_bar, intercept, p, q = given(question, "x", "y", "intercept", "scale", "shift")
        x, y = cloud(x_bar, y_bar)
        return {"value": solved(lambda w: np.mean(y - intercept - w * (p * x + q)), -99, 99)}
    if "power" in question["given"]:
        x, known = (np.array(numbers(question["given"][name]), float) for name in ("x", "residuals"))
        column = x[:, None] ** int(question["given"]["power"])
        return {"value": solved(lambda last: np.linalg.lstsq(column, [*known, last])[0][0], -999, 999)}
    times, risk, spread, sign = given(question, "times", "risk", "spread", "sign")

    def risk_at(r):
        x, y = cloud(sd_y=np.sqrt(spread), r=r)
        return np.mean((y - times * np.polyfit(x, y, 1)[0] * x) ** 2)

    return {"value": solved(lambda r: risk_at(r) - risk, 0, int(sign))}


def prove_change(question):
    if "copies" in question["given"]:
        copies, above, move = given(question, "copies", "above", "move")

        def moved(n):
            x, y = cloud(3, 5, r=0.5, n=n)
            more = np.ones(int(copies))
            return np.polyfit([*x, *3 * more], [*y, *(5 + above) * more], 1)[1] - np.polyfit(x, y, 1)[1]

        return {"value": next(n for n in range(3, 99) if np.isclose(moved(n), move))}
    x_bar, slope, a, b = given(question, "x", "slope", "scale", "shift")
    if "r" in question["given"]:
        y_bar, r = given(question, "y", "r")
        x, y = cloud(x_bar, y_bar, 1, slope / r, r)
        return rounded(value=np.polyfit(y, a * x + b, 1)[1])
    x, noise = cloud(x_bar)
    return rounded(value=np.polyfit(x, a * (given(question, "intercept")[0] + slope * x + noise) + b, 1)[1])


def of_readings(y):
    y, middle = np.array(y, float), np.median(y)
    distances = {"D": np.mean(abs(y - middle)), "E": np.mean(abs(y - y.mean()))}
    return {"A": y.mean(), "S": y.std(), "M": middle, "L": y.min(), "U": y.max(), **distances}


def of_pairs(y):
    columns = {"C": [0], "T": [1], "L": [0, 1], "P": [0, 1, 2]}
    designs = {name: np.arange(1.0, 5)[:, None] ** powers for name, powers in columns.items()}
    return {name: np.mean((y - each @ np.linalg.lstsq(each, y)[0]) ** 2) for name, each in designs.items()}


SAMPLES = [*product([0, 1, 4], repeat=4), (1, 2, 3, 4)]


def always_holds(claim, samples):
    for old, new in {r"\bar y": "A", r"\sigma": "S", r"\lvert": "abs(", r"\rvert": ")", "$": ""}.items():
        claim = claim.replace(old, new)
    left, sign, right = re.split(r"(\\le|\\ge|<)", claim)
    gaps = [value(right, each | FUNCTIONS) - value(left, each | FUNCTIONS) for each in samples]
    return {r"\le": min(gaps) > -1e-9, r"\ge": max(gaps) < 1e-9, "<": min(gaps) > 1e-9}[sign]


def prove_or_refute(question):
    samples = list(map(of_pairs if "through" in question["given"] else of_readings, SAMPLES))
    true = [each["id"] for each in part(question, "always")["choices"] if always_holds(each["text"], samples)]
    return {
        "always": true,
        "example": counterexample({name: numbers(each) for name, each in question["given"].items()}),
    }


def counterexample(facts):
    if "median" in facts:
        (middle,), (count,) = facts["median"], facts["count"]
        return [-999, *[middle] * int(count - 1)]
    if "top" in facts:
        (centre,), (top,) = facts["mean"], facts["top"]
        return [top, *[centre - (top - centre) / 8] * 8]
    (a, b, c), (slope,), (through,) = facts["x"], facts["slope"], facts["through"]
    intercept = (through - slope) * (a * a + b * b + c * c) / (a + b + c)
    return [
        intercept + slope * x + miss for x, miss in [(a, b - c), (b, c - a), (c, a - b)]
    ]  # no line fits these misses
