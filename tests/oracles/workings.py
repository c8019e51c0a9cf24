"""Holds each line of a working to random data, with a reader of its own and NumPy."""

import re

import numpy as np

TOKEN = re.compile(r"sum|var|cov|abs|sqrt|sd|ln|lambda|[a-z]bar|R'|w_?[01]|[a-zA-Z](?:_i)?|[\d.]+|\S")
FUNCTIONS = {
    "sum": np.sum,
    "var": np.var,
    "sd": np.std,
    "cov": lambda a, b: np.cov(a, b, bias=True)[0, 1],
    "abs": np.abs,
    "sqrt": np.sqrt,
    "ln": np.log,
}
HOLDS = {"=": np.isclose, "<=": lambda a, b: a <= b + 1e-9, ">=": lambda a, b: a >= b - 1e-9}


def value(formula, known):
    python, is_after_value = [], False
    for token in TOKEN.findall(formula.translate(str.maketrans("{}", "()", "\\"))):
        if is_after_value and (token[0].isalnum() or token == "("):
            python.append("*")
        name = token.removesuffix("_i").replace("_", "")
        if name.endswith("bar"):
            python.append(f"known['{name[0]}'].mean()")
        else:
            python.append(f"known[{name!r}]" if name in known else name.replace("^", "**"))
        is_after_value = token == ")" or (token[0].isalnum() and not callable(known.get(name)))
    return eval(" ".join(python), {"known": known})


def at_random(part, rng):
    """Values for a part's symbols and for its names."""
    known = {**FUNCTIONS, "n": int(rng.integers(3, 8))}
    for name, domain in part["symbols"].items():
        known[name] = rng.uniform(0.5 if "positive" in domain else -20, 20, known["n"] if "data" in domain else None)
    for head, formula in part.get("let", []):
        if head.startswith("R("):
            known["R"] = lambda at, letter=head[2], formula=formula: value(formula, known | {letter: at})
            known["R'"] = lambda at: (known["R"](at + 1) - known["R"](at - 1)) / 2  # exact for a parabola
        else:
            known[head.removesuffix("_i").replace("_", "")] = value(formula, known)
    return known


def false_lines(part, working, rng):
    """The numbers of the lines that fail. An equation must hold where the risk is least."""
    known, lines = at_random(part, rng), [line.partition("#")[0] for line in working.split("\n")]
    if part.get("unknowns"):
        bend, slope, _ = np.polyfit([-1, 0, 1], [known["R"](at) for at in (-1, 0, 1)], 2)
        known[part["unknowns"][0]] = -slope / (2 * bend)
        sides = [[value(side, known) for side in line.split("=")] for line in lines]
        return [number for number, pair in enumerate(sides, 1) if bend <= 0 or not np.isclose(*pair, atol=1e-5)]
    signs, formulas = zip(*(line.split(" ", 1) for line in [*lines, f"= {part['goal']}"]), strict=True)
    values = [value(formula, known) for formula in [part["start"], *formulas]]
    return [number for number, sign in enumerate(signs, 1) if not HOLDS[sign](values[number - 1], values[number])]
