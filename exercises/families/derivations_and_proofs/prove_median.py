from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from exercises.families.derivations_and_proofs._proving import Solved, argued, question
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common, partial_intervals
from exercises.families.shared.parts import TextMistake, interval, set_of
from exercises.families.shared.proofs import Step
from exercises.families.shared.sketches import sketch
from exercises.families.shared.writing import listing, tex
from exercises.solver import dot, mean

TITLE = "Why the median is best"
SUMMARY = "Sketch an average absolute loss, and prove where it is least."
LEVELS = (
    "An odd number of readings, by slopes.",
    "An even number, by pairing them.",
    "Weighted readings, without derivatives, and the weights that keep a reading best.",
)

END = 16
PLAIN = r"\frac{1}{n} \sum \lvert y_i - h \rvert"
WEIGHTED = r"\frac{1}{K} \sum k_i \lvert y_i - h \rvert"
ZERO_SLOPE: TextMistake = (
    "zero-slope-demanded",
    "The risk has a derivative at every minimiser, and it is 0 there.",
    "At a corner there is no derivative, and a minimum can lie at a corner.",
)


def make(draw: Draw) -> Content:
    y = sorted(draw.distinct(range(1, END), draw.by_level(3, 4, 3)))
    require(all(right - left > 1 for left, right in pairwise(y)))
    weights = draw.distinct(range(2, 10), 3) if draw.level == 3 else [1] * len(y)
    second = weight_range(y, weights) if draw.level == 3 else minimisers(y)
    proof = draw.by_level(by_slopes, by_pairs, by_moving)(draw)
    shown = draw.unsorted(y)
    readings = f"The first two parts are about the readings {listing(shown)}"
    text = [f"The risk of a constant $h$ is $R(h) = {PLAIN}$.", f"{readings}."]
    if draw.level == 3:
        text = [
            f"Readings $y_i$ have positive weights $k_i$, whose total is $K$. The risk is $R(h) = {WEIGHTED}$.",
            f"{readings}, whose weights are {listing(weights[y.index(each)] for each in shown)} in that order.",
        ]
    hints = [
        "Work out the risk at each reading. Between two neighbouring readings, the graph is straight.",
        "Moving $h$ to the right takes it further from the readings on its left, and nearer to the others.",
        "In the proof, put first the sentences that need no other. Test each of the rest on a small example.",
    ]
    solved = [graph(y, weights), second, proof]
    return question(text, solved, hints, readings=", ".join(map(str, y)), weights=", ".join(map(str, weights)))


def graph(y: Sequence[int], weights: Sequence[int]) -> Solved:
    total = sum(weights)
    heights = [Fraction(dot(weights, [abs(each - h) for each in y]), total) for h in y]
    least = min(heights)
    bottom = mean([h for h, height in zip(y, heights, strict=True) if height == least])
    key = f"({' + '.join(f'{k} abs(h - {each})' for k, each in zip(weights, y, strict=True))})/{total}"
    mistakes = [
        ("corners-rounded", f"{least} + (h - {bottom})^2/10", "A sum of Vs is straight between sharp corners."),
        ("one-corner-only", f"{least} + abs(h - {bottom})", "The slope changes at every reading."),
    ]
    part = sketch(
        "graph",
        "Sketch $R(h)$.",
        key,
        mistakes,
        ["lowest", "least", "corners", "straight"],
        across=(0, END),
        up=(0, 12),
        x_label="$h$",
        y_label="$R$",
    )
    corners = ", ".join(f"$({h}, {tex(height)})$" for h, height in zip(y, heights, strict=True))
    return Solved(
        part,
        f"The risk at the readings gives the corners {corners}. Join them by straight lines. To the left of them all "
        "the slope is $-1$, and to the right it is 1.",
    )


def minimisers(y: Sequence[int]) -> Solved:
    low, high = y[(len(y) - 1) // 2], y[len(y) // 2]
    mistakes = partial_intervals(low, high) if low < high else [common("losses-swapped", str(mean(y)))]
    part = set_of("best", "Give every constant that makes the risk least.", "h^*", interval(low, high), mistakes)
    where = f"is flat from {low} to {high}, with both ends" if low < high else f"turns at {low}"
    return Solved(part, f"The graph falls, {where}, and then rises. So the answer is ${interval(low, high)}$.")


def weight_range(y: Sequence[int], weights: Sequence[int]) -> Solved:
    below, own, _ = weights
    require(below > own)
    low, high = below - own, below + own
    prompt = (
        f"The reading {y[2]} is given a new weight $t > 0$, and the others keep theirs. "
        f"Give every $t$ for which $h = {y[1]}$ is a minimiser."
    )
    mistakes = [
        common("ends-excluded", f"({low}, {high})", hint="A minimiser need not be the only one."),
        ("one-side-tested", f"(0, {high}]", "A weight can be too small as well. Test the slope on both sides."),
        ("balance-demanded", str(below), "The two sides need not balance. The reading's own weight holds it in place."),
    ]
    solution = (
        f"Just left of {y[1]}, the slope has the sign of ${below} - {own} - t$, which must be at most 0. Just right of "
        f"it, the slope has the sign of ${below} + {own} - t$, which must be at least 0. "
        f"So $t$ is in ${interval(low, high)}$."
    )
    return Solved(set_of("weight", prompt, "t", interval(low, high), mistakes, "t"), solution)


def sorted_readings(n: int) -> str:
    return rf"Now take any {n} readings $y_1 < y_2 < \ldots < y_{{{n}}}$."


def by_slopes(draw: Draw) -> Solved:
    k = draw.pick(range(4, 16))
    middle = f"$y_{{{k}}}$"
    slope = r"Between readings, $\lvert y_i - h \rvert$ has the slope 1 if $y_i {} h$, and $-1$ if not."
    side = "{} of {}, at least {} of the readings are {} $h$, so that slope is {}."
    steps = [
        Step("one", slope.format("<")),
        Step("all", "So $R$ has there the slope (number of readings below $h$, less number above) over $n$.", ["one"]),
        Step("left", side.format("Left", middle, k, "above", "negative"), ["all"]),
        Step("right", side.format("Right", middle, k, "below", "positive"), ["all"]),
        Step("joined", "$R$ is a sum of continuous functions, so it has no jumps."),
        Step("end", f"Hence $R$ falls all the way to {middle}, and rises ever after.", ["left", "right", "joined"]),
    ]
    distractors = [
        ZERO_SLOPE,
        common("derivative-sign", slope.format(">"), "$h$"),
        (
            "distances-balanced",
            f"The distances from {middle} to the readings below add up to the same as to those above.",
            "Distances balance at the mean. At the median, counts do.",
        ),
    ]
    return argued(draw, f"{sorted_readings(2 * k - 1)} Prove that {middle} is the only minimiser.", steps, distractors)


def by_pairs(draw: Draw) -> Solved:
    k = draw.pick(range(3, 16))
    inner = f"$[y_{{{k}}}, y_{{{k + 1}}}]$"
    steps = [
        Step("pair", f"Pair $y_1$ with $y_{{{2 * k}}}$, $y_2$ with $y_{{{2 * k - 1}}}$, and so on inwards."),
        Step(
            "one",
            "The two distances from $h$ to a pair add up to its gap if $h$ is in its interval, and to more if not.",
            ["pair"],
        ),
        Step("all", f"So ${2 * k} R(h)$ is at least the total of the {k} gaps, which does not depend on $h$.", ["one"]),
        Step("equal", "It equals that total exactly when $h$ is in every pair's interval.", ["all"]),
        Step("nested", f"The pairs' intervals lie one inside another, and the innermost is {inner}.", ["pair"]),
        Step("end", f"Hence the minimisers are exactly the points of {inner}.", ["equal", "nested"]),
    ]
    distractors = [
        ZERO_SLOPE,
        common("midpoint-only", "The two distances from $h$ to a pair have their least total only at its midpoint."),
        (
            "neighbours-paired",
            "Pair $y_1$ with $y_2$, $y_3$ with $y_4$, and so on upwards.",
            "No constant lies within all of those pairs at once, so their bound is never reached.",
        ),
    ]
    return argued(draw, f"{sorted_readings(2 * k)} Prove that the minimisers make up {inner}.", steps, distractors)


def by_moving(draw: Draw) -> Solved:
    (behind, sign), (ahead, other) = draw.shuffled([("below", "+"), ("above", "-")])
    gain = "Each reading {} $M$ is nearer to $h$ than to $M$ by {} $d$."
    steps = [
        Step("take", f"Take $h = M {sign} d$, for any $d > 0$."),
        Step("lose", f"Each reading at or {behind} $M$ is further from $h$ than from $M$ by exactly $d$.", ["take"]),
        Step("gain", gain.format(ahead, "at most"), ["take"]),
        Step("half", f"The readings at or {behind} $M$ weigh at least $K/2$ together, and the rest at most $K/2$."),
        Step("sum", r"So $K R(h) - K R(M) \ge dK/2 - dK/2 = 0$.", ["lose", "gain", "half"]),
        Step("end", f"The same argument serves for $h = M {other} d$, so $M$ is a minimiser.", ["sum"]),
    ]
    distractors = [
        ZERO_SLOPE,
        ("passed-readings-forgotten", gain.format(ahead, "exactly"), "Try a reading that lies between $M$ and $h$."),
        common("weights-ignored", f"By count, at least half of the readings are at or {behind} $M$."),
    ]
    claim = (
        "Now take any readings and weights. Those strictly below $M$ weigh at most $K/2$ together, and so do those "
        "strictly above. Prove that $M$ is a minimiser."
    )
    return argued(draw, claim, steps, distractors)
