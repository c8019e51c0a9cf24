from fractions import Fraction
from typing import NamedTuple

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.lines import MODEL, readings_figure
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import number
from exercises.families.shared.stories import AMOUNTS
from exercises.families.shared.writing import Number, caption, equals, quotient
from exercises.families.through_the_origin._fitted import fitting_mistakes, with_whole_slope
from exercises.families.through_the_origin.best_slope import sums
from exercises.figures import Figure, curve
from exercises.solver import dot

TITLE = "One more reading"
SUMMARY = "Update the best slope for a new reading near the origin and for one far from it, and see which pulls more."
LEVELS = (
    "The two sums are given, and both new readings miss by the same amount.",
    "From four readings, and both new ones miss by the same amount.",
    "From five readings. The near one misses by more, so either may pull harder.",
)
OPTIONS = {"readings": readings_option(4, 6)}


class Newcomer(NamedTuple):
    name: str
    x: int
    y: int
    slope: Fraction  # the best one, once this reading is added


def make(draw: Draw) -> Content:
    story = draw.settle("story", AMOUNTS)
    x, y, w = with_whole_slope(draw, story, draw.readings(draw.by_level(4, 4, 5)))
    xy, xx, miss = dot(x, y), dot(x, x), draw.pick([-5, -4, 5, 6, 8, 10])
    near_wins = draw.level == 3 and draw.settle("near wins", [False, True])
    sizes = ([11, 12, 14], [-3, -2, 2, 3]) if near_wins else ([7, 8, 9], [-6, -5, 5, 6])
    misses = [draw.pick(size) for size in sizes] if draw.level == 3 else [miss, miss]
    places = [draw.pick([2, 3]), draw.pick([7, 8, 9])]
    near, far = (
        Newcomer(name, a, w * a + e, w + a * e / (xx + a * a))
        for name, a, e in zip(draw.settle("names", ["PQ", "QP"]), places, misses, strict=True)
    )
    strong, weak = (near, far) if near_wins else (far, near)
    require(near.y > 0 and abs(strong.slope - w) > abs(weak.slope - w) + Fraction(1, 20))
    # The letter beside a ring needs room.
    require(all(a != near.x or abs(b - near.y) > 4 for a, b in zip(x, y, strict=True)))
    p, q = sorted([near, far])

    first = sums(x, y) if draw.level == 2 else []
    old_sums = [("<sum-xy>", "<sum-xx>")] if first else []
    parts = [
        *first,
        number(
            "slope",
            "What is the best slope for the readings in the table?",
            "w^*",
            w,
            fitting_mistakes(x, y),
            follows=[f"{top}/{bottom}" for top, bottom in old_sums],
        ),
        *(updated(new, xy, xx, [*old_sums, (f"{xx} <slope>", str(xx))]) for new in (p, q)),
        stronger(strong, weak, misses[0] == misses[1]),
    ]
    figure = readings_figure(story, x, y)
    figure["rings"] = [[new.x, new.y] for new in (p, q)]
    figure["notes"] = [{"text": new.name, "at": [new.x, new.y]} for new in (p, q)]
    figure["description"] += f" Rings mark P at ({p.x}, {p.y}) and Q at ({q.x}, {q.y})."
    given_sums = rf"For the readings in the table, $\sum x_i y_i = {xy}$ and $\sum x_i^2 = {xx}$."
    return content(
        text=[
            f"{story.setting} {MODEL} The best slope is the one with the least average squared loss.",
            given_sums if draw.level == 1 else "",
            f"Two more readings $(x, y)$ turn up: P is $({p.x}, {p.y})$ and Q is $({q.x}, {q.y})$. Leave each "
            "of them out until a part tells you to add it.",
        ],
        data=story.columns(x, y),
        given={new.name: f"{new.x}, {new.y}" for new in (p, q)},
        figures=[figure],
        parts=parts,
        hints=[
            r"The best slope is $\sum x_i y_i$ divided by $\sum x_i^2$.",
            "There is no need to start again. A new reading adds one term to each of the two sums.",
        ],
        solution=[
            rf"**Before.** $\sum x_i y_i = {xy}$ and $\sum x_i^2 = {xx}$, so $w^* = {quotient(xy, xx)}$.",
            *(
                f"**With {new.name}**, both sums grow:\n\n"
                rf"$$\frac{{{xy} + {new.x} \cdot {new.y}}}{{{xx} + {new.x}^2}} = "
                f"{quotient(xy + new.x * new.y, xx + new.x**2)}.$$"
                for new in (p, q)
            ),
            f"**The pull.** A reading with residual $e$ from the old line moves the slope by $xe$ over the new sum of "
            f"squares. For {strong.name} that is {pull(strong, w, xx)}, and for {weak.name} it is {pull(weak, w, xx)}. "
            f"So {strong.name} moves it further.",
        ],
        solution_figures=[with_lines(figure, w, p, q)],
    )


def updated(new: Newcomer, xy: Fraction, xx: Fraction, old_sums: list[tuple[str, str]]) -> Part:
    product, square = new.x * new.y, new.x**2
    return number(
        f"with-{new.name.lower()}",
        f"Add only {new.name} to the table. What is the best slope then?",
        f"w_{new.name}^*",
        new.slope,
        [
            ("squares-not-updated", (xy + product) / xx, r"You updated $\sum x_i y_i$ only. $\sum x_i^2$ grows too."),
            (
                "slopes-averaged",
                (xy / xx + Fraction(new.y, new.x)) / 2,
                "You averaged the old slope and the new reading's $y/x$. Update the two sums instead.",
            ),
            common("old-slope", xy / xx, hint="The new reading is off that line, so the line turns."),
        ],
        follows=[f"({top} + {product})/({bottom} + {square})" for top, bottom in old_sums],
    )


def stronger(strong: Newcomer, weak: Newcomer, miss_alike: bool) -> Part:
    tie = "They move it equally far"
    if miss_alike:
        known = [
            common("residuals-unweighted", tie, hint="Equal misses pull unequally: each is weighted by its $x$."),
            ("ratio-for-pull", weak.name, "Its $y/x$ is further from the old slope, but ratios do not count equally."),
        ]
    elif weak.x < strong.x:
        known = [common("residuals-unweighted", weak.name, hint="It has the larger residual, but its $x$ matters too.")]
    else:
        known = [("distance-for-pull", weak.name, "It lies further from the origin, but its residual matters too.")]
    by_p, by_q = "abs(<with-p> - <slope>)", "abs(<with-q> - <slope>)"
    rules = {"P": f"{by_p} > {by_q}", "Q": f"{by_p} < {by_q}", tie: f"{by_p} = {by_q}"}
    return choice("pull", "Which new reading moves the slope further?", [*rules], strong.name, known, follows=rules)


def pull(new: Newcomer, w: int, xx: Number) -> str:
    return rf"$\frac{{{new.x * (new.y - w * new.x)}}}{{{xx + new.x**2}}} {equals(new.slope - w)}$"


def with_lines(figure: Figure, w: int, *newcomers: Newcomer) -> Figure:
    slopes: dict[str, Number] = {"before:": w} | {f"with {new.name}:": new.slope for new in newcomers}
    end = max(new.x for new in newcomers)
    lines = [curve(caption(f"{when} $w$", slope), [(0, 0), (end, slope * end)]) for when, slope in slopes.items()]
    drawn = f" Three lines pass through the origin; {'; '.join(line['label'] for line in lines)}."
    return {**figure, "curves": lines, "description": figure["description"] + drawn}
