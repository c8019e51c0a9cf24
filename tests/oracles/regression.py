import random
import re
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import sqrt

import numpy as np

from tests.oracles.brute_force import LOSS, letters, part

SPELLINGS = {
    r"\bar x": "X", r"\bar y": "Y", r"\hat y_i": "p", r"\sigma_x": "S", r"\sigma_y": "T", "_i": "", "^": "**",
}  # fmt: skip


def value_of(tex, **values):
    """A short product or sum in LaTeX, whose names are single letters once they are respelt."""
    for old, new in SPELLINGS.items():
        tex = tex.replace(old, new)
    return eval(re.sub(r"(?<=[\w)])\s*(?=[A-Za-z(])", "*", tex.strip()), values)


def average_loss(x, y, w0, w1):
    return sum((b - w0 - w1 * a) ** 2 for a, b in zip(x, y, strict=True)) / Fraction(len(x))


def lowest_along(parabola):
    left, middle, right = map(parabola, (-1, 0, 1))
    return (left - right) / (2 * (left + right - 2 * middle))


def lowest(surface):
    """The lowest point of a quadratic in two parameters, from its values alone."""

    def intercept(w1):
        return lowest_along(lambda w0: surface(w0, w1))

    w1 = lowest_along(lambda w1: surface(intercept(w1), w1))
    return intercept(w1), w1


def fit(x, y):
    return lowest(lambda w0, w1: average_loss(x, y, w0, w1))


def pearson(x, y):
    return float(np.corrcoef(np.array(x, float), np.array(y, float))[0, 1])


def standard(values):
    array = np.array(values, float)
    return ((array - array.mean()) / array.std()).round(12).tolist()


def stated(question):
    return {name: Fraction(value) for name, value in question["given"].items() if re.fullmatch(r"-?[\d/]+", value)}


def readings_with(mean_x, mean_y, sd_x, sd_y, r):
    """Four readings with this summary."""
    signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    rest = Fraction(sqrt(1 - r * r))
    return [mean_x + sd_x * a for a, _ in signs], [mean_y + sd_y * (r * a + rest * b) for a, b in signs]


def solve(function, target, low, high):
    """Bisection, for a function that only rises or only falls."""
    low, high = Fraction(low), Fraction(high)
    below = function(low) < target
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if (function(middle) < target) == below else (low, middle)
    return low.limit_denominator(1000)


def normal_equations(question, **data):
    given, a, b = stated(question), question["given"]["intercept"], question["given"]["slope"]

    def risk(w0, w1, values):
        values = values | data
        penalty = values["lambda"] * (w1 - given["target"]) ** 2 if "target" in given else 0
        return given["share"] * average_loss(values["x"], values["y"], w0, w1) + penalty

    def slope(**values):
        return lowest(lambda w0, w1: risk(w0, w1, values))[1]

    terms = [f"{x * y} - {x} {a} - {x * x} {b}" for x, y in zip(data.get("x", []), data.get("y", []), strict=True)]
    left = " + ".join(terms) or f"sum(x_i y_i) - sum(x_i {a}) - sum({b} x_i^2)"
    right = f"n lambda {b} - ({given['target']}) n lambda" if "target" in given else 0
    twice, push = 2 * given["share"], f"lambda ({b} - ({given['target']}))" if "target" in given else 0
    push = push and push.replace(f"({b} - (0))", b)
    weight, target = (f"lambda/({given['share']})", given["target"]) if push else (0, 0)
    return {
        "find-intercept": f"mean({a} + {b} x_i - y_i) = 0\n{a} = mean(y) - {b} mean(x)",
        "show-partial": f"= ({twice})/n sum({a} x_i + {b} x_i^2 - x_i y_i) + 2 * {push}\n"
        f"= -({twice})/n sum(x_i (y_i - {a} - {b} x_i))" + (f" + 2 {push}" if push else ""),
        "find-slope": f"({given['share']}) (cov(x, y) - {b} var(x)) = {push}\n"
        f"{b} = (cov(x, y) + ({target}) * {weight})/(var(x) + {weight})",
        "risk": lambda **at: risk(at[a], at[b], at),
        "partial-0": lambda **at: (risk(at[a] + 1, at[b], at) - risk(at[a] - 1, at[b], at)) / 2,
        "partial-1": lambda **at: (risk(at[a], at[b] + 1, at) - risk(at[a], at[b] - 1, at)) / 2,
        "equation": f"{left} = {right}",
        "intercept": lambda **at: lowest_along(lambda w0: risk(w0, at[b], at)),
        "slope": slope() if data else slope,
        "saddle": letters(question, "saddle", "convex"),
    }


def fit_line(question, x=(), y=()):
    given = stated(question)
    n, sum_x, sum_y = (len(x), sum(x), sum(y)) if x else (given["readings"], given["x_i"], given["y_i"])

    def risk(w0, w1):
        if x:
            return average_loss(x, y, w0, w1)
        crossed = w0 * w1 * sum_x - w0 * sum_y - w1 * given["x_i y_i"]
        return (given["y_i^2"] + n * w0**2 + w1**2 * given["x_i^2"] + 2 * crossed) / n

    w0, w1 = lowest(risk)
    means = {"mean-x": Fraction(sum_x, n), "mean-y": Fraction(sum_y, n)}
    return {
        **means,
        "turn": w1,
        "slope": w1,
        "intercept": w0,
        "prediction": w0 + w1 * given["new_x"],
        "risk": risk(w0, w1),
    }


def correlation(question, x, y):
    return {"sd-x": np.std(x), "sd-y": np.std(y), "units-x": standard(x), "units-y": standard(y), "r": pearson(x, y)}


def read_scatter(question):
    shown = {figure["title"]: np.array(figure["points"]).T for figure in question["figures"]}
    residuals = shown.pop("Residuals", None)
    r = {name: pearson(*plot) for name, plot in shown.items()}

    def misses(name, degree):
        x, y = shown[name]
        return y - np.polyval(np.polyfit(x, y, degree), x)

    wanted = float(re.search(r"approx (\S+)\$", part(question, "match")["prompt"])[1])
    (match,) = [name for name in r if abs(r[name] - wanted) < 0.2]
    (curved,) = [name for name in r if abs(r[name]) < 0.1 and misses(name, 2).std() < shown[name][1].std() / 5]
    picked = {"ranking": sorted(r, key=r.get), "match": [match], "association": [curved]}
    if residuals is not None:
        picked["residuals"] = [name for name in r if abs(misses(name, 1) - residuals[1]).max() < 1]
    return {id: letters(question, id, *names) for id, names in picked.items()}


def line_from_summary(question):
    given = stated(question)
    if "new_x" in given:
        new = given.pop("new_x")
        w0, w1 = fit(*readings_with(**given))
        answers = {"slope": float(w1), "intercept": float(w0), "prediction": float(w0 + w1 * new)}
    else:
        w0, w1 = given.pop("w0"), given.pop("w1")
        (name,) = {"r", "sd_x", "sd_y"} - set(given)
        reach = (-1, 1) if name == "r" else (1, 20)
        answers = {
            "missing": solve(lambda value: fit(*readings_with(mean_x=0, **given, **{name: value}))[1], w1, *reach),
            "mean-x": solve(lambda x: w0 + w1 * x, given["mean_y"], 0, 50),
        }
    if question["parts"][-1]["id"] == "units":
        of_x, of_y = re.findall(r"\((\S+)\)", question["text"])
        units = {"slope?": f"{of_y} per {of_x}", "intercept?": of_y, "coefficient?": "no units"}
        answers["units"] = letters(question, "units", units[part(question, "units")["prompt"].split()[-1]])
    return answers


def transform_line(question):
    given = stated(question)
    sd_y = Fraction(sqrt(given["risk"] / (1 - given["r"] ** 2)))
    x, y = readings_with(0, given["w0"], given["r"] * sd_y / given["w1"], sd_y, given["r"])

    def refitted(**scales):
        u = [Fraction(value_of(question["given"]["u"], x=value, **scales)) for value in x]
        v = [Fraction(value_of(question["given"]["v"], y=value, **scales)) for value in y]
        w0, w1 = fit(u, v)
        return {
            "slope": float(w1),
            "intercept": float(w0),
            "risk": float(average_loss(u, v, w0, w1)),
            "r": pearson(u, v),
        }

    answers = refitted(a=2, b=3, k=5, d=7)
    if "b" in question["given"]["u"]:
        answers |= {id: lambda id=id, **scales: refitted(**scales)[id] for id in ("slope", "intercept", "risk")}
    return answers


def swap_axes(question, x=(), y=()):
    if not x:
        given = stated(question)
        w1, mean_x = given["w1"], given["mean_x"]
        mean_y = given.get("mean_y") or given["w0"] + w1 * mean_x

        def readings(r):
            return readings_with(mean_x, mean_y, 1, w1 / r, r)

        r = given.get("r") or solve(lambda r: fit(*readings(r)[::-1])[1], given["v1"], Fraction(1, 10), 1)
        x, y = readings(r)
    v0, v1 = fit(y, x)
    return {
        "slope": fit(x, y)[1],
        "swapped-slope": float(v1),
        "line": lambda y: round(v0 + v1 * y, 12),
        "r": pearson(x, y),
    }


def edit_point(question, x, y):
    edit = question["text"].split("\n\n")[2]
    places = [int(value) for value in re.findall(r"\$x = (\d+)\$", edit)]

    def refitted(t=None):
        readings = list(zip(x, y, strict=True))
        if "swapped" in edit:
            other = dict(zip(places, places[::-1], strict=True))
            readings = [(other.get(a, a), b) for a, b in readings]
        else:
            kept = [(a, b) for a, b in readings if "added" in edit or a != places[0]]
            readings = [*kept, (places[0], Fraction(re.search(r"\$y = (\S+)\$", edit)[1]) if t is None else t)]
        return fit(*zip(*readings, strict=True))

    if "$y = t$" in edit:
        return {"intercept": lambda t: refitted(t)[0], "slope": lambda t: refitted(t)[1]}
    return dict(zip(["intercept", "slope"], refitted(), strict=True))


def residual_facts(question, x, e):
    has_intercept = "w_0" in question["given"]["model"]
    lost_at = [int(value) for value in question["given"].pop("lost_at").split(",")]
    x, e = x + lost_at, e + [None] * len(lost_at)

    def best(x, y):
        return fit(x, y) if has_intercept else (0, lowest_along(lambda w: average_loss(x, y, 0, w)))

    # Residuals are those of a best fit exactly when fitting them again finds nothing.
    gaps = [i for i, value in enumerate(e) if value is None]

    def left_over(*guesses):
        filled = dict(zip(gaps, guesses, strict=False))
        return sum(w * w for w in best(x, [filled.get(i, value) for i, value in enumerate(e)]))

    lost = lowest(left_over) if len(gaps) == 2 else [lowest_along(left_over)]
    given = stated(question)
    other = readings_with(0, 0, 1, given["sd_y"], given["r"])

    inputs, outputs = [1, 2, 4, 7, 11], [3, 9, 4, 12, 13]
    w0, w1 = best(inputs, outputs)
    summary = {"X": np.mean(inputs), "Y": np.mean(outputs), "S": np.std(inputs), "T": np.std(outputs)}

    def worth(tex):
        if fraction := re.fullmatch(r"\\dfrac\{(.+)\}\{(.+)\}", tex):
            return worth(fraction[1]) / worth(fraction[2])
        if not tex.startswith(r"\sum"):
            return value_of(tex, r=pearson(inputs, outputs), **summary)
        rows = [{"x": a, "y": b, "p": w0 + w1 * a, "e": b - w0 - w1 * a} for a, b in zip(inputs, outputs, strict=True)]
        return sum(value_of(tex.removeprefix(r"\sum"), **row, **summary) for row in rows)

    wanted = {"sums": 0, "slopes": fit(inputs, outputs)[1]}
    ticked = {
        each["id"]: [
            one["id"] for one in each["choices"] if abs(worth(one["text"].strip("$")) - wanted[each["id"]]) < 1e-9
        ]
        for each in question["parts"]
        if each["id"] in wanted
    }
    return {**ticked, "missing": lost[0], "other-missing": lost[-1], "risk": float(average_loss(*other, *fit(*other)))}


def feature_line(question, x, y, z=None):
    features = {"^2": lambda x: x * x, "sqrt": sqrt, "frac": lambda x: 12 / x, "log": lambda x: np.log2(float(x))}
    (feature,) = [function for sign, function in features.items() if sign in question["given"]["feature"]]
    z = [Fraction(feature(value)) for value in x]
    w0, w1 = fit(z, y)
    return {
        "mean-z": sum(z) / len(z),
        "slope": w1,
        "intercept": w0,
        "formula": lambda x: w0 + w1 * feature(x),
        "prediction": w0 + w1 * Fraction(feature(int(question["given"]["new_x"]))),
    }


@cache
def losses_on_many_datasets(model, fitted, measured):
    chance, losses = random.Random(0), []
    for trial in range(120):
        x, u, y = (np.array(chance.sample(range(-9, 10), 5), float) for _ in range(3))
        y *= trial > 0  # every model fits the first one exactly
        factors = [re.sub(r"^(w(_\d)?|h)", "", term) or "1" for term in re.split(r" \+ (?=w)", model)]
        design = np.column_stack([value_of(factor, x=x, u=u) + 0 * x for factor in factors])
        # Under absolute loss, some best fit passes through as many readings as it has parameters.
        subsets = [range(5)] if fitted == "squared" else combinations(range(5), len(factors))
        misses = [y - design @ np.linalg.lstsq(design[[*rows]], y[[*rows]])[0] for rows in subsets]
        losses.append(LOSS[measured](min(misses, key=lambda e: LOSS[fitted](e).sum())).mean())
    return np.array(losses)


def compare_models(question):
    *comparisons, last = question["parts"]
    relations = {(-1, 0): r"\le", (0,): "R_A = R_B", (0, 1): r"\ge", (-1, 0, 1): "Either"}
    answers = {}
    for each in comparisons:
        measured = re.search(r"\*\*(\w+)\*\*", each["prompt"])[1]
        fits = re.findall(r"hat y = (.+?)\$, fitted under (\w+)", each["prompt"])
        a, b = (losses_on_many_datasets(*described, measured) for described in fits)
        answers[each["id"]] = letters(question, each["id"], relations[tuple(sorted(set(np.sign((a - b).round(8)))))])
    readings = {name: readings_with(0, 0, 1, 1, r) for name, r in stated(question).items()}
    ranked = sorted(readings, key=lambda name: average_loss(*readings[name], *fit(*readings[name])))
    return {**answers, last["id"]: letters(question, last["id"], *(ranked if last["kind"] == "order" else ranked[:1]))}
