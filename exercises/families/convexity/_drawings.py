"""The sketches that `is-it-convex` asks for."""

from fractions import Fraction

from exercises.families.convexity._chords import Task, distance
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.parts import TextMistake
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.sketches import sketch
from exercises.families.shared.writing import terms, tex
from exercises.questions.model import Part


def drawing(prompt: str, key: str, mistakes: list[TextMistake], judged: list[str], at: list[int]) -> Part:
    return sketch(
        "graph",
        prompt,
        key,
        mistakes,
        judged,
        across=(-8, 8),
        up=(0, 8),
        x_label="$w$",
        y_label="$f$",
        symbol="w",
        at=at,
    )


def hinge(draw: Draw) -> Task:
    corner, slope = (
        draw.pick(nonzero(5)),
        draw.pick([Fraction(1, 4), Fraction(1, 2), Fraction(3, 5)]) * draw.pick([1, -1]),
    )
    line, end = terms((slope, "w"), (-slope * corner, "")), 8 if slope > 0 else -8
    mistakes: list[TextMistake] = [
        ("hinge-mirrored", f"max(0, -({line}))", "Your graph is flat on the wrong side. Where is the line negative?"),
    ]
    part = drawing(
        rf"Sketch the convex loss $f(w) = \max(0, {line})$.",
        f"max(0, {line})",
        mistakes,
        ["corners", "flat", "straight"],
        [end],
    )
    return Task(
        part,
        f"The line crosses 0 at ${corner}$. The graph follows it where it is positive, and is flat at 0 elsewhere.",
    )


def clipped(draw: Draw) -> Task:
    centre, reach, slope = draw.pick(nonzero(3)), draw.pick(range(2, 5)), Fraction(draw.pick([2, 3, 4]), 2)
    cap, vee = slope * reach, f"{slope} abs({less('w', centre)})"
    require(cap < 8)
    mistakes: list[TextMistake] = [
        ("larger-for-smaller", f"max({vee}, {cap})", "You drew the larger of the two. Clipping keeps the smaller."),
    ]
    prompt = rf"Sketch the clipped loss $f(w) = \min({terms((slope, distance(centre)))}, {tex(cap)})$."
    solution = (
        f"It is a V with its tip at ${centre}$, cut off at the height ${tex(cap)}$, which it reaches at "
        f"${centre - reach}$ "
        f"and ${centre + reach}$. The slope falls at those two corners, so it is not convex."
    )
    return Task(
        drawing(prompt, f"min({vee}, {cap})", mistakes, ["lowest", "corners", "flat", "straight"], [-8, 8]), solution
    )


def one_valley(draw: Draw) -> Task:
    centre = draw.pick([Fraction(k, 2) for k in nonzero(10)])
    away = f"abs({less('w', centre)})"
    mistakes = [
        ("convex-drawn", f"{away}/2", "That valley is convex. Let one of its walls bend downwards as it rises.")
    ]
    prompt = (
        f"Sketch a function that falls all the way to $w = {tex(centre)}$, rises from there on, and is *not* convex."
    )
    solution = (
        "Let a wall rise steeply and then gently, as in the figure. A chord from the bottom to the far end of that "
        "wall passes below it. So one valley does not make a function convex."
    )
    key = f"min(2 {away}, 7/2 + {away}/4)"
    return Task(drawing(prompt, key, mistakes, ["lowest", "direction", "convex"], []), solution, {"bottom": centre})
