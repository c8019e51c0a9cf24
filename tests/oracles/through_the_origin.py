from tests.oracles.brute_force import risk, through_three_points


def best_slope(question, x, y):
    a, b, _ = through_three_points(x, y)
    w = -b / (2 * a)
    return {"sum-xy": -b * len(x) / 2, "sum-xx": a * len(x), "slope": w, "risk": risk("squared", x, y, w)}


def risk_parabola(question, x, y):
    a, b, _ = through_three_points(x, y)
    w = -b / (2 * a)
    least = risk("squared", x, y, w)
    squares = " + ".join(f"({v} - ({u})*w)^2" for u, v in zip(x, y, strict=True))
    square = f"({a})(w {'-' if w > 0 else '+'} {abs(w)})^2 + {least}"
    return {"formula": f"({squares})/{len(x)}", "square": square, "vertex": w, "risk": least}
