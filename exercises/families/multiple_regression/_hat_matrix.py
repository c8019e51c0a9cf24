"""The task of proving, in one's own lines, an identity with the hat matrix."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from exercises.families.shared.draw import Draw
from exercises.families.shared.proofs import shown, working
from exercises.families.shared.tasks import Task
from exercises.families.shared.writing import terms

INVERSE = "(X^T X)^-1"
HAT = f"X {INVERSE} X^T"
SYMBOLS = {"X": "matrix[n,d]", "y": "vector[n]", "w": "vector[d]", "A": "matrix[n,n]"}


class Fact(NamedTuple):
    meaning: str
    start: str
    goal: str
    lines: Sequence[str]
    mistakes: Sequence[tuple[str, Sequence[str], str]]


def fact_of_hat(draw: Draw) -> Task:
    facts: list[Callable[[int, int], Fact]] = draw.by_level([keeps_the_span], [symmetric, twice], [stretched_fit])
    fact = draw.settle("fact", facts)(*draw.distinct(range(2, 10), 2))
    prompt = "Now let $X$ be any matrix with independent columns. Its hat matrix $H$ turns readings into predictions."
    prompt += r" $A$ is any $n \times n$ matrix." * ("A" in fact.start)
    symbols = {name: domain for name, domain in SYMBOLS.items() if name in f"X {fact.start}"}
    lines = [f"= {line}" for line in (*fact.lines, fact.goal)]
    mistakes = [(id, [f"= {line}" for line in (*wrong, fact.goal)], why) for id, wrong, why in fact.mistakes]
    part = working("proof", prompt, fact.start, lines, symbols, goal=fact.goal, let={"H": HAT}, mistakes=mistakes)
    return part, f"**The proof.** {fact.meaning}\n\n{shown(part)}", {"start": fact.start, "goal": fact.goal}


def keeps_the_span(a: int, b: int) -> Fact:
    lines = [f"{a} H y + {b} H X w", f"{a} H y + {b} {HAT} X w", f"{a} H y + {b} X I w"]
    wrong = [*lines[:2], f"{a} H y + {b} X X^T X w"]
    return Fact(
        "Projecting leaves alone whatever is in the span already.",
        f"H ({a} y + {b} X w)",
        f"{a} H y + {b} X w",
        lines,
        [("inverse-dropped", wrong, "The inverse has gone, but the $X^T X$ that cancels it is still there.")],
    )


def symmetric(a: int, b: int) -> Fact:
    head = f"{a} I - {b}"
    lines = [
        f"{head} H^T A^T",
        f"{head} ({HAT})^T A^T",
        f"{head} X ({INVERSE})^T X^T A^T",
        f"{head} X ((X^T X)^T)^-1 X^T A^T",
        f"{head} {HAT} A^T",
    ]
    return Fact(
        "A transpose reverses a product, and passes through an inverse. That makes $H$ symmetric.",
        f"({head} A H)^T",
        f"{head} H A^T",
        lines,
        [("transpose-order", [f"{head} A^T H^T"], "The transpose of a product reverses its order.")],
    )


def twice(a: int, b: int) -> Fact:
    head = f"I - {a + b} H + {a * b}"
    lines = [f"{head} H H", f"{head} {HAT} {HAT}", f"{head} {HAT}", f"{head} H"]
    return Fact(
        "Projecting twice is projecting once: $HH = H$.",
        f"(I - {a} H)(I - {b} H)",
        terms((1, "I"), (a * b - a - b, "H")),
        lines,
        [("projection-undone", [lines[0], f"{head} I"], "$HH$ is not $I$. A second projection undoes nothing.")],
    )


def stretched_fit(a: int, b: int) -> Fact:
    head, tail = f"{a * a} y^T y", f"{b * b} y^T"
    middle = f"{head} - {2 * a * b} y^T H y + {tail}"
    lines = [
        f"({a} y - {b} H y)^T ({a} y - {b} H y)",
        f"{middle} H^T H y",
        f"{middle} ({HAT})^T {HAT} y",
        f"{middle} {HAT} {HAT} y",
        f"{middle} {HAT} y",
        f"{middle} H y",
    ]
    return Fact(
        "A number is its own transpose, so the two cross terms are equal. Then $H^T H = H$ does the rest.",
        f"||{a} y - {b} H y||^2",
        terms((a * a, "y^T y"), (b * b - 2 * a * b, "y^T H y")),
        lines,
        [("projection-undone", [*lines[:2], f"{middle} y"], "$H^T H$ is not $I$. Projecting can shorten a vector.")],
    )
