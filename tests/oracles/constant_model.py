import re
from fractions import Fraction

from tests.oracles.brute_force import OTHER, best_constants, letters, part, risk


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


def derive_mean(question, **data):
    given = question["given"]
    name, scale = given["readings"], Fraction(given["scale"])
    constant = next(iter(part(question, "second")["symbols"]))

    def loss(values, h):
        y = (data or values)[name]
        return scale * risk("squared", [1] * len(y), y, h)

    # Central differences are exact for a parabola.
    def slope(values, h):
        return (loss(values, h + 1) - loss(values, h - 1)) / 2

    def bend(values, h):
        return loss(values, h + 1) - 2 * loss(values, h) + loss(values, h - 1)

    def best(**values):
        return -slope(values, 0) / bend(values, 0)

    total, size = (sum(data[name]), len(data[name])) if data else (f"sum({name}_i)", "n")
    return {
        "derivative": lambda **values: slope(values, values[constant]),
        "equation": f"{constant} = {total}/{size}",
        "working": f"2 ({scale}) ({constant} - mean({name})) = 0\n{constant} = mean({name})",
        "best": best() if data else best,
        "second": lambda **values: bend(values, values[constant]),
        "least": lambda **values: loss(values, best(**values)),
    }


def mean_balance(question, y):
    given = {name: int(value) for name, value in question["given"].items()}
    (balance,), trial = best_constants("squared", y), given["trial"]
    answers = {
        "below": sum(max(trial - value, 0) for value in y),
        "above": sum(max(value - trial, 0) for value in y),
        "balance": balance,
    }
    if "moved" not in given:
        return answers

    def is_zero(option):
        h = balance if "h^*" in option else int(re.search(r"\d+", option)[0])
        if "number" in option:
            return sum(value > h for value in y) == sum(value < h for value in y)
        term = abs if "lvert" in option else (lambda miss: miss**2) if "^2" in option else (lambda miss: miss)
        return sum(term(value - h) for value in y) == 0

    options = [choice["text"] for choice in part(question, "vanishing")["choices"]]
    (missing,) = [
        new
        for new in (Fraction(halves, 2) for halves in range(200))
        if sum(value - given["moved"] for value in y + [new] * given["added"]) == 0
    ]
    return answers | {"vanishing": letters(question, "vanishing", *filter(is_zero, options)), "missing": missing}


def risk_from_variance(question):
    given = {name: int(value) for name, value in question["given"].items()}

    def loss(mean, sd, h):
        """On two readings that have this mean and standard deviation."""
        return risk("squared", [1, 1], [mean - sd, mean + sd], h)

    constants = range(50)
    if "mean" in given:
        mean, sd = given["mean"], given["sd"]
    else:
        ((mean, sd),) = [
            (mean, sd)
            for mean in constants
            for sd in range(10)
            if (loss(mean, sd, given["at"]), loss(mean, sd, given["other"])) == (given["risk"], given["other-risk"])
        ]
    losses = {h: loss(mean, sd, h) for h in constants}
    within = [h for h in constants if losses[h] <= given.get("target", sd**2)]
    ends = within and ("{{{}, {}}}" if "mean" in given else "[{}, {}]").format(within[0], within[-1])
    return {
        "best": min(constants, key=losses.get),
        "least": min(losses.values()),
        "sd": sd,
        "risk": losses[given["at"]],
        "twin": next(h for h in constants if h != given["at"] and losses[h] == losses[given["at"]]),
        "constants": ends or "none",
    }
