from fractions import Fraction
from itertools import accumulate, pairwise

from exercises.families.gradient_descent._descent import (
    ITERATES,
    ORDINALS,
    SETTINGS,
    UPDATE,
    iterate,
    path,
    path_figure,
    steps_of,
    steps_working,
    wrong_steps,
)
from exercises.families.gradient_descent._valleys import Graph
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common, suspected
from exercises.families.shared.options import multi
from exercises.families.shared.parts import TextMistake, drag, members, number, set_of
from exercises.families.shared.writing import Number, bracketed, ends_within, listing, plain, tex

TITLE = "Descent on a graph"
SUMMARY = "Follow gradient descent over a graph with two valleys, and see where each start ends."
LEVELS = (
    "Two steps, and the valley that short steps would reach.",
    "Three steps, and the starts from which short steps reach the lowest point.",
    "Every start whose step lands at a given place, and every step size that jumps into the deeper valley.",
)

SHORT_STEPS = "With very short steps the descent slides down to the bottom of the valley that it starts in"
Task = tuple[Part, str, dict[str, Number]]  # with its solution, and what its prompt gives


def make(draw: Draw) -> Content:
    widths = draw.several(range(2, 6), 4)
    slopes = [sign * size for sign, size in zip((-1, 1, -1, 1), draw.distinct(range(1, 6), 4), strict=True)]
    rises = [0, *accumulate(width * slope for width, slope in zip(widths, slopes, strict=True))]
    floor, left = draw.pick(range(1, 4)) - min(rises), draw.pick(range(-16, 14))
    graph = Graph(list(accumulate(widths, initial=left)), [floor + rise for rise in rises], slopes)
    require(abs(rises[1] - rises[3]) >= 2 and max(graph.heights) <= 24)
    start = draw.pick([w for w in range(left, graph.places[-1]) if graph.is_plain(w)])
    size = draw.pick([each for each in steps_of(10, 3, 18) if each != 1])
    places = path(graph.slope, start, size, draw.by_level(2, 3, 1))
    require(all(map(graph.is_plain, places)) and (draw.level == 3 or graph.piece(places[1]) != graph.piece(start)))
    if draw.level == 3:
        tasks = [starts_that_land(draw, graph, size), jump(graph, start)]
    else:
        tasks = [settling(graph, start) if draw.level == 1 else good_starts(draw, graph)]
    given = {"start": start, "size": size} | {name: value for _, _, more in tasks for name, value in more.items()}
    return content(
        text=[
            f"{draw.settle('story', SETTINGS)} The graph of its average loss $R(w)$ is made of straight pieces, which "
            f"join the points {graph.corners}. The outer two pieces go on for ever.",
            rf"{ITERATES} Unless a part says otherwise, ${iterate(0)} = {start}$ and the step size is "
            rf"$\alpha = {tex(size)}$.",
        ],
        given=given,
        figures=[graph.figure],
        parts=[
            *(step(graph, places[: t + 1], size) for t in range(1, len(places))),
            *(part for part, _, _ in tasks),
        ],
        hints=[
            "Work out the slope of each piece first: its rise, divided by its width.",
            f"The update is ${UPDATE}$. It uses the slope of the piece that you stand on, and never the height.",
            "All the starts on one piece move by the same amount. Undo that move, and check that you are on the piece."
            if draw.level == 3
            else "Short steps only ever go downhill, so they cannot cross the top of the hill.",
        ],
        solution=[
            f"**The steps.** From left to right, the pieces have the slopes {listing(slopes)}.",
            steps_working(graph.slope, places, size),
            *(solution for _, solution, _ in tasks),
        ],
        solution_figures=[path_figure(graph.height, places, graph.places)],
    )


def step(graph: Graph, places: list[Number], size: Fraction) -> Part:
    t, here = len(places) - 1, places[-2]
    by_height = common("value-for-slope", here - size * graph.height(here), "step that comes of the height")
    own, ends = f"<{ORDINALS[t - 2]}>", pairwise([-99, *graph.places[1:4], 99])
    rules = [
        (f"{own} - {size} ({slope})", f"min({own} - ({low}), {high} - {own}) > 0")
        for slope, (low, high) in zip(graph.slopes, ends, strict=True)
    ]
    mistakes = [*wrong_steps(graph.slope, places, size), by_height]
    prompt = f"Where does it stand after the {ORDINALS[t - 1]} step?"
    return number(ORDINALS[t - 1], prompt, iterate(t), places[t], mistakes, follows=rules if t > 1 else [])


def settling(graph: Graph, start: int) -> Task:
    bottom, hill = graph.bottom_for(start), graph.places[2]
    (other,) = set(graph.bottoms) - {bottom}
    mistakes = [
        ("hill-crossed", other, "Short steps never go uphill, so they cannot reach that valley, however low it is."),
        suspected("uphill", hill, "That is the top of the hill."),
    ]
    prompt = "Suppose that the step size were very small instead. Near which $w$ would the descent end up?"
    part = drag(
        "bottom", prompt, "w", bottom, mistakes, graph.figure, (graph.places[0], graph.places[-1], Fraction(1, 2))
    )
    verdict = "the global minimiser" if bottom == graph.bottoms[0] else "only a local minimiser"
    return part, f"**Short steps.** {SHORT_STEPS}, and hovers there. That is at ${bottom}$, which is {verdict}.", {}


def good_starts(draw: Draw, graph: Graph) -> Task:
    starts = sorted(
        draw.distinct([w for w in steps_of(2, 2 * graph.places[0], 2 * graph.places[-1]) if graph.is_plain(w)], 6)
    )
    options = {w: f"$w = {tex(w)}$" for w in starts}
    good = [w for w in starts if graph.bottom_for(w) == graph.bottoms[0]]
    require(len(good) < len(starts))
    mistakes = [
        ("valley-misjudged", option, "You left out a start from which the way downhill leads to the lowest point.")
        if w in good
        else ("hill-crossed", option, "From one of your starts, the way downhill ends at a minimum that is only local.")
        for w, option in options.items()
    ]
    prompt = "With a very small step size, from which starts does the descent end up near the global minimiser?"
    solution = (
        f"**Short steps.** {SHORT_STEPS}. The global minimiser is ${graph.bottoms[0]}$, so the start must be on its "
        f"side of the hilltop at ${graph.places[2]}$. That holds for {listing(good)}."
    )
    return multi("starts", prompt, [*options.values()], [options[w] for w in good], mistakes), solution, {}


def starts_that_land(draw: Draw, graph: Graph, size: Fraction) -> Task:
    target = draw.pick(range(graph.places[0] + 1, graph.places[-1]))
    undone = [target + size * slope for slope in graph.slopes]
    starts = [w for piece, w in enumerate(undone) if graph.piece(w) == piece]
    require(1 < len(starts) < 4 and not set(undone) & set(graph.places))
    mistakes: list[TextMistake] = [
        (
            "piece-not-checked",
            members(undone),
            "A start has a piece's slope only if it lies on that piece. Check each.",
        ),
        *(("one-start-only", members([w]), "That start does land there, but it is not the only one.") for w in starts),
    ]
    prompt = f"Give every start, other than a corner, from which the first step lands at ${target}$."
    solution = (
        f"**Backwards.** A start on a piece of slope $s$ lands at ${target}$ if it is "
        f"${target} + {tex(size)}s$. The four "
        f"slopes give {listing(undone)}. Of those, only {' and '.join(map(plain, starts))} lie on the "
        "piece whose slope was used."
    )
    return set_of("origins", prompt, iterate(0), members(starts), mistakes, "w"), solution, {"target": target}


def jump(graph: Graph, start: int) -> Task:
    """From the shallow valley's outer wall, one long step can clear the hill."""
    deep, shallow = graph.bottoms
    require(graph.piece(start) == (0 if shallow < deep else 3))
    level, slope = graph.height(shallow), graph.slope(start)
    walls = graph.slopes[2:] if shallow < deep else graph.slopes[:2]
    ends = [deep + Fraction(level - graph.height(deep), wall) for wall in walls]
    low, high = sorted((start - end) / slope for end in ends)
    require(ends_within(low * 3, 4) and ends_within(high * 3, 4))
    mistakes: list[TextMistake] = [
        ("places-for-sizes", f"({ends[0]}, {ends[1]})", "Those are the places to land. Which step sizes reach them?"),
        ("far-wall-forgotten", f"({low}, inf)", "Too long a step climbs the deep valley's far wall."),
        ("tie-counted-as-lower", f"[{low}, {high}]", "At the ends of your range the loss is equal, not lower."),
    ]
    prompt = (
        rf"Give every step size $\alpha$ for which the first step, from ${start}$, ends strictly lower than the bottom "
        "of the valley that it starts in."
    )
    solution = (
        f"**The jump.** That bottom has the height {level}. The graph is lower only in the other valley, for "
        rf"${tex(ends[0])} < w < {tex(ends[1])}$. The step lands at ${start} - {bracketed(slope)} \cdot \alpha$, which "
        rf"is in that stretch when ${tex(low)} < \alpha < {tex(high)}$."
    )
    return set_of("jump", prompt, r"\alpha", f"({low}, {high})", mistakes, "alpha"), solution, {}
