"""The third level of `logistic-gradient`."""

from fractions import Fraction

from exercises.families.classification._scores import logarithm
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, number, set_of
from exercises.families.shared.tasks import Task
from exercises.families.shared.writing import bracketed, equals, listing, tex

HINTS = [
    r"Under either coding, the loss's slope in the score is $\sigma(z) - 1$ for class 1, and $\sigma(z)$ otherwise.",
    "With two values of $x$, each group can have any score. Which probability makes a group's slopes add up to 0?",
    "There is no minimum if some boundary leaves no example strictly on the wrong side.",
]


def from_a_step(draw: Draw) -> Task:
    x, rate = draw.pick([-4, -3, -2, 2, 3, 4, 5]), Fraction(draw.pick([1, 2, 5]), 10)
    chance, is_one = Fraction(draw.pick(range(12, 90, 2)), 100), draw.pick([0, 1])
    before, slope = Fraction(draw.pick(range(3, 20)), 10), chance - is_one
    after = before - rate * slope * x
    known = [
        ("class-misread", 1 - chance, "The direction of the step tells you the example's class. Check which it is."),
        ("feature-factor-lost", is_one + slope * x, "The step is also proportional to the example's $x$."),
        common("step-size-lost", is_one + slope * rate),
    ]
    prompt = (
        f"A step of gradient descent on the loss of one example, with $x = {x}$ and step size ${tex(rate)}$, moved "
        f"$w_1$ from ${tex(before)}$ to ${tex(after)}$. What probability of class 1 did the model give that example "
        "before the step?"
    )
    solution = (
        f"**The step.** The slope in the score was $({tex(before)} - {bracketed(after)})/({tex(rate)} \\cdot "
        f"{bracketed(x)}) "
        f"= {tex(slope)}$. That slope is $p - 1$ for class 1, which is negative, and $p$ otherwise. So $p = "
        f"{tex(chance)}$."
    )
    return (
        number("chance", prompt, "p", chance, known),
        solution,
        {"x": x, "rate": rate, "before": before, "after": after},
    )


def two_groups(draw: Draw) -> Task:
    near, gap = draw.pick(range(4)), draw.pick(range(2, 6))
    (ones, others), (more_ones, more_others) = (draw.distinct(range(2, 16), 2) for _ in range(2))
    first, second = Fraction(ones, ones + others), Fraction(more_ones, more_ones + more_others)
    ratio = Fraction(more_ones * others, more_others * ones)
    known: list[NumberMistake] = [
        (
            "shares-for-scores",
            (second - first) / gap,
            "That fits the shares with a line. It is the score that is linear.",
        ),
        ("shares-for-odds", logarithm(second / first, gap), "A score is the logarithm of the odds, not of the share."),
        ("gap-not-divided", logarithm(ratio), f"That is the difference between two scores that are {gap} units apart."),
        common("sign", logarithm(1 / ratio, gap)),
    ]
    prompt = (
        f"At $x = {near}$ there are {ones + others} examples, of which {ones} are class 1. At $x = {near + gap}$ there "
        f"are {more_ones + more_others}, of which {more_ones} are. There are no others. Which $w_1$ minimises $R$?"
    )
    solution = (
        "**Two groups.** The gradient is 0 when each group's slopes add up to 0, so that its probability is its share "
        rf"of class 1. The scores are then $\ln({Fraction(ones, others)})$ and "
        rf"$\ln({Fraction(more_ones, more_others)})$, and "
        rf"$w_1^* = \ln({ratio})/{gap} {equals(logarithm(ratio, gap))}$."
    )
    return number("groups", prompt, "w_1^*", logarithm(ratio, gap), known), solution, {}


def one_more_example(draw: Draw) -> Task:
    places = sorted(draw.distinct(range(-12, 20), 6))
    is_rising, joins_upper = draw.pick([True, False]), draw.pick([True, False])
    lower, upper = draw.shuffled(places[:3]), draw.shuffled(places[3:])
    ones, others = (upper, lower) if is_rising else (lower, upper)
    edge, own, far = (places[2], places[3], places[0]) if joins_upper else (places[3], places[2], places[5])
    require(abs(edge - own) > 1)

    def beyond(end: int, is_closed: bool = False) -> str:
        return f"(-inf, {end}{')]'[is_closed]}" if joins_upper else f"{'(['[is_closed]}{end}, inf)"

    known = [
        (
            "touching-overlaps",
            beyond(edge, True),
            "At that end, a boundary through the tie leaves nothing on the wrong side.",
        ),
        ("boundary-fixed", beyond(own), "The boundary can move. Inside the gap, the classes can still be parted."),
        ("far-side-separates", f"({min(edge, far)}, {max(edge, far)})", "One boundary cannot cut off both ends."),
    ]
    prompt = (
        f"Class 1 has examples at $x$ = {listing(ones)}, and the other class at {listing(others)}. One more example, "
        f"of {'class 1' if is_rising == joins_upper else 'the other class'}, is added at $x = t$. For which $t$ does "
        "$R$ have a minimum?"
    )
    solution = (
        "**One more example.** While some boundary has no example strictly on its wrong side, making it steeper "
        f"lowers $R$ for ever. That holds even for $t = {edge}$, with the boundary through the tie. So the classes "
        f"must overlap: $t {'<' if joins_upper else '>'} {edge}$."
    )
    return set_of("overlap", prompt, "", beyond(edge), known, "t"), solution, {}
