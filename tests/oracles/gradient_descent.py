from fractions import Fraction
from itertools import pairwise

import numpy as np

from tests.oracles.brute_force import letters, part, risk
from tests.oracles.formulas import defined, edge, numbers, slope, stretch


def given_in(question):
    return {name: numbers(text)[0] if ", " not in text else numbers(text) for name, text in question["given"].items()}


def descend(f, w, size, steps=1):
    for _ in range(steps):
        w -= size * slope(f, w)
    return w


def zero_of(straight):
    """Where a straight line is 0, from its values at 1 and 2."""
    return 1 - straight(Fraction(1)) / (straight(Fraction(2)) - straight(Fraction(1)))


def loss_in(question, x, y):
    return (lambda w: risk("squared", x, y, w)) if x else defined("R", question["text"])


def descent_steps(question, x=(), y=()):
    f, given = loss_in(question, x, y), given_in(question)
    start, size = given["start"], given["size"]

    def after(t):
        w = start
        for _ in range(abs(int(t))):
            at_0, at_1 = descend(f, 0, size), descend(f, 1, size)
            w = at_0 + (at_1 - at_0) * w if t > 0 else (w - at_0) / (at_1 - at_0)
        return w

    return {
        "slope": lambda w: slope(f, w),
        "rule": lambda w: descend(f, w, size),
        "first": descend(f, start, size),
        "second": descend(f, start, size, 2),
        "every-step": after,
        "origin": "end" in given and zero_of(lambda w: descend(f, w, size, 2) - given["end"]),
    }


def step_size(question, x=(), y=()):
    given = given_in(question)
    if "share" in given:
        return trough(defined("R", question["text"], "w1, w2"), given["share"])
    f, start = loss_in(question, x, y), given["start"]
    best = given["best"] if "best" in given else zero_of(lambda w: slope(f, w))
    steepness = slope(f, start, Fraction(1, 10**4)).limit_denominator(100)
    lands, tried = (start - best) / steepness, start - given["tried"] * steepness
    fate = "stops short" if (tried - best) * (start - best) > 0 else "lower" if f(tried) < f(start) else "higher"
    mirror = edge(lambda size: f(start - size * steepness) < f(start), lands, 1000)
    return {
        "lands": lands,
        "cycles": mirror.limit_denominator(2000),
        "range": stretch(lambda size: abs(start - size * steepness - best) < abs(start - best), [lands]),
        "fate": letters(question, "fate", fate),
    }


def trough(f, share):
    sections = [lambda w: f(w, 0), lambda w: f(0, w)]
    bends = [slope(each, 1) - slope(each, 0) for each in sections]

    def rate(size):
        return max(abs(1 - size * bend) for bend in bends)

    fastest = edge(lambda size: rate(size + Fraction(1, 10**12)) < rate(size), 0, 2).limit_denominator(2000)
    return {
        "range": stretch(lambda size: rate(size) < 1, [fastest]),
        "fastest": fastest,
        "rate": rate(fastest),
        "fast-enough": stretch(lambda size: rate(size) <= share, [fastest]),
    }


def descent_on_graph(question):
    given, corners = given_in(question), [[*map(Fraction, each)] for each in question["figures"][0]["points"]]
    start, size = given["start"], given["size"]

    def f(w):
        (a, low), (b, high) = next((each for each in pairwise(corners) if w <= each[1][0]), corners[-2:])
        return low + (high - low) * (w - a) / (b - a)

    def bottom(w):
        for _ in range(40):
            w = min(w, w - Fraction(1, 2), w + Fraction(1, 2), key=f)
        return w

    answers = {name: descend(f, start, size, t) for t, name in enumerate(["first", "second", "third"], start=1)}
    ids, deepest = [each["id"] for each in question["parts"]], min(corners, key=lambda corner: corner[1])[0]
    if "starts" in ids:
        options = {each["id"]: Fraction(each["text"][5:-1]) for each in part(question, "starts")["choices"]}
        answers["starts"] = [id for id, w in options.items() if bottom(w) == deepest]
    if "jump" in ids:
        near, steepness, level = (given["target"] + size * k for k in range(-6, 7)), slope(f, start), f(bottom(start))
        origins = [w for w in near if descend(f, w, size) == given["target"]]
        answers["origins"] = f"{{{', '.join(map(str, origins))}}}"
        answers["jump"] = stretch(lambda a: f(start - a * steepness) < level, [(start - deepest) / steepness])
    return {**answers, "bottom": bottom(start)}


def gradient(f, w):
    return np.array([slope(lambda a: f(a, w[1]), w[0]), slope(lambda b: f(w[0], b), w[1])])


def line_risk(x, y):
    return lambda w0, w1: risk("squared", x, [each - w0 for each in y], w1)


def gradient_step(question, x=(), y=()):
    given = given_in(question)
    w, size = np.array(given["start"]), given["size"]
    if "intercept" in given:
        x = given["x"]
        last = zero_of(lambda v: (w - size * gradient(line_risk(x, [*given["y"], v]), w))[0] - given["intercept"])
        y = [*given["y"], last]
    f = line_risk(x, y) if x else defined("R", question["text"], "w1, w2")
    full = gradient(f, w)
    answers = {"gradient": [*full], "step": [*w - size * full], "risk": f(*w - size * full)}
    if x:
        own = {a: gradient(line_risk([a], [b]), w) for a, b in zip(x, y, strict=True)}
        at = given["example"]
        fitting = zero_of(lambda a: (w - a * own[at]) @ [1, at] - y[x.index(at)])
        answers |= {"single": [*w - size * own[at]], "fitted": [*w - fitting * own[at]]}
    if "intercept" in given:
        against = letters(question, "against", *(f"= {a}$" for a in x if own[a][1] * full[1] < 0))
        answers |= {"reading": last, "slope": answers["step"][1], "against": against}
    return answers


def descent_backwards(question):
    given, prompts = given_in(question), {each["id"]: each["prompt"] for each in question["parts"]}
    if "best" in prompts:
        one, one_end, other, other_end = given["best-runs"]
        best = zero_of(lambda w: one_end + (other_end - one_end) * (w - one) / (other - one) - w)
        a = zero_of(lambda a: slope(lambda w: a * (w - best) ** 2, one) - given["size-slope"])
        size = zero_of(lambda size: descend(lambda w: a * (w - best) ** 2, other, size) - other_end)
        return {"best": best, "size": size, "least": given["least-risk"] - a * (one - best) ** 2}

    def miss(id, f, **unknown):
        run = {name: given.get(f"{id}-{name}") for name in ("start", "size", "end")} | unknown
        return descend(f, run["start"], run["size"]) - run["end"]

    def loss(id, **known):
        return defined("R", prompts[id], **known)

    solvers = {
        "slope": lambda: zero_of(lambda s: miss("slope", lambda w: s * w)),
        "size": lambda: zero_of(lambda size: miss("size", loss("size"), size=size)),
        "start": lambda: zero_of(lambda start: miss("start", loss("start"), start=start)),
        "coefficient": lambda: zero_of(lambda k: miss("coefficient", loss("coefficient", k=k))),
        "gradient": lambda: [
            zero_of(lambda s, a=a, b=b: miss("gradient", lambda w: s * w, start=a, end=b))
            for a, b in zip(given["gradient-start"], given["gradient-end"], strict=True)
        ],
    }
    return {id: solvers[id]() for id in prompts}
