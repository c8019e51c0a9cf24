"""Workings that are built to be costly. The tests and a benchmark share them."""

GIVENS = {
    "symbols": {"h": "real", "x": "data", "y": "data"},
    "let": {"R(h)": "1/n sum((y_i - h)^2)", "f(u, v)": "u^2 + u v + v", "e_i": "y_i - h x_i"},
    "every_step": True,
}
TASKS = {
    "chain": GIVENS | {"start": "R(h)", "key": "var(y) + (h - ybar)^2"},
    "solution": GIVENS | {"start": "R'(h) = 0", "unknowns": ["h"]},
}


def _lines(pattern):
    return "\n".join(pattern.replace("K", str(count)) for count in range(2, 62))


WORKINGS = {
    "nested functions": ("chain", "f(" * 25 + "h" + ", h)" * 25),
    "nested derivatives": ("chain", "d/dh " * 40 + "e^(h^2)/(1 + h^2)"),
    "huge powers": ("chain", "= " + "(" * 20 + "9 + h" + ")^12" * 20),
    "many cases": ("solution", " and ".join(["(h = 1 or h = 2)"] * 20)),
    "many terms": ("chain", _lines("= ((h + ybar + xbar + K)^12 + 1)^12")),
    "many numbers": ("chain", _lines("= " + "(" * 12 + "9K" + ")^12" * 12)),
    "many steps in a line": ("chain", "\n".join(["=".join(map(str, range(100, 220)))] * 12)),
    "many kinks": ("chain", _lines("<= R(h) + K sum(|y_i - h|) + K |median(x) - h|")),
    "many slips": ("chain", _lines("= sum((y_i - h + K)^3) + (sum(x_i y_i + K) + h)^2 - ln(K + h^2) + h + 1")),
    "many roots": ("solution", _lines("e^(K h) + ln(1 + h^2) = ybar + sqrt(K + h^2)")),
    "long words": (
        "chain",
        "\n".join(["d" * 499, "d " * 249, "so " * 160, "d(" * 249, " " * 400 + "a", "& " * 249] * 2),
    ),
    "empty lines": ("chain", "\n" * 100_000),
}
