from fractions import Fraction
from itertools import combinations, pairwise

from tests.oracles.brute_force import part
from tests.oracles.formulas import defined, edge, function, numbers, stretch

GRID = [Fraction(k, 2) for k in range(-40, 41)]
SOME_CONVEX = [lambda w: w * w, lambda w: w * w - 9, lambda w: -w, lambda w: 0, abs]


def bulge(points):
    """The first three neighbours, of points in order, at which the slope falls."""
    for (a, fa), (z, fz), (b, fb) in zip(points, points[1:], points[2:], strict=False):
        if (fz - fa) / (z - a) > (fb - fz) / (b - z) + (1e-9 if isinstance(fz, float) else 0):
            return [a, z, b]
    return None


def triple(f):
    return bulge([(w, f(w)) for w in GRID])


def bend(f, w):
    """The second derivative of a quartic, which this difference gives exactly."""
    return Fraction(16 * (f(w - 1) + f(w + 1)) - f(w - 2) - f(w + 2) - 30 * f(w), 12)


def least_bend(f):
    left, middle, right = (bend(f, w) for w in (-1, 0, 1))
    return bend(f, (left - right) / (2 * (left + right - 2 * middle)))


def is_it_convex(question):
    prompts = {each["id"]: each["prompt"] for each in question["parts"]}
    answers = {
        "which": [each["id"] for each in part(question, "which")["choices"] if not triple(function(each["text"]))]
    }
    if "ray" in prompts:
        answers["ray"] = stretch(lambda w: bend(defined("f", prompts["ray"]), w) >= 0, GRID)
    if "bend" in prompts:
        quartic = defined("f", prompts["bend"])
        answers["bend"] = stretch(lambda w: bend(quartic, w) < 0, GRID)
    if "coefficient" in prompts:
        with_k = defined("f", prompts["coefficient"], "k, w")

        def is_convex(k):
            return least_bend(lambda w: with_k(k, w)) >= 0

        if "joined" in prompts:  # whose ends are irrational
            answers["coefficient"] = "[{:.4f}, {:.4f}]".format(*(float(edge(is_convex, 0, far)) for far in (-99, 99)))
        else:
            answers["coefficient"] = stretch(is_convex, [999])
    if "joined" in prompts:
        answers["joined"] = joined(*numbers(question["given"]["joined-pieces"]))
        bottom = Fraction(question["given"]["graph-bottom"])
        answers["graph"] = one_valley(bottom)
    else:
        answers["graph"] = defined("f", prompts["graph"])
    return answers


def joined(a, left, right, b):
    def holds(k):
        def f(w):
            return a * min(w, left) ** 2 + k * min(max(w, left), right) + b * max(w, right) ** 2

        tiny = Fraction(1, 10**12)
        return not bulge([(w, f(w)) for w in (left - tiny, left, right, right + tiny)])

    return stretch(holds, range(-70, 70))


def one_valley(bottom):
    return ", ".join(f"({float(w)}, {height})" for w, height in [(-8, 7), (bottom, 1), (bottom + 1, 5), (8, 7)])


def chord_bound(question):
    known = [tuple(numbers(each)) for each in question["given"]["known"].split("; ")]
    at = {name[:-3]: Fraction(value) for name, value in question["given"].items() if name.endswith("-at")}

    def allows(w):
        return lambda value: not bulge(sorted([*known, (w, value)]))

    def extreme(w, far):
        """A value that some pair of points gives is allowed, and the bisection starts from it."""
        on_lines = (fa + (fb - fa) * (w - a) / (b - a) for (a, fa), (b, fb) in combinations(known, 2))
        return edge(allows(w), next(filter(allows(w), on_lines)), far).limit_denominator(2000)

    answers = {id: extreme(at[id], far) for id, far in (("most", 999), ("least", -999)) if id in at}
    if "possible" in at:
        answers["possible"] = f"[{extreme(at['possible'], -999)}, {extreme(at['possible'], 999)}]"
    if len(known) == 4:
        answers["lowest"] = min(lowest_between(known, *pair) for pair in pairwise(known))
    return {**answers, "triple": triple(defined("f", part(question, "triple")["prompt"]))}


def lowest_between(known, one, other):
    """The lower bound is straight between crossings of lines, so it is least at one of those or at an end."""
    lines = [
        ((fb - fa) / (b - a), fa - a * (fb - fa) / (b - a)) for (a, fa), (b, fb) in pairwise(known) if (a, fa) != one
    ]
    places = [one[0], other[0], *((d - b) / (a - c) for (a, b), (c, d) in combinations(lines, 2))]
    return min(max(a * w + b for a, b in lines) for w in places if one[0] <= w <= other[0])


def prove_convex(question):
    prompts = {each["id"]: each["prompt"] for each in question["parts"]}
    options = part(question, "always")["choices"]
    answers = {
        "always": [each["id"] for each in options if not any(triple(function(each["text"], f=f)) for f in SOME_CONVEX)]
    }
    if "triple" in prompts:
        text = prompts.get("graph", prompts["triple"])
        s = defined("s", text, f=defined("f", text), g=defined("g", text))
        answers |= {"triple": triple(s), "graph": s}
    return answers
