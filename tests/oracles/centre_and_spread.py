import re
from fractions import Fraction
from functools import cache, partial
from itertools import combinations_with_replacement
from math import sqrt

from tests.oracles.brute_force import LOSS, best_constants, letters, part

SCORE = {**LOSS, "zero-one": lambda miss: miss != 0, "cubed": lambda miss: abs(miss) ** 3}


def risk(loss, y, h):
    misses = [value - h for value in y]
    return max(map(abs, misses)) if loss == "max" else Fraction(sum(map(SCORE[loss], misses))) / len(y)


def lowest_points(score, grid):
    scores = {h: score(h) for h in grid}
    lowest = min(scores.values())
    return [h for h in scores if scores[h] == lowest]


def best(loss, y):
    if loss == "squared":
        return best_constants(loss, y)
    return lowest_points(lambda h: risk(loss, y, h), [Fraction(k, 2) for k in range(2 * min(y), 2 * max(y) + 1)])


def least(loss, y):
    return risk(loss, y, best(loss, y)[0])


def best_reading(y):
    """A best constant under absolute loss, without a grid: one of the readings always is."""
    return min(y, key=lambda h: sum(abs(value - h) for value in y))


def vertex(score):
    left, middle, right = map(score, (-1, 0, 1))
    return (left - right) / (2 * (left + right - 2 * middle))


def stretch(points):
    return f"[{min(points)}, {max(points)}]"


def centre_spread(question, y, z=None):
    names = {"squared": "variance", "absolute": "mean absolute deviation from the median"}
    lists = {"y": y, "z": z} if z else {"y": y}
    answers = {f"{loss}-{name}": least(loss, lists[name]) for loss in LOSS for name in lists}
    a, b = (max(lists, key=lambda name: answers[f"{loss}-{name}"]) for loss in LOSS)
    if z:
        answers["wider"] = letters(question, "wider", f"${a}$ under {'both' if a == b else 'squared'}")
    name = letters(question, "name", names[question["given"]["named"]])
    return {**answers, "sd": sqrt(answers["squared-y"]), "name": name}


def mode_zero_one(question, y, z=None):
    answers = {
        "risk": risk("zero-one", y, Fraction(question["given"]["at"])),
        "modes": best("zero-one", y),
        "least-y": least("zero-one", y),
    }
    if z:
        answers["least-z"] = least("zero-one", z)
        answers["cluster"] = letters(question, "cluster", f"${min('yz', key=lambda name: answers[f'least-{name}'])}$")
    return answers


def lp_midrange(question, y):
    at, (limit,) = int(question["given"]["at"]), best("max", y)
    grid = [k / 50 for k in range(50 * min(y), 50 * max(y))]
    places = {f"h_{p}": min(grid, key=lambda h: sum(abs(value - h) ** p for value in y)) for p in (1, 2, 4)}
    places["infty"] = limit
    answers = {
        "formula": lambda h: risk("cubed", y, h),
        "risk": risk("cubed", y, at),
        "limit": limit,
        "least-miss": least("max", y),
        "largest-miss": lambda h: risk("max", y, h),
        "root-limit": round(sum(abs(value - at) ** 200 / len(y) for value in y) ** (1 / 200)),
    }
    if any(each["id"] == "order" for each in question["parts"]):
        answers["order"] = letters(question, "order", *sorted(places, key=places.get))
    return answers


def match_minimiser(question, y):
    answers = {}
    for each in question["parts"]:
        if each["kind"] == "choice":
            (h,) = best(each["id"], y)
            (answers[each["id"]],) = [one["id"] for one in each["choices"] if int(one["text"].split()[-1]) == h]
        else:
            wrong, right = map(int, re.findall(r"\d+", each["prompt"])[:2])
            new = [right if value == wrong else value for value in y]
            loss = next((name for name in LOSS if name in each["prompt"]), "max")
            (answers[each["id"]],) = [vertex(partial(risk, loss, new))] if loss == "squared" else best(loss, new)
    return answers


def edit_data(question, y):
    given = question["given"]
    new = [*y, int(given["added"])] if "added" in given else [value for value in y if value != int(given["dropped"])]
    wild = [*sorted(y)[:-1], 100 * max(y)]
    times, loss = re.search(r"(\d) times.*average (\w+)", part(question, "repeated")["prompt"]).groups()
    assert least(loss, y * int(times)) == least(loss, y)
    replaced = [[*y[:place], value, *y[place + 1 :]] for place in range(len(y)) for value in range(-5, 30)]
    return {
        "mean": best("squared", new)[0],
        "medians": stretch(best("absolute", new)),
        **{f"least-{each}": least(each, new) for each in LOSS},
        "wild-mean": vertex(lambda h: risk("squared", wild, h)),
        "wild-median": best_reading(wild),
        "repeated": letters(question, "repeated", "the same"),
        "bounds": stretch(list(map(best_reading, replaced))),
    }


def transform_data(question, y):
    def least_moved(a, b):
        moved = [a * value + b for value in y]
        if "squared" in part(question, "any-scale")["prompt"]:
            return risk("squared", moved, vertex(partial(risk, "squared", moved)))
        return risk("absolute", moved, best_reading(moved))

    z = [int(question["given"]["a"]) * value + int(question["given"]["b"]) for value in y]
    return {
        **{f"{loss}-centre": best(loss, z)[0] for loss in LOSS},
        **{f"{loss}-spread": least(loss, z) for loss in LOSS},
        "sd": sqrt(least("squared", z)),
        "any-scale": least_moved,
        "formula": lambda h: risk("squared", z, h),
    }


def readings_like(summary):
    """Some list with this size, mean and variance: pairs either side of the mean, and the rest on it."""
    size, mean, variance = map(int, summary.split(", "))
    left, readings = size * variance, []
    while left >= 2:
        distance = int(sqrt(left / 2))
        readings += [mean - distance, mean + distance]
        left -= 2 * distance**2
    readings += [mean - Fraction(1, 2), mean + Fraction(1, 2)] * 2 * left
    assert len(readings) <= size
    return readings + [mean] * (size - len(readings))


def pool_groups(question, y=None, z=None):
    answers = {"medians": stretch(best("absolute", y + z))} if y else {}
    y, z = (y, z) if y else (readings_like(question["given"][name]) for name in "yz")
    centre = vertex(lambda h: risk("squared", y + z, h))
    return {
        **answers,
        "pooled": lambda a, b: sum([a] * len(y) + [b] * len(z)) / len(y + z),
        "mean": centre,
        "least": risk("squared", y + z, centre),
        "formula": lambda h: risk("squared", y + z, h),
    }


def first(lists, fits):
    return next((list(y) for y in lists if fits(y)), "none")


def with_centres(mean, median):
    lists = ((*four, 5 * mean - sum(four)) for four in combinations_with_replacement(range(median + 1), 4))
    return first(lists, lambda y: min(y) >= 0 and sorted(y)[2] == median)


def with_least(loss, h, lowest):
    lists = combinations_with_replacement(range(h - 6, h + 7), 4)
    return first(lists, lambda y: risk(loss, y, h) == lowest and h in best(loss, y))


def with_order(mode, names):
    def fits(y):
        centres = {"mode": mode, "median": sorted(y)[2], "mean": sum(y) / 5}
        low, middle, high = map(centres.get, names)
        return low < middle < high and lowest_points(lambda h: -y.count(h), y) == [mode]

    return first(((mode, mode, *rest) for rest in combinations_with_replacement(range(mode - 9, mode + 10), 3)), fits)


def unknown_values(y, h, loss):
    def is_best(u):
        return all(risk(loss, [*y, u], h) < risk(loss, [*y, u], h + step) for step in (-tiny, tiny))

    tiny, far = Fraction(1, 100), 30
    found = list(filter(is_best, range(-far, far + 1)))
    if not found:
        return "none"
    return ("(-inf" if found[0] == -far else f"[{found[0]}") + (", inf)" if found[-1] == far else f", {found[-1]}]")


CLAIMS = {
    "above four": lambda y: sum(y) > 5 * y[3],
    "median is the smallest": lambda y: y[0] == y[2] < y[4],
    "is below the least": lambda y: least("squared", y) < least("absolute", y),
    "no reading is repeated": lambda y: sum(y) == 5 * y[2] and len(set(y)) == 5,
    "Five different": lambda y: len(best("zero-one", y)) == 5,
    "not one of the readings": lambda y: sum(y) / 5 not in y and sum(y) < 5 * y[2],
    "0–1 loss is 1": lambda y: least("zero-one", y) == 1,
    "squared loss is 0": lambda y: least("squared", y) == 0 < least("absolute", y),
    "best under absolute": lambda y: len(best("absolute", y)) > 1,
    "best under squared": lambda y: len(best("squared", y)) > 1,
    "mean is the largest": lambda y: 5 * y[0] < sum(y) == 5 * y[4],
}


@cache
def can_happen(claim):
    (fits,) = [fits for words, fits in CLAIMS.items() if words in claim]
    return any(map(fits, combinations_with_replacement(range(5), 5)))


def construct_data(question):
    given = question["given"]
    known = list(map(int, given["readings"].split(", ")))
    answers = {
        "centres": with_centres(int(given["mean"]), int(given["median"])),
        "unknown": unknown_values(known, int(given["target"]), given["target_loss"]),
        "impossible": [each["id"] for each in part(question, "impossible")["choices"] if not can_happen(each["text"])],
    }
    if "least" in given:
        answers["spread"] = with_least(given["loss"], int(given["best"]), Fraction(given["least"]))
    if "mode" in given:
        answers["order"] = with_order(int(given["mode"]), given["order"].split(" < "))
    return answers
