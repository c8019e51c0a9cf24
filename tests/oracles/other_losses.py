import cmath
import math
import re
import statistics
from fractions import Fraction
from itertools import combinations

from tests.oracles.brute_force import LOSS, letters, part

STEP, FAR = 1 / 4, 60
FROM_LATEX = [
    (r"\\left|\\right|\\,", ""),
    (r"\\frac\{(\w+)\}\{([\w^]+)\}", r"(\1/\2)"),
    (r"\\lvert(.*?)\\rvert", r" abs(\1)"),
    (r"\\sqrt\{(.*?)\}", r" sqrt(\1)"),
    (r"\\ln (\w)", r" log(\1)"),
    (r"\\lambda", "k"),
    (r"(?<=[\dyk)]) *(?=[yh(]|abs|log)", "*"),
    (r"\^", "**"),
]


def printed_loss(latex, maths=math):
    """The loss as it stands on the page, as a function."""
    for pattern, python in FROM_LATEX:
        latex = re.sub(pattern, python, latex)
    return eval(f"lambda y, h, k=0: {latex}", {"sqrt": maths.sqrt, "log": maths.log})


def average_of(loss, y):
    return lambda h: sum(loss(value, h) for value in y) / len(y)


def slope_of(function, at, step=1e-5):
    return (function(at + step) - function(at - step)) / (2 * step)


def bottom(function, low, high):
    for _ in range(80):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (low, right) if function(left) < function(right) else (left, high)
    return low


def lowest(risk, start=-FAR):
    """Every best place: those on a grid, with each valley searched more finely. The grid's ends stand for infinity."""
    grid = [start + STEP * place for place in range(int((FAR - start) / STEP) + 1)]
    heights = [risk(h) for h in grid]
    found = dict(zip(grid, heights, strict=True))
    for h, before, height, after in zip(grid[1:], heights, heights[1:], heights[2:], strict=False):
        if before > height <= after and risk(finer := bottom(risk, h - STEP, h + STEP)) < height - 1e-9:
            found[finer] = risk(finer)
    least = min(found.values())
    return sorted(h for h, height in found.items() if height < least + 1e-9)


def as_set(best):
    if len(best) > 2 and best[1] - best[0] == STEP:
        return ("(-inf" if best[0] == -FAR else f"[{best[0]}") + (", inf)" if best[-1] == FAR else f", {best[-1]}]")
    return "none" if not best or FAR in map(abs, best) else "{" + ", ".join(f"{h:.7f}" for h in best) + "}"


def disguised_loss(question, y):
    def risk_in(prompt):
        if hit := re.search(r"0 when \$h = (.*?)\$", prompt):
            target = printed_loss(hit[1])
            return average_of(lambda value, h: h != target(value, h), y)
        risk = average_of(printed_loss(re.search(r"L\(y, h\) = (.*?)\$", prompt)[1]), y)
        return (lambda h: math.sqrt(risk(h))) if r"\sqrt{R(h)}" in prompt else risk

    answers = {
        each["id"]: as_set(lowest(risk_in(each["prompt"]), STEP if "positive" in each["prompt"] else -FAR))
        for each in question["parts"]
        if each["prompt"].startswith("Find every")
    }
    rescaled = risk_in(part(question, "rescaled")["prompt"])
    best = lowest(rescaled)[-1]
    (lookalike,) = [
        option["id"]
        for option in part(question, "lookalike")["choices"]
        if abs(lowest(average_of(printed_loss(option["text"].strip("$")), y))[0] - statistics.mean(y)) < 1e-4
    ]
    return answers | {"rescaled": best, "least": rescaled(best), "lookalike": lookalike}


def custom_derive(question, y):
    loss = printed_loss(re.search(r"\$\$L\(y, h\) = (.*?)\.\$\$", question["text"])[1], cmath)

    def derivative(y, h, **penalty):
        """A tiny imaginary step gives the slope without the rounding error of a difference."""
        return loss(float(y), complex(h, 1e-20), *penalty.values()).imag / 1e-20

    def best(y, **penalty):
        low, high = 1e-3, 1e3
        for _ in range(60):
            middle = math.sqrt(low * high)
            low, high = (
                (middle, high) if sum(derivative(value, middle, **penalty) for value in y) < 0 else (low, middle)
            )
        return low

    # An equation cannot be searched for, so it is written out for the scale that the page shows.
    marks = [("ln", "ln({})"), ("}{y}", "1/{}"), ("y^2", "{}^2")]
    g = next((g for mark, g in marks if mark in question["text"]), "{}")
    miss = re.search(r"\\left\((.*?) - (.*?)\\right\)\^2", question["text"])
    p, q = (int(re.match(r"(?:\\frac\{)?(\d?)", side)[1] or 1) for side in miss.groups())
    size = re.search(r"\^2 \+ (\d|\\lambda)", question["text"])
    at_y, at_h, size = g.format("y_i"), g.format("h"), size[1] if size else 0
    equation = f"sum({q} * ({p} * ({at_y}) - {q} * ({at_h})) - {size} * ({at_h})) = 0"
    undone = {"ln({})": "exp({})", "1/{}": "1/({})", "{}^2": "sqrt({})", "{}": "{}"}[g]
    return {
        "derivative": derivative,
        "equation": equation,
        "working": f"{equation}\nh = " + undone.format(f"{p * q} mean({at_y})/({q * q} + {size})"),
        "formula": best,
        "value": best(y, **{name: int(value) for name, value in question["given"].items()}),
    }


def weighted_loss(question, y, v):
    grown = int(question["given"].get("grown", 0))

    def risk(loss, t=None):
        weights = [t if t and value == grown else weight for value, weight in zip(y, v, strict=True)]
        return lambda h: sum(weight * LOSS[loss](value - h) for value, weight in zip(y, weights, strict=True))

    def vertex(t=None):
        left, middle, right = map(risk("squared", t), (-1, 0, 1))
        return Fraction(left - right) / (2 * (left + right - 2 * middle))

    def alone(t):
        return all(risk("absolute", t)(grown) < risk("absolute", t)(grown + side) for side in (-0.5, 0.5))

    last_short = max((t / 2 for t in range(1, 80) if not alone(t / 2)), default=0)
    return {
        "mean": vertex(),
        "median": as_set(lowest(risk("absolute"))),
        "formula": vertex,
        "limit": round(vertex(10**12), 8),
        "takeover": f"t > {last_short}",
    }


def asymmetric_cost(question, y):
    def risk_at(short, over):
        return average_of(lambda value, h: short * (value - h) if h < value else over * (h - value), y)

    risk = risk_at(int(question["given"]["shortfall"]), int(question["given"]["excess"]))
    prompts = {each["id"]: each["prompt"] for each in question["parts"]}
    best = lowest(risk)[0]
    answers = {
        "slope": slope_of(risk, int(re.search(r"h = (\d+)", prompts["slope"])[1]), STEP),
        "best": best,
        "least": risk(best),
    }
    if "repriced" in prompts:
        answers["repriced"] = as_set(lowest(risk_at(*map(int, re.findall(r"€(\d+)", prompts["repriced"])))))
    if "free" in prompts:
        answers["free"] = as_set(lowest(risk_at(1, 0) if "excess is free" in prompts["free"] else risk_at(0, 1)))
    return answers


def unfamiliar_loss(question, y):
    name, k = question["given"]["loss"], int(question["given"].get("k", 0))
    loss = {
        "huber": lambda u: u * u / 2 if abs(u) <= k else k * abs(u) - k * k / 2,
        "hinge": lambda u: max(0, abs(u) - k),
        "clipped": lambda u: min(u * u, k * k),
        "exponential": lambda u: math.exp(u / k) - u / k,
        "median": lambda u: u * u,
    }[name]

    def risk(h):
        return (statistics.median if name == "median" else statistics.fmean)([loss(value - h) for value in y])

    def slope(h):
        if name == "exponential":
            return slope_of(risk, float(h))
        left, right = (slope_of(risk, trial + part, 1 / 8) for part in (1 / 4, 3 / 4))
        return left + 2 * (right - left) * (h - trial - 1 / 4)

    trial = int(re.search(r"\d+", part(question, "value")["prompt"])[0])
    near = [trial + step / 8 for step in range(-15, 16)]
    corners = [h for h in near if abs(slope_of(risk, h + 2e-5) - slope_of(risk, h - 2e-5)) > 0.01]
    return {
        "value": risk(trial),
        "slope": slope,
        "corners": "{" + ", ".join(map(str, corners)) + "}" if corners else "none",
        "best": as_set(lowest(risk)),
    }


def choose_loss(question, x, y):
    points = list(zip(x, y, strict=True))

    def total(loss, intercept, slope):
        return sum(LOSS[loss](b - intercept - slope * a) for a, b in points)

    def fitted(model, loss):
        if model == "constant":
            return bottom(lambda level: total(loss, level, 0), -FAR, FAR), 0
        if model == "origin":
            return 0, bottom(lambda slope: total(loss, 0, slope), -FAR, FAR)
        if loss == "squared":
            return statistics.linear_regression(x, y)[::-1]
        slopes = [(a, b, (d - b) / (c - a)) for (a, b), (c, d) in combinations(points, 2)]
        return min(((b - slope * a, slope) for a, b, slope in slopes), key=lambda line: total(loss, *line))

    answers = {}
    for drawn in question["figures"][0]["curves"]:
        id = drawn["label"].lower().replace(" ", "-")
        (answers[id],) = [
            option["id"]
            for option in part(question, id)["choices"]
            for intercept, slope in [fitted(*re.search(r"(\w+), under (\w+)", option["text"]).groups())]
            if all(abs(intercept + slope * a - b) < 1e-4 for a, b in drawn["points"])
        ]
    return answers


def median_filter(question, y):
    width = int(question["given"]["window"])
    windows = [y[start : start + width] for start in range(len(y) - width + 1)]

    def best(loss):
        return [lowest(average_of(lambda value, h: LOSS[loss](value - h), window))[0] for window in windows]

    return {
        "means": best("squared"),
        "medians": best("absolute"),
        "mean-loss": letters(question, "mean-loss", "squared"),
        "median-loss": letters(question, "median-loss", "absolute"),
    }
