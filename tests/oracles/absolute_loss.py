import statistics
from fractions import Fraction
from itertools import combinations_with_replacement

from tests.oracles.brute_force import best_constants, letters, part, risk

NUDGE = Fraction(1, 1000)


def loss(y, h):
    return risk("absolute", [1] * len(y), y, h)


def slope(y, h):
    return (loss(y, h + NUDGE) - loss(y, h)) / NUDGE


def minimisers(y):
    best = best_constants("absolute", y)
    return f"[{best[0]}, {best[-1]}]"


def median_interval(question, y=None, v=(), k=()):
    y = y or [value for value, count in zip(v, k, strict=True) for _ in range(count)]
    best = best_constants("absolute", y)
    return {
        "median": statistics.median(y),
        "how-many": letters(question, "how-many", "Exactly one" if len(best) == 1 else "Infinitely many"),
        "minimisers": minimisers(y),
        "least": loss(y, best[0]),
    }


def abs_slope(question, y):
    given = {name: int(value) for name, value in question["given"].items()}
    jumps = {h: slope(y, h) - slope(y, h - NUDGE) for h in range(30)}
    return {
        "one-loss": slope([given["reading"]], given["at"]),
        "slope": slope(y, given["at"]),
        "beyond": slope(y, given.get("beyond", 0)),
        "formula": lambda h, y: (loss(y, h + NUDGE) - loss(y, h - NUDGE)) / (2 * NUDGE),
        "corners": [h for h, jump in jumps.items() if jump],
        "jump": jumps.get(given.get("repeated")),
    }


def abs_risk_step(question):
    given = dict(question["given"])
    passed = [int(value) for value in given.pop("passed").split(",") if value]
    given = {name: Fraction(value) for name, value in given.items()}
    start, end, limit = given["start"], given["end"], given["limit"]
    # Any readings with these counts change the loss by as much between the two constants.
    y = [0] * int(given["below"]) + passed + [100] * int(given["above"])
    tenths = (Fraction(k, 10) for k in range(400))
    inside = [value for value in tenths if (value > limit) == (start > limit)]
    return {
        "slope": slope(y, start),
        "end-slope": slope(y, end),
        "risk": given["risk"] + loss(y, end) - loss(y, start),
        "mean": next(value for value in inside if loss([value], limit) == given["limit-risk"]),
    }


def read_risk_graph(question):
    def fits(y, figure):
        return all(abs(loss(y, int(h)) - height) < 1e-9 for h, height in figure["curves"][0]["points"])

    first, second = question["figures"]
    corners, given = [int(h) for h, _ in first["points"]], question["given"]
    datasets = (sorted([*corners, *extra]) for n in range(5) for extra in combinations_with_replacement(corners, n))
    y = next(y for y in datasets if fits(y, first) and y.count(int(given.get("single", corners[0]))) == 1)
    options = [choice["text"] for choice in part(question, "match")["choices"]]
    (match,) = [option for option in options if fits([int(value) for value in option.split(",")], second)]
    return {
        "minimisers": minimisers(y),
        "size": len(y),
        "repeats": y.count(int(given.get("repeated", 0))),
        "readings": y,
        "match": letters(question, "match", match),
    }
