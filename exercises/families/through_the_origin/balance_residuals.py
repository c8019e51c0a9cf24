from fractions import Fraction

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.lines import MODEL, lines_figure, readings_figure
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import drag, number
from exercises.families.shared.stories import AMOUNTS, CHANGES
from exercises.families.shared.writing import equals, table, terms
from exercises.solver import dot

TITLE = "Balance the residuals"
SUMMARY = "Start from a line that hits most readings, weigh its residuals, and turn it to the best slope."
LEVELS = (
    "Four readings, of which the first line misses one.",
    "Five readings, and the plain sum of the residuals points the wrong way.",
    "Seven readings, with inputs of both signs.",
)

RAISE, LEAVE, LOWER = "Increase $w$", "Leave it: no slope does better", "Decrease $w$"
STEP = Fraction(1, 20)


def make(draw: Draw) -> Content:
    story = draw.settle("story", draw.by_level(AMOUNTS, AMOUNTS, CHANGES))
    turn, tried = draw.settle("turn", [-1, 1]), story.direction * draw.pick([2, 3, 4])
    hits = draw.by_level(3, 3, 4)
    x = draw.distinct([value for value in story.inputs if value], draw.by_level(4, 5, 7))
    if draw.level == 2:
        # A far miss outweighs a larger near one.
        x[hits:] = [draw.pick([1, 2]), draw.pick([7, 8])]
        far = draw.pick([3, 4, 5])
        misses = [-turn * (far + draw.pick([2, 3])), turn * far]
    else:
        misses = draw.several([-6, -5, -4, -3, 3, 4, 5, 6], len(x) - hits)
    pull = sum(a * miss for a, miss in zip(x[hits:], misses, strict=True))
    require(turn * pull > 0 and len(set(x)) == len(x) and sum(x) and (draw.level == 1 or turn * sum(misses) < 0))
    missed = dict(zip(x[hits:], misses, strict=True))
    x = draw.unsorted(x)
    e = [missed.get(value, 0) for value in x]
    y = [tried * value + miss for value, miss in zip(x, e, strict=True)]
    w = tried + pull / dot(x, x)
    require(story.allows(y) and abs(w - tried) > 2 * STEP)
    sides = [(b > w * a) - (b < w * a) for a, b in zip(x, y, strict=True)]
    require(all(sides) and sum(sides))
    right, wrong = (RAISE, LOWER)[::turn]
    least = min(0, 6 * story.direction)

    away = common("direction-reversed", wrong, hint="It turns the line away from the reading that it misses.")
    unweighted = common("residuals-unweighted", wrong)
    parts = [
        number(
            "balance",
            f"With $w = {tried}$, multiply each residual by its $x_i$, and add up the products.",
            r"\sum x_i e_i",
            pull,
            [
                common("residuals-unweighted", sum(e), hint="Multiply each by its $x_i$ before you add."),
                common("residual-sign", -pull),
            ],
        ),
        choice(
            "turn",
            f"Starting from $w = {tried}$, how can the average squared loss be made smaller?",
            [RAISE, LEAVE, LOWER],
            right,
            [away if draw.level == 1 else unweighted, common("most-hits", LEAVE)],
            follows={RAISE: "<balance> > 0", LEAVE: "<balance> = 0", LOWER: "<balance> < 0"},
        ),
        drag(
            "slope",
            "Work out the slope with the least average squared loss, and turn the line to it.",
            "w^*",
            w,
            [common("most-hits", tried), common("ratio-of-sums", Fraction(sum(y), sum(x)))],
            readings_figure(story, x, y),
            (least, least + 6, STEP),
            pivot=(0, 0),
            follows=[f"{tried} + <balance>/{dot(x, x)}"],
        ),
        where_they_lie(x, y, tried, sum(sides)),
    ]
    products = [a * miss for a, miss in zip(x, e, strict=True)]
    return content(
        text=rf"{story.setting} {MODEL} The residual of reading $i$ is $e_i = y_i - \hat y_i$. A first try, "
        f"$w = {tried}$, passes exactly through {hits} of the {len(x)} readings.",
        data=story.columns(x, y),
        given={"w": tried},
        figures=[lines_figure(story, x, y, tried)],
        parts=parts,
        hints=[
            "A reading on the line has a residual of 0, so only the others count in the first sum.",
            r"The derivative of the average squared loss is $-\frac{2}{n}\sum x_i e_i$. Which way is downhill?",
            r"Raising $w$ by $d$ lowers $\sum x_i e_i$ by $d \sum x_i^2$. Find the $d$ that brings it to 0.",
        ],
        solution=[
            f"**Weigh the residuals** at $w = {tried}$.",
            table({"x_i": x, "e_i": e, "x_i e_i": products, "x_i^2": [a * a for a in x]}, ["x_i e_i", "x_i^2"]),
            r"**Which way.** The derivative of the average squared loss is $-\frac{2}{n}\sum x_i e_i$. The sum is "
            f"${pull}$, so to go downhill, {right.lower()}.",
            r"**How far.** Each unit added to $w$ takes $\sum x_i^2$ off that sum, and the best slope brings it to 0:",
            rf"$$w^* = {tried} {'+' if turn > 0 else '-'} \frac{{{abs(pull)}}}{{{dot(x, x)}}} {equals(w)}.$$",
            f"**What balances.** The best line hits no reading: it has {sides.count(1)} above it and {sides.count(-1)} "
            "below. Only the residuals weighted by $x_i$ balance.",
        ],
        solution_figures=[lines_figure(story, x, y, w, tried)],
    )


def where_they_lie(x: list[int], y: list[int], tried: int, surplus_above: int) -> Part:
    above, level, below = "More above it than below", "As many above it as below", "More below it than above"
    on = "Most of them exactly on it"
    right, wrong = (above, below) if surplus_above > 0 else (below, above)
    surplus = " + ".join(f"sign({terms((b, ''), (-a, ' <slope>'))})" for a, b in zip(x, y, strict=True))
    return choice(
        "sides",
        "Where do the readings lie, compared with the best line?",
        [above, level, below, on],
        right,
        [
            ("equal-counts", level, "Squared loss does not balance the numbers of readings on the two sides."),
            common("most-hits", on),
            common("residual-sign", wrong, hint="A reading lies above the line when $y_i$ is greater than $w^* x_i$."),
        ],
        follows={above: f"{surplus} > 0", level: f"{surplus} = 0", below: f"{surplus} < 0", on: f"<slope> = {tried}"},
    )
