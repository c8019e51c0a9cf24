from exercises.risk.minimum import Minimum
from exercises.risk.named.squared import parabola
from exercises.risk.problem import Problem
from exercises.risk.statistics import dot


def minimise(problem: Problem) -> Minimum:
    x, y = problem.feature, problem.y
    if problem.model == "line":
        ones = [1] * len(y)
        n, sx, sy = len(y), dot(x, ones), dot(y, ones)
        slope = (n * dot(x, y) - sx * sy) / (n * dot(x, x) - sx * sx)
        line = ((sy - slope * sx) / n, slope)
        return Minimum((line,), False, problem.risk(*line))
    if problem.loss == "squared":
        a, b, _ = parabola(problem)
        candidates = {-b / (2 * a)}
    else:
        candidates = {v / u for u, v in zip(x, y, strict=True) if u}
    risks = {t: problem.risk(t) for t in candidates}
    least = min(risks.values())
    best = sorted(t for t in risks if risks[t] == least)
    return Minimum(tuple((t,) for t in sorted({best[0], best[-1]})), len(best) > 1, least)
