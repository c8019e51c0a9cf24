from fractions import Fraction
from itertools import accumulate, pairwise

from exercises.families.convexity._chords import (
    DEFINITION,
    Bumpy,
    Point,
    Task,
    distance,
    givens,
    lettered,
    on_line,
    refutation,
    square,
)
from exercises.families.shared.content import Content, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import suspected
from exercises.families.shared.parts import NumberMistake, TextMistake, interval, number, set_of
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.writing import Number, equals, listing, terms, tex
from exercises.figures import Figure, curve, scatter

TITLE = "Bounds from chords"
SUMMARY = "Bound a convex function from a few of its values, and find three places that show another is not convex."
LEVELS = (
    "Two known values: a bound between them, and one outside them.",
    "Three known values: a bound outside them, and every value that is possible at a place between.",
    "Four known values: every value that is possible at a place, and the lowest that the minimum can be.",
)

SETTINGS = [
    "Scoring a model takes a night of computing for each value of its parameter $w$.",
    "Testing a furnace takes a day for each value of its setting $w$.",
    "A shop can try only one discount $w$ each week.",
]
SWAPPED = "Your weights are the wrong way round. The nearer end counts for more."


def make(draw: Draw) -> Content:
    widths = draw.several([2, 3, 4, 5], draw.level)
    slopes = sorted(draw.distinct(nonzero(6), draw.level))
    require(draw.level < 3 or slopes[0] < 0 < slopes[-1])
    places = list(accumulate(widths, initial=draw.pick(range(3, 10))))
    rises = [0, *accumulate(width * slope for width, slope in zip(widths, slopes, strict=True))]
    floor = draw.pick(range(10, 50)) - min(rises)
    known: list[Point] = [(w, floor + rise) for w, rise in zip(places, rises, strict=True)]
    makers = draw.by_level((inside, outside), (outside, possible), (possible, lowest))
    tasks = [*(each(draw, known) for each in makers), counterexample(draw)]
    values = ", ".join(f"$R({w}) = {height}$" for w, height in known)
    return content(
        text=[draw.settle("story", SETTINGS), f"The average loss $R(w)$ is known to be convex. So far: {values}."],
        given={"known": "; ".join(f"{w}, {height}" for w, height in known), **givens(tasks)},
        parts=[task.part for task in tasks],
        hints=[
            "Plot the known points, and draw the straight line through each pair of neighbours.",
            f"Convex means that ${DEFINITION}$ for $t$ from 0 to 1: between its ends, a chord is on or "
            "above the graph.",
            "Outside its ends, the line of a chord is on or below the graph. Otherwise the slope would have to fall.",
        ],
        solution=[
            "The line through two points of a convex graph bounds it from above between them, and from below outside "
            "them. Each bound can be reached, by a graph made of straight pieces.",
            *lettered(tasks),
        ],
        solution_figures=[lines(known), *tasks[-1].figures],
    )


def line(one: Point, other: Point, at: Number) -> str:
    """The working for a line's height."""
    slope = Fraction(other[1] - one[1], other[0] - one[0])
    return (
        f"line through the points at {one[0]} and {other[0]} has the slope ${tex(slope)}$, and at ${tex(at)}$ the "
        f"height ${tex(on_line(one, other, at))}$"
    )


def between(draw: Draw, one: Point, other: Point) -> Fraction:
    """A place that is not halfway, so that the two ends have unequal weights."""
    share = draw.pick([Fraction(k, 10) for k in (1, 2, 3, 4, 6, 7, 8, 9)])
    return one[0] + share * (other[0] - one[0])


def inside(draw: Draw, known: list[Point]) -> Task:
    one, other = known
    at = between(draw, one, other)
    bound = on_line(one, other, at)
    mistakes: list[NumberMistake] = [
        ("chord-weights-swapped", one[1] + other[1] - bound, SWAPPED),
        (
            "chord-midpoint",
            Fraction(one[1] + other[1], 2),
            "That is the chord's height halfway along. This is not halfway.",
        ),
        ("higher-end", max(one[1], other[1]), "It is no higher than that, but the chord gives a tighter bound."),
    ]
    part = number("most", f"What is the most that $R({tex(at)})$ can be?", rf"\max R({tex(at)})", bound, mistakes)
    return Task(part, f"The {line(one, other, at)}. This is between the two, so $R$ is at most that.", {"at": at})


def outside(draw: Draw, known: list[Point]) -> Task:
    side = draw.pick([1, -1])
    *farther, before, end = known[::side]
    at = end[0] + side * draw.pick([Fraction(k, 2) for k in range(1, 7)])
    bound = on_line(before, end, at)
    require(bound > 0)
    mistakes: list[NumberMistake] = [
        ("nearest-value", end[1], "That is the nearest known value. Carry the line of a chord on beyond its end."),
        ("line-turned-back", 2 * end[1] - bound, "Your line has the wrong direction. Keep the chord's own slope."),
    ]
    if farther:
        loose = "That is a true bound, but another pair of points gives a tighter one."
        mistakes += [("looser-chord", on_line(farther[0], each, at), loose) for each in (before, end)]
    part = number("least", f"What is the least that $R({tex(at)})$ can be?", rf"\min R({tex(at)})", bound, mistakes)
    left, right = sorted([before, end])
    return Task(part, f"The {line(left, right, at)}. This is outside the two, so $R$ is at least that.", {"at": at})


def possible(draw: Draw, known: list[Point]) -> Task:
    chords = list(pairwise(known))
    own = chords.pop(1 if len(chords) == 3 else draw.pick([0, 1]))
    at = between(draw, *own)
    high, floors = on_line(*own, at), [on_line(*chord, at) for chord in chords]
    low = max(floors)
    require(min(floors) > 0 and high - low >= 1)
    mistakes: list[TextMistake] = [
        *(
            (
                "lower-bound-missed",
                each,
                "The chord is right. The line of a neighbouring chord also bounds it from below.",
            )
            for each in (f"(-inf, {high}]", interval(0, high))
        ),
        suspected("inequality-reversed", f"[{high}, inf)", "Between its ends, a chord lies above the graph."),
        (
            "bounds-not-reached",
            f"({low}, {high})",
            "A convex graph may have straight pieces, so it can reach both bounds.",
        ),
        *(
            ("looser-chord", interval(each, high), "The chord on the other side gives a tighter bound.")
            for each in floors
            if each < low
        ),
    ]
    prompt = f"Give every value $v$ that $R({tex(at)})$ could have."
    solution = (
        f"The {line(*own, at)}, which bounds $R$ from above. From below: the "
        f"{'; the '.join(line(*chord, at) for chord in chords)}. So ${tex(low)} \\le v \\le {tex(high)}$."
    )
    return Task(set_of("possible", prompt, "v", interval(low, high), mistakes, "v"), solution, {"at": at})


def lowest(draw: Draw, known: list[Point]) -> Task:
    """Each stretch between neighbours is bounded by the lines of the chords beside it."""
    first, second, third, fourth = known
    falling, rising = (
        on_line(first, second, 1) - on_line(first, second, 0),
        on_line(third, fourth, 1) - on_line(third, fourth, 0),
    )
    at = (on_line(third, fourth, 0) - on_line(first, second, 0)) / (falling - rising)
    bound, wing = on_line(first, second, at), min(on_line(second, third, each[0]) for each in (first, fourth))
    require(0 < bound < wing)
    mistakes: list[NumberMistake] = [
        (
            "lowest-known",
            min(second[1], third[1]),
            "That is the lowest value so far. The graph can dip between points.",
        ),
        ("place-for-height", at, "That is where such a minimum would be. This part asks how low it is."),
        ("outer-stretch-only", wing, "The graph can go lower than that between the middle two points."),
    ]
    prompt = "What is the lowest that the minimum of $R$ can be?"
    solution = (
        f"Between {second[0]} and {third[0]}, $R$ is on or above the lines of both outer chords, "
        f"${terms((falling, 'w'), (on_line(first, second, 0), ''))}$ and "
        f"${terms((rising, 'w'), (on_line(third, fourth, 0), ''))}$. "
        f"They cross at $w = {tex(at)}$, at the height ${tex(bound)}$. On the stretches to either side, the middle "
        f"chord's line keeps $R$ at ${tex(wing)}$ or more, and beyond them $R$ only rises. So the least possible "
        f"minimum is $R(w^*) {equals(bound)}$."
    )
    return Task(number("lowest", prompt, r"\min R(w^*)", bound, mistakes), solution)


def counterexample(draw: Draw) -> Task:
    k, p, q = draw.pick(nonzero(14)), draw.pick(range(3, 7)), draw.pick(range(1, 4))
    away = f"abs({less('{0}', k)})"
    formula, function, idea = draw.by_level(
        (
            f"{square(k)} - {2 * q}{distance(k)}",
            Bumpy(f"{away}^2 - {2 * q} {away}", lambda w: (w - k) ** 2 - 2 * q * abs(w - k), [k - q, k, k + q]),
            f"The slope jumps down at ${k}$, so stand on either side of that.",
        ),
        (
            rf"\max(\min({distance(k)}, {q}), {distance(k)} - {p})",
            Bumpy(
                f"max(min({away}, {q}), {away} - {p})",
                lambda w: max(min(abs(w - k), Fraction(q)), abs(w - k) - p),
                [k, k + q, k + 2 * q],
            ),
            f"There is one valley, but its wall levels off at ${k + q}$, so the slope falls there.",
        ),
        (
            rf"{square(k)} + {p}\min({distance(k)}, 1)",
            Bumpy(
                f"{away}^2 + {p} min({away}, 1)",
                lambda w: (w - k) ** 2 + p * min(abs(w - k), Fraction(1)),
                [k, k + 1, k + 2],
            ),
            f"The slope drops by {p} at ${k + 1}$. Keep the chord short, or the square will hide the drop.",
        ),
    )
    return refutation(f"Another loss is $f(w) = {formula}$.", "f", function, idea)


def lines(known: list[Point]) -> Figure:
    figure = scatter([w for w, _ in known], [height for _, height in known], "$w$", "$R$")
    figure["description"] = (
        f"The known points, at {listing(w for w, _ in known)}, with the chords between neighbours. The line of each "
        "chord is carried on beyond its ends."
    )
    beyond = [
        [(w, on_line(*chord, w)) for w in (end[0], end[0] + 3 * side)]
        for chord in pairwise(known)
        for end, side in zip(chord, (-1, 1), strict=True)
    ]
    lower = [curve("" if k else "bounds from below", each) for k, each in enumerate(beyond)]
    return {**figure, "curves": [curve("bounds from above", known), *lower]}
