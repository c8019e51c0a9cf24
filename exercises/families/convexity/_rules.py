"""Rules about convex functions, each with the steps of a proof and some sentences that do not belong in it."""

from typing import NamedTuple

from exercises.families.shared.draw import Draw
from exercises.families.shared.mistakes import suspected
from exercises.families.shared.parts import TextMistake
from exercises.families.shared.polynomials import nonzero
from exercises.families.shared.proofs import Step
from exercises.families.shared.writing import terms

CHORD = "t s(a) + (1 - t) s(b)"
TAKE = Step("take", "Take any $a$ and $b$, and any $t$ from 0 to 1. Write $z = ta + (1 - t)b$.")
SMOOTH = (
    "smoothness-assumed",
    r"Since $f$ is convex, $f''(w)$ exists and $f''(w) \ge 0$ at every $w$.",
    "A convex function can have corners, where it has no second derivative.",
)
HALFWAY = (
    "halfway-only",
    r"Take $t = \frac{1}{2}$, since the middle of one chord speaks for all of that chord.",
    "A graph can be below a chord's middle and above another part of it. The definition asks about every $t$.",
)


class Rule(NamedTuple):
    claim: str
    steps: list[Step]
    distractors: list[TextMistake]


def below_chord(f: str) -> Step:
    return Step(f, rf"Since ${f}$ is convex, ${f}(z) \le t {f}(a) + (1 - t) {f}(b)$.", ["take"])


def reversed_for(f: str) -> TextMistake:
    text = rf"Since ${f}$ is convex, ${f}(z) \ge t {f}(a) + (1 - t) {f}(b)$."
    return suspected("inequality-reversed", text, "A convex graph lies on or below its chords.")


def ending(*after: str) -> Step:
    return Step("end", rf"So $s(z) \le {CHORD}$ for every such $a$, $b$ and $t$, and $s$ is convex.", after)


def weighted_sum(draw: Draw) -> Rule:
    p, q = draw.distinct(range(2, 10), 2)
    both = rf"{p}f(z) + {q}g(z) \le t({p}f(a) + {q}g(a)) + (1 - t)({p}f(b) + {q}g(b))"
    add = Step(
        "add", f"Multiply the two inequalities by the positive numbers {p} and {q}, and add: ${both}$.", ["f", "g"]
    )
    return Rule(
        f"if $f$ and $g$ are convex, then so is $s(w) = {p}f(w) + {q}g(w)$",
        [TAKE, below_chord("f"), below_chord("g"), add, ending("add")],
        [SMOOTH, HALFWAY, reversed_for(draw.pick("fg"))],
    )


def maximum(draw: Draw) -> Rule:
    raised = [
        Step(f"{f}-raised", rf"As ${f} \le s$ everywhere, that bound on ${f}(z)$ is at most ${CHORD}$.", [f])
        for f in "fg"
    ]
    same = (
        "same-winner-assumed",
        "Whichever of $f$ and $g$ is the larger at $z$ is also the larger at $a$ and at $b$.",
        "The two graphs may cross between $a$ and $b$.",
    )
    either = Step(
        "either",
        f"Both $f(z)$ and $g(z)$ are thus at most ${CHORD}$, and $s(z)$ is one of them.",
        ["f-raised", "g-raised"],
    )
    return Rule(
        r"if $f$ and $g$ are convex, then so is $s(w) = \max(f(w), g(w))$",
        [TAKE, below_chord("f"), below_chord("g"), *raised, either, ending("either")],
        [same, *draw.distinct([SMOOTH, HALFWAY, reversed_for("g")], 2)],
    )


def straight_inside(draw: Draw) -> Rule:
    p, q = draw.pick([each for each in nonzero(7) if abs(each) > 1]), draw.pick(nonzero(9))
    w, z, a, b = (terms((p, letter), (q, "")) for letter in "wzab")
    pulled_out = (
        "linearity-assumed",
        f"Take the numbers out of $f$: $f({z}) = {terms((p, 'f(z)'), (q, ''))}$.",
        "Numbers do not pass through a function in that way. Try $f(w) = w^2$.",
    )
    steps = [
        TAKE,
        Step("split", f"Since $t + (1 - t) = 1$, we have ${z} = t({a}) + (1 - t)({b})$.", ["take"]),
        Step("f", rf"So convexity, used at those two places, gives $f({z}) \le t f({a}) + (1 - t) f({b})$.", ["split"]),
        Step("name", "The three values of $f$ in that inequality are $s(z)$, $s(a)$ and $s(b)$.", ["f"]),
        ending("name"),
    ]
    return Rule(f"if $f$ is convex, then so is $s(w) = f({w})$", steps, [pulled_out, SMOOTH, HALFWAY])


def rising_outside(draw: Draw) -> Rule:
    mixed = "f(t g(a) + (1 - t) g(b))"
    rising = (
        "rising-inside",
        "Since $g$ is convex, it never falls.",
        "A convex function may fall. It is $f$ that is given to be never falling.",
    )
    steps = [
        TAKE,
        below_chord("g"),
        Step("rise", rf"Since $f$ never falls, applying it to both sides gives $f(g(z)) \le {mixed}$.", ["g"]),
        Step("f", rf"Since $f$ is convex, ${mixed} \le t f(g(a)) + (1 - t) f(g(b))$.", ["take"]),
        ending("rise", "f"),
    ]
    claim = "if $f$ and $g$ are convex, and $f$ never falls, then $s(w) = f(g(w))$ is convex"
    return Rule(claim, steps, [rising, SMOOTH, draw.pick([HALFWAY, reversed_for("g")])])


def local_is_global(draw: Draw) -> Rule:
    flat = (
        "flatness-assumed",
        "Since $a$ is a local minimiser, $f'(a) = 0$.",
        "A minimum can be at a corner, where there is no slope.",
    )
    steps = [
        Step("suppose", "Suppose instead that $f(b) < f(a)$ for some $b$."),
        Step("take", r"For $0 \le t < 1$, write $z = ta + (1 - t)b$.", ["suppose"]),
        below_chord("f"),
        Step("lower", "That bound gives some weight to the lower value $f(b)$, so $f(z) < f(a)$.", ["f"]),
        Step("near", "As $t$ nears 1, $z$ comes as near to $a$ as we like.", ["take"]),
        Step("end", "So $a$ has lower points arbitrarily near it, which no local minimiser has.", ["lower", "near"]),
    ]
    claim = "if $f$ is convex and $a$ is a local minimiser, then $a$ is a global minimiser"
    return Rule(claim, steps, [flat, reversed_for("f"), draw.pick([SMOOTH, HALFWAY])])
