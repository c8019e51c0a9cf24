import re
from fractions import Fraction
from itertools import product
from statistics import mean

from tests.oracles.brute_force import letters, part

TINY = Fraction(1, 10**12)


def given(question):
    return {name: Fraction(value) for name, value in question["given"].items()}


def numbers_in(text):
    return [Fraction(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def vertex(parabola):
    left, middle, right = map(parabola, (Fraction(-1), Fraction(0), Fraction(1)))
    return (left - right) / (2 * (left + right - 2 * middle))


def slope(function, at):
    """Exact for a parabola."""
    return (function(at + TINY) - function(at - TINY)) / (2 * TINY)


def first_where(holds, low=Fraction(0), high=Fraction(10**4)):
    """Where a condition starts to hold, by bisection."""
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high.limit_denominator(10**5)


def squared(x, y, w, intercept=0):
    return mean(Fraction(b - intercept - w * a) ** 2 for a, b in zip(x, y, strict=True))


def ridge(x, y, strength):
    return vertex(lambda w: squared(x, y, w) + strength * w**2)


def lasso(x, y, strength):
    """The best of the corner and the vertex of each side's parabola."""
    sides = [vertex(lambda w, sign=sign: squared(x, y, w) + strength * sign * w) for sign in (1, -1)]
    return min([0, *sides], key=lambda w: squared(x, y, w) + strength * abs(w))


def ridge_fit(question, x=None, y=None):
    known = given(question)
    if x is None:
        return ridge_from_two_fits(**known)
    strength = known["strength"]
    if "slope" in [each["id"] for each in question["parts"]]:
        return {
            "slope": lambda w, **at: slope(lambda w: squared(x, y, w) + at["lambda"] * w**2, w),
            "best": lambda **at: ridge(x, y, at["lambda"]),
            "value": ridge(x, y, strength),
        }

    def line(strength):
        def intercept(w):
            return vertex(lambda w0: squared(x, y, w, w0))

        w = vertex(lambda w: squared(x, y, w, intercept(w)) + strength * w**2)
        return intercept(w), w

    far, (asked,) = line(10**15), numbers_in(part(question, "limit")["prompt"])
    return {
        "partial": lambda w0, w1, **at: slope(lambda w: squared(x, y, w, w0) + at["lambda"] * w**2, w1),
        "best": lambda **at: line(at["lambda"])[1],
        "intercept": line(strength)[0],
        "weights": two_ridge_weights(**known),
        "limit": (far[0] + far[1] * asked).limit_denominator(1000),
    }


def two_ridge_weights(count, price, a, b, d, p, q, **_):
    def risk(u, v):
        return (a * u * u + 2 * b * u * v + d * v * v - 2 * (p * u + q * v)) / count + price * (u * u + v * v)

    def partner(u):
        return vertex(lambda v: risk(u, v))

    first = vertex(lambda u: risk(u, partner(u)))
    return [first, partner(first)]


def ridge_from_two_fits(low, high, first, second, target, factor, price):
    def best(square, product, strength):
        return vertex(lambda w: square * w**2 - 2 * product * w + strength * w**2)

    ((square, product),) = [
        (square, product)
        for square in (Fraction(k, 2) for k in range(1, 40))
        for product in [first / best(square, 1, low)]
        if best(square, product, high) == second
    ]
    return {
        "unpenalised": best(square, product, 0),
        "strength": first_where(lambda strength: best(square, product, strength) <= target),
        "units": first_where(lambda strength: factor * best(square * factor**2, product * factor, strength) <= second),
        "near": f"v + inv(X^T X/n + {price} I) X^T (y - X v)/n",  # plain ridge on what v leaves unexplained
    }


def lasso_threshold(question, x=None, y=None):
    known = given(question)
    if x is None:
        return lasso_backwards(**known)
    side, threshold = 1 if lasso(x, y, 0) > 0 else -1, first_where(lambda strength: not lasso(x, y, strength))
    fits = {name: numbers_in(w) for name, w in re.findall(r"([ABC]) has \((.+?)\)", part(question, "match")["prompt"])}
    plain = max(fits.values(), key=lambda w: sum(map(abs, w)))
    shrunk, sparse = (
        next(name for name, w in fits.items() if w == [method([1], [each], 1) for each in plain])
        for method in (ridge, lasso)
    )
    return {
        "slope": lambda w, **at: slope(lambda w: squared(x, y, w) + at["lambda"] * side * w, w),
        "best": lasso(x, y, known["strength"]),
        "zero": f"lambda >= {threshold}",
        "path": lambda **at: lasso(x, y, at["lambda"]),
        "match": letters(question, "match", f"{shrunk} is ridge and {sparse}"),
    }


def lasso_backwards(low, high, first, second, strength, slope, middle, last, **features):
    def reading(sign, x):
        """The first reading that gives the slope, when the others are 0."""
        return sign * first_where(lambda size: abs(lasso(x, [sign * size, 0, 0], strength)) >= abs(slope))

    def vanishes_at(square, weight):
        x = [1] * int(square) + [0] * int(6 - square)  # times √6, for a mean square of `square`
        return 6 * first_where(lambda strength: not lasso(x, [weight * each for each in x], strength))

    _, second_last, final = sorted(vanishes_at(features[f"square{j}"], features[f"weight{j}"]) for j in (1, 2, 3))
    return {
        "zero": f"lambda >= {(high * first - low * second) / (first - second)}",
        "readings": [reading(1 if slope > 0 else -1, [1, middle, last]), 0, 0],
        "survivor": f"{second_last} <= lambda < {final}",
    }


def error_curve(question):
    """Points of a sketch, drawn from the prompt."""
    prompt = part(question, "curve")["prompt"]
    _, _, start, _, *best = map(float, numbers_in(prompt))
    if best:
        return f"(0, {start}), ({best[0]}, 1), (10, 8)"
    return f"(0, {start}), (5, 2), (10, 0.5)" if "$d$" in prompt else f"(0, {start}), (5, 7), (10, 9)"


def cross_validate(question):
    heads, _, *rows = [line.strip("| ").split(" | ") for line in question["text"].splitlines() if line.startswith("|")]
    known, k = given(question), sum("Fold" in head for head in heads)

    def errors(v=None):
        return {row[0]: mean(v if "v" in cell else Fraction(cell) for cell in row[1 : k + 1]) for row in rows}

    answers = {}
    if "rows" in known:
        fold_of_row = [row % k for row in range(int(known["rows"] - known["test"]))]
        answers["rows"] = sum(fold != 0 for fold in fold_of_row)
        answers["fits"] = len(list(product(range(int(known["strengths"])), range(int(known["degrees"])), range(k))))
    if "asked" in known:
        best = min(errors(), key=errors().get)
        return answers | {"error": errors()[str(known["asked"])], "best": letters(question, "best", f"= {best}$")}

    named = re.search(r"= (\d+)\$", part(question, "gap")["prompt"])[1]

    def ahead(v):
        return sum(error <= errors(v)[named] for name, error in errors(v).items() if name != named)

    if "rows" in known:
        return answers | {"gap": f"v > {first_where(lambda v: ahead(v) == 0)}", "curve": error_curve(question)}
    folds = next(k for k in range(2, 99) if (k - 1) * known["scored"] == known["learnt"])
    n = int(known["readings"])
    y = [Fraction(i * i) for i in range(n)]
    held_out = mean((y[i] - mean(y[:i] + y[i + 1 :])) ** 2 for i in range(n))
    return {
        "gap": f"{first_where(lambda v: ahead(v) >= 1)} < v < {first_where(lambda v: ahead(v) >= 2)}",
        "candidates": next(count for count in range(99) if count * folds + 1 == known["fits"]),
        "one-out": known["risk"] * held_out / mean((each - mean(y)) ** 2 for each in y),
    }
