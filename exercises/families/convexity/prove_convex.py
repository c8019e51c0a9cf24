from fractions import Fraction

from exercises.families.convexity import _rules
from exercises.families.convexity._chords import DEFINITION, Bumpy, Task, distance, givens, lettered, refutation, square
from exercises.families.shared.content import Content, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.options import choice
from exercises.families.shared.parts import TextMistake
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.proofs import blocks, shown, working
from exercises.families.shared.sketches import sketch
from exercises.families.shared.writing import paragraphs, terms, tex

TITLE = "Proving convexity"
SUMMARY = "Prove that an operation keeps functions convex, or show by an example that it does not."
LEVELS = (
    "A sum is convex, and a parabola lies below its chords.",
    "A maximum or a rescaled argument keeps convexity, and a minimum does not.",
    "A composition or a local minimum, an absolute value line by line, and a counterexample to find.",
)

LETTERS = {"a": "real", "b": "real", "t": "unit"}


def make(draw: Draw) -> Content:
    tasks = [always(draw), proof(draw), *draw.by_level(parabola, minimum, challenging)(draw)]
    return content(
        text=f"A function $f$ is convex if ${DEFINITION}$ for all real $a$ and $b$, and all $t$ from 0 to 1. "
        "Each part has its own functions, which need not have derivatives.",
        given=givens(tasks),
        parts=[task.part for task in tasks],
        hints=[
            "To rule out a claim, try it on simple convex functions: $w^2$, $w^2 - 1$, $-w$ and $e^{-w}$.",
            "A proof must work for any $a$, $b$ and $t$. "
            "Name them first, and then use what is given about each function.",
            draw.by_level(
                "Multiply out, and collect the terms in $a^2$, $ab$ and $b^2$.",
                "Draw both Vs, and keep whichever is lower. Look at where they cross.",
                r"Split the constant into shares $t$ and $1 - t$, and use "
                r"$\lvert u + v \rvert \le \lvert u \rvert + \lvert v \rvert$.",
            ),
        ],
        solution=lettered(tasks),
        solution_figures=[figure for task in tasks for figure in task.figures],
    )


def always(draw: Draw) -> Task:
    p, q = draw.distinct(range(2, 8), 2)
    kept = {
        f"f(w) - {p}w": "a straight line is convex, whichever way it slopes, and sums stay convex",
        f"f({q} - w)": "mirroring and shifting a graph leaves its chords above it",
        rf"\max(f(w), {p}w)": "the larger of two convex functions is convex",
        f"{p}f(w) - {q}": "stretching a graph upwards and lowering it leaves its chords above it",
        f"f(w) + {distance(q)}": "a sum of convex functions is convex",
        "e^{f(w)}": "the exponential is convex and never falls",
    }
    lost = {
        f"{q} - f(w)": ("negative-multiple", "w^2"),
        f"f(w) - {p}w^2": ("negative-multiple", "w^2"),
        "f(w)^2": ("composition-assumed", "w^2 - 1"),
        r"\lvert f(w) \rvert": ("composition-assumed", "w^2 - 1"),
        f"f({p}w^2)": ("composition-assumed", "-w"),
        f"(w + {q}) f(w)": ("product-assumed", "w^2"),
        rf"\min(f(w), {q})": ("minimum-assumed", "w^2"),
    }
    right, wrong = draw.pick(list(kept)), draw.distinct(list(lost), 4)
    mistakes = [(lost[each][0], f"${each}$", f"Try that one with $f(w) = {lost[each][1]}$.") for each in wrong]
    options = [f"${each}$" for each in draw.shuffled([right, *wrong])]
    part = choice("always", "Which of these is convex for every convex $f$?", options, f"${right}$", mistakes)
    failures = "\n".join(f"- ${each}$ fails for $f(w) = {lost[each][1]}$." for each in wrong)
    return Task(part, paragraphs(f"${right}$ always is, since {kept[right]}.", failures))


def proof(draw: Draw) -> Task:
    rules = draw.by_level(
        [_rules.weighted_sum], [_rules.maximum, _rules.straight_inside], [_rules.rising_outside, _rules.local_is_global]
    )
    rule = draw.settle("rule", rules)(draw)
    part = blocks(draw, "proof", f"Prove that {rule.claim}.", rule.steps, rule.distractors)
    return Task(part, paragraphs("One order that works:", shown(part)))


def parabola(draw: Draw) -> list[Task]:
    p, q = draw.pick(range(2, 10)), draw.pick(nonzero(9))
    a, b, z = (terms((p, f"{w}^2"), (q, f" {w}")) for w in ("a", "b", "(t a + (1 - t) b)"))
    goal = f"{p} t (1 - t) (a - b)^2"
    lines = [
        f"= t ({a}) + (1 - t) ({b}) - ({z})",
        f"= {p} t a^2 + {p} (1 - t) b^2 - {p} (t a + (1 - t) b)^2",
        f"= {p} (t - t^2) a^2 - {2 * p} t (1 - t) a b + {p} ((1 - t) - (1 - t)^2) b^2",
        f"= {p} t (1 - t) (a^2 - 2 a b + b^2)",
        f"= {goal}",
    ]
    apart = f"= {p} t a^2 + {p} (1 - t) b^2 - {p} (t^2 a^2 + (1 - t)^2 b^2)"
    mistakes = [("mixture-squared-apart", [*lines[:2], apart], "The square of a sum also has a term in $ab$.")]
    prompt = "A parabola is convex because the height of a chord above it is a product with no negative factor."
    start, let = "t f(a) + (1 - t) f(b) - f(t a + (1 - t) b)", {"f(w)": terms((p, "w^2"), (q, "w"))}
    part = working("gap", prompt, start, lines, LETTERS, goal=goal, let=let, mistakes=mistakes)
    return [
        Task(
            part,
            paragraphs("The linear terms cancel.", shown(part), "No factor of that is negative, so $f$ is convex."),
        )
    ]


def minimum(draw: Draw) -> list[Task]:
    left, gap, slope = draw.pick(range(-7, 4)), draw.pick([4, 5, 6, 7, 8]), Fraction(draw.pick([2, 3, 4]), 2)
    right, middle = left + gap, left + Fraction(gap, 2)
    require(right < 8 and slope * gap < 15)
    f, g = (terms((slope, distance(at))) for at in (left, right))
    vees = ", ".join(f"{slope} abs({less('{0}', at)})" for at in (left, right))
    mistakes: list[TextMistake] = [
        ("maximum-drawn", f"max({vees})".format("w"), "You drew the larger of the two. This asks for the smaller.")
    ]
    prompt = rf"$f(w) = {f}$ and $g(w) = {g}$ are convex. Sketch $s(w) = \min(f(w), g(w))$."
    key, judged = f"min({vees})".format("w"), ["lowest", "corners", "straight", "least"]
    graph = sketch(
        "graph", prompt, key, mistakes, judged, across=(-8, 8), up=(0, 8), x_label="$w$", y_label="$s$", symbol="w"
    )
    function = Bumpy(f"min({vees})", lambda w: slope * min(abs(w - left), abs(w - right)), [left, middle, right])
    return [
        Task(graph, f"It is a W, which touches 0 at ${left}$ and ${right}$. The two Vs cross at ${tex(middle)}$."),
        refutation("Keep that $s$.", "s", function, "Join the bottoms of the two valleys.")._replace(figures=[]),
    ]


def challenging(draw: Draw) -> list[Task]:
    return [absolute(draw), counterexample(draw)]


def absolute(draw: Draw) -> Task:
    p, q = draw.pick(range(2, 10)), draw.pick(nonzero(9))
    a, b, z = (terms((p, w), (q, "")) for w in ("a", "b", " (t a + (1 - t) b)"))
    goal = f"t abs({a}) + (1 - t) abs({b})"
    lines = [f"= abs(t ({a}) + (1 - t) ({b}))", f"<= abs(t ({a})) + abs((1 - t) ({b}))", f"= {goal}"]
    unequal = "The two terms can have opposite signs. The absolute value of their sum is then the smaller side."
    mistakes = [("triangle-as-equality", [lines[0], lines[1].removeprefix("<")], unequal)]
    prompt = rf"By the definition, this proves that $\lvert {terms((p, 'w'), (q, ''))} \rvert$ is convex."
    part = working("gap", prompt, f"abs({z})", lines, LETTERS, goal=goal, relation="<=", mistakes=mistakes)
    words = "Share out the constant, use the triangle inequality, and take out $t$ and $1 - t$, which are not negative."
    return Task(part, paragraphs(words, shown(part)))


def counterexample(draw: Draw) -> Task:
    k, reach = draw.pick(nonzero(14)), draw.pick(range(1, 4))
    if draw.settle("operation", ["product", "composition"]) == "product":
        opening = (
            f"$f(w) = {distance(k - reach)}$ and $g(w) = {distance(k + reach)}$ are convex. Let $s(w) = f(w) g(w)$."
        )
    else:
        opening = f"$f(w) = {distance(reach**2)}$ and $g(w) = {square(k)}$ are convex. Let $s(w) = f(g(w))$."
    function = Bumpy(
        f"abs(({less('{0}', k)})^2 - {reach**2})", lambda w: abs((w - k) ** 2 - reach**2), [k - reach, k, k + reach]
    )
    return refutation(opening, "s", function, "It is 0 at two places, and positive between them.")
