from fractions import Fraction
from itertools import product
from math import exp, log
from statistics import mean

from tests.oracles.brute_force import letters, part
from tests.oracles.regularisation import given, numbers_in


def chance(z):
    return 1 / (1 + exp(-z))


def root(function, low=-30.0, high=30.0):
    """Where a monotone function is 0, by bisection."""
    for _ in range(70):
        middle = (low + high) / 2
        low, high = (low, middle) if (function(middle) > 0) == (function(high) > 0) else (middle, high)
    return low


def ticked(question, id, holds):
    return ", ".join(each["id"] for each in part(question, id)["choices"] if holds(*numbers_in(each["text"])))


def rates(examples, cut):
    called = [label for p, label in examples if p >= cut]
    return Fraction(sum(called), len(called) or 1), Fraction(sum(called), sum(label for _, label in examples))


def logistic_predict(question, z=(), a=(), b=(), p=(), y=()):
    known = given(question)
    if p:
        first, second = (root(lambda z, name=name: chance(z) - known[name]) for name in ("before", "after"))
        weight = (second - first) / (known["end"] - known["start"])
        good = [
            cut
            for cut in (Fraction(k, 100) for k in range(101))
            for precision, recall in [rates(list(zip(p, y, strict=True)), cut)]
            if precision >= known["precision"] and recall >= known["recall"]
        ]
        assert len(good) == 100 * (good[-1] - good[0]) + 1
        return {
            "weight": weight,
            "chance": chance(first + weight * (known["asked"] - known["start"])),
            "cuts": f"{good[0] - Fraction(1, 100)} < t <= {good[-1]}",
        }
    w0, w1, w2, cut = known["w0"], known["w1"], known.get("w2", 0), known["cut"]
    here = chance(w0 + w1 * known["x1"] + w2 * known.get("x2", 0))
    if not z:
        return {
            "chance": here,
            "odds": here / (1 - here),
            "boundary": root(lambda x: chance(w0 + w1 * x) - 0.5),
            "called": ticked(question, "called", lambda x: chance(w0 + w1 * x) >= cut),
        }
    examples = [
        (chance(score), label)
        for label, counts in ((1, a), (0, b))
        for score, count in zip(z, counts, strict=True)
        for _ in range(count)
    ]
    precision, recall = rates(examples, cut)
    line = f"1/(1 + exp(-(({w0}) + ({w1}) x1 + ({w2}) x2))) = {cut}"
    return {"chance": here, "line": line, "precision": precision, "recall": recall}


def cross_entropy(examples, w0, w1):
    return mean(-log(chance((w0 + w1 * x) * (1 if label == 1 else -1))) for x, label in examples)


def slope(function, at):
    return (function(at + 1e-5) - function(at - 1e-5)) / 2e-5


def endless_slopes(examples, intercepts):
    """The slopes, of 1 and -1, with which some boundary leaves no example on the wrong side."""
    return [
        w1
        for w0, w1 in product(intercepts, (1, -1))
        if all((w0 + w1 * x) * (1 if label == 1 else -1) >= 0 for x, label in examples)
    ]


def lowest(function, low=-5.0, high=5.0):
    return root(lambda at: slope(function, at), low, high)


def logistic_gradient(question, x=(), y=()):
    known, examples = {name: float(value) for name, value in given(question).items()}, list(zip(x, y, strict=True))
    if not x:
        return logistic_backwards(question, **known)
    has_intercept = "w1" in known
    w0, w1 = (known["w0"], known["w1"]) if has_intercept else (0, known["w0"])
    gradient = [
        slope(lambda w: cross_entropy(examples, w, w1), w0),
        slope(lambda w: cross_entropy(examples, w0, w), w1),
    ]
    step = [w - known["rate"] * each for w, each in zip((w0, w1), gradient, strict=True)]
    if endless := endless_slopes(examples, range(-6, 7) if has_intercept else [0]):
        exists = r"\to \infty" if endless[0] > 0 else r"\to -\infty"
    else:  # a convex risk is lowest on the side to which it falls from the best flat model
        flat = lowest(lambda w: cross_entropy(examples, w, 0)) if has_intercept else 0
        exists = "> 0" if slope(lambda w: cross_entropy(examples, flat, w), 0) < 0 else "< 0"
    return {
        "risk": cross_entropy(examples, w0, w1),
        "slope": lambda w: round(slope(lambda w: cross_entropy(examples, 0, w), float(w)), 12),
        "gradient": gradient,
        "step": step if has_intercept else step[1],
        "exists": letters(question, "exists", exists),
    }


def logistic_backwards(question, x, rate, before, after):
    def moved(z, label):
        return before - rate * slope(lambda change: cross_entropy([(x, label)], z, change), 0) - after

    (label,) = [label for label in (0, 1) if moved(-9, label) * moved(9, label) < 0]
    near, size, ones, _, far, more, more_ones, _ = numbers_in(part(question, "groups")["prompt"])
    scores = [
        lowest(lambda z, k=k, n=n: cross_entropy([(0, int(i < k)) for i in range(int(n))], z, 0))
        for k, n in ((ones, size), (more_ones, more))
    ]
    prompt = part(question, "overlap")["prompt"]
    examples = list(zip(map(int, numbers_in(prompt)[1:7]), [1, 1, 1, 0, 0, 0], strict=True))
    added = int("of class 1" in prompt)
    good = [t for t in range(-25, 26) if not endless_slopes([*examples, (t, added)], range(-26, 27))]
    return {
        "chance": chance(root(lambda z: moved(z, label), -9, 9)),
        "groups": (scores[1] - scores[0]) / (far - near),
        "overlap": f"t < {good[-1] + 1}" if good[0] == -25 else f"t > {good[0] - 1}",
    }


def hinge_margin(question, x, y):
    known = given(question)

    def risk(w0, w1, more=()):
        return mean(max(Fraction(0), 1 - b * (w0 + w1 * a)) for a, b in [*zip(x, y, strict=True), *more])

    if "slope" in known:
        good = [w0 for w0 in (Fraction(k, 2) for k in range(-130, 131)) if not risk(w0, known["slope"])]
        through_two = [
            (b - w1 * a, w1)
            for (a, b), (u, v) in product(zip(x, y, strict=True), repeat=2)
            if b > v
            for w1 in [Fraction(b - v) / (a - u)]
        ]
        places = (Fraction(k, 2) for k in range(-30, 31))
        (lost,) = [t for t in places if risk(known["w0"], known["w1"], [(t, known["label"])]) == known["risk"]]
        gentlest = min((w for w in through_two if not risk(*w)), key=lambda w: abs(w[1]))
        return {"intercepts": f"{good[0]} <= w0 <= {good[-1]}", "gentlest": list(gentlest), "lost": lost}
    if "asked" in known:
        margins = {a: b * (known["w0"] + known["w1"] * a) for a, b in zip(x, y, strict=True)}
        margin = margins[known["asked"]]
        return {
            "margins": list(margins.values()),
            "losses": [int(margin < 0), max(0, 1 - margin), -log(chance(margin))],
            "costly": ticked(question, "costly", lambda a: margins[a] < 1),
            "risk": risk(known["w0"], known["w1"]),
        }
    step = Fraction(1, 4)
    risks = {k * step: risk(0, k * step) for k in range(-16, 17)}
    best = [w for w in risks if risks[w] == min(risks.values())]
    corners = [w for w in list(risks)[1:-1] if risks[w - step] + risks[w + step] != 2 * risks[w]]
    return {
        "risk": risk(0, known["w"]),
        "corners": f"{{{', '.join(map(str, corners))}}}",
        "graph": lambda w: risk(0, w),
        "best": f"w >= {best[0]}"
        if best[-1] == 4
        else f"w <= {best[-1]}"
        if best[0] == -4
        else f"[{best[0]}, {best[-1]}]",
    }
