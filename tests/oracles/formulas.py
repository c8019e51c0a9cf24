"""Reads the formulas that a student is shown as Python functions."""

import math
import re
from fractions import Fraction

REWRITES = [
    (r"\\lvert(.+?)\\rvert", r" abs(\1)"),
    (r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1/\2)"),
    (r"e\^\{", " exp{"),
    (r"_", ""),
    (r"\\", " "),
    (r"\{", "("),
    (r"\}", ")"),
    (r"kw", "k w"),
    (r"(?<![a-z])(\d+(?:\.\d+)?)", r" F('\1')"),
    (r"(\)|\b(?:w\d?|k)\b)\s*(?=[\w(])", r"\1*"),
    (r"\^", "**"),
]
NAMES = {"F": Fraction, "exp": math.exp, "ln": math.log, "sqrt": math.sqrt}


def function(latex, letters="w", **known):
    for pattern, replacement in REWRITES:
        latex = re.sub(pattern, replacement, latex)
    return eval(f"lambda {letters}: {latex.strip('$ .')}", {**NAMES, **known})


def defined(name, text, letters="w", **known):
    """The function that the text gives as `$name(…) = …$`."""
    return function(re.search(rf"\${name}\([^)]*\) = ([^$]+)\$", text)[1], letters, **known)


def numbers(text):
    return [Fraction(each) for each in text.split(", ")]


def slope(f, at, nudge=Fraction(1, 10**9)):
    """By differences, which are exact for a parabola, and otherwise rounded to the nearest simple fraction."""
    return Fraction((f(at + nudge) - f(at - nudge)) / (2 * nudge)).limit_denominator(10**6)


def edge(holds, inside, outside):
    """Where a condition stops holding, by bisection."""
    for _ in range(36):
        middle = Fraction(inside + outside, 2)
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return Fraction(inside)


def stretch(holds, candidates, far=10**4):
    """The interval, round the first candidate that passes, on which a condition holds."""
    inside = next(filter(holds, candidates))
    low, high = (None if holds(end) else edge(holds, inside, end).limit_denominator(2000) for end in (-far, far))
    opening = "(-inf" if low is None else f"{'[' if holds(low) else '('}{low}"
    return f"{opening}, " + ("inf)" if high is None else f"{high}{']' if holds(high) else ')'}")
