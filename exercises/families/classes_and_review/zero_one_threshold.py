from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import among_mistakes
from exercises.families.shared.parts import NumberMistake, Rule, drag, number, set_of
from exercises.families.shared.writing import caption, grid, listing, quotient, tex
from exercises.figures import Figure, curve

TITLE = "A cut between two classes"
SUMMARY = "Count a threshold's mistakes, move it, find the best cuts, and see why 0–1 loss has no slope to follow."
LEVELS = (
    "Seven examples, and any one best cut.",
    "Eight examples: one best cut, and then all of them.",
    "Eight examples, whose best cuts lie in two separate stretches.",
)
OPTIONS = {"readings": readings_option(7, 8)}

STORIES = [
    ("A mail filter counts the links in each message. Class 1 is spam, and class 0 is not.", "links"),
    ("A garage measures how much each wheel shakes. Class 1 is faulty, and class 0 is sound.", "shake (mm/s)"),
    ("A grocer notes how long each pear was stored. Class 1 is ripe, and class 0 is not.", "days stored"),
    ("A tutor asks each learner how long they practised. Class 1 passed, and class 0 did not.", "practice (h)"),
]
END, HALF = 15, Fraction(1, 2)
ACCURACY = "That goes by the examples that are right. The loss counts those that are wrong."
WHY = "Why can the best cut not be found by following the slope of $R(t)$ downhill?"
WHY_NOT = "$R$ is flat between the examples and jumps at them"
WRONG_REASONS = [
    ("kinks-for-jumps", "$R$ is made of sloping lines that meet at corners", "Absolute loss has that shape."),
    ("smooth-assumed", "$R$ is a smooth curve with several dips", "A count of mistakes cannot change gradually."),
    common("no-minimum", "$R$ has no lowest value", hint="It takes only a few values, so one of them is the lowest."),
]

Stretch = tuple[int, int]
WrongStretch = tuple[str, Stretch, str]


def make(draw: Draw) -> Content:
    (setting, label), n = draw.settle("story", STORIES), draw.readings(draw.by_level(7, 8, 8))
    classes = [0, *draw.shuffled([place % 2 for place in range(n - 2)]), 1]
    # The mistakes of a cut with `below` examples under it.
    counts = [sum(classes[:below]) + classes[below:].count(0) for below in range(n + 1)]
    fewest = min(counts)
    require(0 < fewest <= 2 and counts.count(fewest) == draw.by_level(1, 1, 2))
    places = sorted(draw.distinct(range(1, END), n))
    wrong = dict(zip(pairwise([0, *places, END]), counts, strict=True))
    best = [stretch for stretch, count in wrong.items() if count == fewest]
    wrong_at = {start + HALF: count for (low, high), count in wrong.items() for start in range(low, high)}
    change = draw.settle("change", [-1, 0, 1])
    cuts = [t for t, count in wrong_at.items() if fewest < count != n / 2 and wrong_at.get(t + 1) == count + change]
    require(cuts)
    t, x = draw.pick(cuts), draw.unsorted(places)
    y = [classes[places.index(value)] for value in x]
    figure = classes_figure(x, y, label)
    lopsided = one_sided([*wrong], classes, best)

    parts = [
        share("share", f"What is the average 0–1 loss with the cut at $t = {tex(t)}$?", f"R({tex(t)})", wrong_at[t], n),
        nudged(t, wrong_at[t + 1], change, n),
    ]
    has_own_cut = draw.level < 3
    if has_own_cut:
        prompt = "Move the cut to a place where $R(t)$ is as small as it can be."
        parts.append(drag("cut", prompt, "t", best[0], lopsided, figure, (0, END, HALF)))
    if draw.level > 1:
        around_own_cut = [(f"({a}, {b})", f"{a} < <cut> < {b}") for a, b in pairwise(places)]
        parts.append(every_best(best, lopsided, around_own_cut if has_own_cut else []))
    # An example is wrong when the cut lies on its own class's side of it.
    wrong_by_cut = " + ".join(f"(1 {'-' if b else '+'} sign({a} - <cut>))/2" for a, b in zip(x, y, strict=True))
    at_own_cut = [f"({wrong_by_cut})/{n}"] if has_own_cut else []
    parts += [
        share("least", "What is the least value that $R(t)$ can take?", r"\min R(t)", fewest, n, at_own_cut),
        among_mistakes(draw, "why", WHY, WHY_NOT, WRONG_REASONS),
    ]
    missed = sorted(a for a, b in zip(x, y, strict=True) if (a > t) != b)
    names = [f"below {places[0]}", *(f"{low} to {high}" for low, high in pairwise(places)), f"above {places[-1]}"]
    return content(
        text=[
            f"{setting} A rule predicts class 1 when $x$ is above a cut $t$, and class 0 when it is below. **A cut may "
            "not lie exactly on an example.**",
            "The 0–1 loss of an example is 1 if its predicted class is wrong, and 0 if it is right. $R(t)$ is the "
            "average of these losses. In the figure, dots are class 1 and rings are class 0.",
        ],
        data={"x": (label, x), "y": ("class", y)},
        given={"t": t, "moved_to": t + 1},
        figures=[figure],
        parts=parts,
        hints=[
            "A cut gets two sorts of example wrong: class 1 below it, and class 0 above it.",
            "Sweep the cut from left to right, and note the number of mistakes each time that it passes an example.",
        ],
        solution=[
            f"**At $t = {tex(t)}$** the examples at {listing(missed)} are wrong, so $R = {quotient(len(missed), n)}$.",
            f"**At $t = {tex(t + 1)}$** the tally is {wrong_at[t + 1]}, so $R$ changes by ${quotient(change, n)}$.",
            "**Every cut.** Passing an example of class 0 puts it right, and passing one of class 1 makes it wrong.",
            grid(["Cut", "Mistakes"], zip(names, counts, strict=True)),
            f"The least loss is ${quotient(fewest, n)}$, for {' and for '.join(f'${a} < t < {b}$' for a, b in best)}.",
            "**No slope to follow.** $R$ is a staircase. Its slope is 0 on every step, whether the step is good or "
            "bad, and is undefined at the jumps.",
        ],
        solution_figures=[staircase(wrong, n)],
    )


def share(id: str, prompt: str, label: str, wrong: int, n: int, follows: Sequence[Rule] = ()) -> Part:
    risk = Fraction(wrong, n)
    known: list[NumberMistake] = [
        ("accuracy", 1 - risk, ACCURACY),
        common("sum-for-mean", wrong, "a number of examples", hint="Divide by $n$ to make it a share."),
        common("n-minus-one", Fraction(wrong, n - 1)),
    ]
    return number(id, prompt, label, risk, known, follows=follows)


def nudged(t: Fraction, wrong_after: int, change: int, n: int) -> Part:
    known: list[NumberMistake] = [
        ("value-for-change", Fraction(wrong_after, n), "That is the new loss. This part asks how much it changed.")
    ]
    if change:
        known += [
            ("accuracy", Fraction(-change, n), ACCURACY),
            common("sum-for-mean", change, "a number of examples", hint="Divide by $n$ to make it a share."),
        ]
    prompt = f"The cut is nudged to $t = {tex(t + 1)}$. By how much does $R$ change? Give a fall as a negative number."
    label = f"R({tex(t + 1)}) - R({tex(t)})"
    return number("nudge", prompt, label, Fraction(change, n), known, follows=[f"{wrong_after}/{n} - <share>"])


def one_sided(stretches: list[Stretch], classes: list[int], best: list[Stretch]) -> list[WrongStretch]:
    """The cuts that only just get all of one class right, unless they are best."""
    sparing = {1: stretches[classes.index(1)], 0: stretches[-1 - classes[::-1].index(0)]}
    return [
        (f"class-{kept}-only", stretch, f"That gets all of class {kept} right, but the other class counts as much.")
        for kept, stretch in sparing.items()
        if stretch not in best
    ]


def every_best(best: list[Stretch], lopsided: list[WrongStretch], follows: Sequence[Rule]) -> Part:
    known = [(name, str(stretch), feedback) for name, stretch, feedback in lopsided]
    known.append(("ends-included", " U ".join(f"[{a}, {b}]" for a, b in best), "A cut may not lie on an example."))
    if len(best) > 1:
        feedback = "Those cuts are best, but they are not the only ones."
        known += [("lower-stretch-only", str(best[0]), feedback), ("upper-stretch-only", str(best[1]), feedback)]
    else:
        known.append(common("midpoint-only", str(sum(best[0]) * HALF), "cut", hint="Give all of them."))
    prompt = "Give all the cuts $t$ that make $R(t)$ smallest."
    return set_of("cuts", prompt, "", " U ".join(map(str, best)), known, "t", follows=follows)


def classes_figure(x: list[int], y: list[int], label: str) -> Figure:
    zeros, ones = (sorted(a for a, b in zip(x, y, strict=True) if b == kind) for kind in (0, 1))
    return {
        "description": f"A number line of {label}, with class 1 at {listing(ones)} and class 0 at {listing(zeros)}.",
        "x_label": label,
        "points": [[value, 0] for value in ones],
        "rings": [[value, 0] for value in zeros],
    }


def staircase(wrong: dict[Stretch, int], n: int) -> Figure:
    lowest = caption("$R$", Fraction(min(wrong.values()), n))
    return {
        "description": f"A staircase that steps up or down at each example. On its lowest step {lowest}.",
        "x_label": "cut $t$",
        "y_label": "share wrong",
        "curves": [curve("", [(end, count / n) for end in stretch]) for stretch, count in wrong.items()],
    }
