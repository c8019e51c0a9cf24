"""Random formulas as plain tuples, with a printer and an evaluator that share no code with the checker."""

import statistics
from fractions import Fraction
from itertools import product

SYMBOLS = {"a": "real", "h": "real", "y": "data"}
ONE, TWO = ("number", 1), ("number", 2)


def formula(random, depth, *, data=True, in_sum=False):
    if depth == 0 or random.random() < 0.1:
        leaves = [("number", random.randint(1, 5)), ("name", "h"), ("name", "h"), ("name", "a")]
        return random.choice(leaves + [("name", "y_i")] * 4 * in_sum + [("name", "n")] * data)
    operations = ["+", "+", "-", "-", "*", "*", "/", "square", "abs", "max", "min", "sign"]
    operation = random.choice(operations + ["sum", "sum", "mean", "mean", "median", "var"] * (data and not in_sum))
    in_sum |= operation in ("sum", "mean", "median", "var")
    count = 2 if operation in ("+", "-", "*", "/", "max", "min") else 1
    return (operation, *[formula(random, depth - 1, data=data, in_sum=in_sum) for _ in range(count)])


def typed(tree, *, latex=False):
    operation, *parts = tree
    if operation in ("number", "name"):
        return str(parts[0])
    plain = {"+": "({} + {})", "-": "({} - {})", "*": "({}*{})", "/": "({}/{})", "square": "({}^2)"}
    tex = {
        "*": r"\left({} \cdot {}\right)",
        "/": r"\frac{{{}}}{{{}}}",
        "abs": r"\left|{}\right|",
        "sum": r"\left(\sum_{{i=1}}^n {}\right)",
        "sqrt": r"\sqrt{{{}}}",
    }
    call = f"({operation}({', '.join(['{}'] * len(parts))}))"
    return (plain | tex if latex else plain).get(operation, call).format(*[typed(one, latex=latex) for one in parts])


def value(tree, point):
    """Raises `ZeroDivisionError` at a singular point."""
    operation, *parts = tree
    if operation == "number":
        return Fraction(parts[0])
    if operation == "name":
        return Fraction(len(point["y"]) if parts[0] == "n" else point[parts[0]])
    over = {"sum": sum, "mean": statistics.mean, "median": statistics.median, "var": statistics.pvariance}
    if operation in over:
        return over[operation]([value(parts[0], point | {"y_i": reading}) for reading in point["y"]])
    return {
        "+": lambda u, v: u + v,
        "-": lambda u, v: u - v,
        "*": lambda u, v: u * v,
        "/": lambda u, v: u / v,
        "square": lambda u: u * u,
        "sign": lambda u: Fraction((u > 0) - (u < 0)),
        "abs": abs,
        "max": max,
        "min": min,
    }[operation](*[value(part, point) for part in parts])


def differ_at(one, other, point):
    try:
        return value(one, point) != value(other, point)
    except ZeroDivisionError:
        return False


def differ(one, other, random):
    values = [Fraction(top, 2) for top in range(-12, 13)] + [Fraction(1, 50), -40, 40, 3000, -3000]
    small = [(a, h) for a, h in product(range(-2, 3), repeat=2)]
    for a, h in small + [random.choices(values, k=2) for _ in range(150)]:
        readings = random.choices([*random.sample(values, 3), a, h], k=random.randint(1, 6))
        if differ_at(one, other, {"a": a, "h": h, "y": readings}):
            return True
    return False


def rewritten(tree, random):
    """The same function, by identities applied all through the tree."""
    operation, *parts = tree
    if operation in ("number", "name"):
        return random.choice([tree, tree, tree, ("-", ("*", TWO, tree), tree), ("ln", ("exp", tree))])
    u, v = (*[rewritten(part, random) for part in parts], None)[:2]
    minus_u, size = ("-", ("number", 0), u), ("name", "n")
    identities = {
        "+": [("+", v, u), ("+", ("max", u, v), ("min", u, v))],
        "-": [("-", ("-", ONE, v), ("-", ONE, u))],
        "*": [("*", v, u), ("/", ("-", ("square", ("+", u, v)), ("square", ("-", u, v))), ("number", 4))],
        "/": [("*", u, ("/", ONE, v))],
        "square": [("*", u, u), ("square", ("abs", u))],
        "abs": [("max", u, minus_u), ("sqrt", ("square", u)), ("*", u, ("sign", u))],
        "max": [("/", ("+", ("+", u, v), ("abs", ("-", u, v))), TWO)],
        "min": [("-", ("+", u, v), ("max", v, u))],
        "sign": [("-", ("number", 0), ("sign", minus_u))],
        "sum": [("*", size, ("mean", u)), ("-", ("sum", ("+", u, ONE)), size)],
        "mean": [("/", ("sum", u), size)],
        "median": [("-", ("number", 0), ("median", minus_u))],
        "var": [("-", ("mean", ("square", u)), ("square", ("mean", u)))],
    }
    return random.choice([(operation, u, v)[: len(tree)], *identities[operation]])


def mutated(tree, random):
    """One slip somewhere, which may or may not change the function."""
    operation, *parts = tree
    if operation in ("number", "name"):
        return random.choice([("abs", tree), ("+", tree, ONE), ("max", tree, ("number", -4)), ("name", "h")])
    if random.random() < 0.3:
        slips = {"+": "-", "-": "+", "*": "+", "/": "*", "square": "abs", "abs": "square", "max": "min", "min": "max"}
        return (slips | {"sign": "abs", "sum": "mean", "mean": "median"}).get(operation, "mean"), *parts
    place = random.randrange(len(parts))
    return (operation, *parts[:place], mutated(parts[place], random), *parts[place + 1 :])
