from fractions import Fraction

from exercises.families.other_losses import _disguises as disguises
from exercises.families.other_losses._constants import RISK, best_stretch
from exercises.families.shared.constants import CENTRE, MODEL
from exercises.families.shared.content import Content, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.losses import FIRST_LOSS, OTHER, risk_formula
from exercises.families.shared.mistakes import averaging, common, suspected
from exercises.families.shared.options import LETTERS, among_mistakes
from exercises.families.shared.parts import any_between, number
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import equals, tex
from exercises.figures import dot_plot
from exercises.solver import Problem, mean, median

TITLE = "A loss in disguise"
SUMMARY = "Recognise a familiar loss behind a new formula, and find the best constant without calculus."
LEVELS = (
    "A loss that is scaled and raised, and one that scales the reading and the prediction.",
    "Also a change of scale, a shift, and a root or a loss with no minimum.",
    "Six readings, where several constants can be best.",
)
OPTIONS = {"loss": FIRST_LOSS}

OF_MISS = {"squared": "(y - h)^2", "absolute": r"\lvert y - h \rvert"}
LIKE_SQUARED = {
    "(y - h)^2 + y": r"adds the mean of the readings to $R$, whatever $h$ is",
    "h^2 - 2yh": "is $(y - h)^2$ without its term $y^2$, which does not depend on $h$",
    r"\sqrt{2}\,(h - y)^2": "is a positive multiple of $(y - h)^2$",
}
UNLIKE_SQUARED = [
    ("term-in-prediction", "$(y - h)^2 + h$", "The added term changes with $h$, so it moves the lowest point."),
    ("root-of-each-loss", r"$\sqrt{(y - h)^2}$", "Taking the root of each loss before averaging gives absolute loss."),
    suspected("weights-ignored", "$y(y - h)^2$", "The factor varies, so large readings count more."),
    suspected("no-minimum", "$y^2 - h^2$", "That is not the square of the miss. It keeps falling as $h$ grows."),
]


def make(draw: Draw) -> Content:
    story = draw.settle("story", READINGS)
    values = draw.distinct(range(1, 13), 4)
    y = draw.unsorted([*values, *values[: draw.by_level(1, 1, 2)]])
    # A whole mean keeps the arithmetic light, and one away from the middle readings tells the losses apart.
    require(sum(y) % len(y) == 0 and not sorted(y)[2] <= mean(y) <= sorted(y)[-3])
    last = draw.settle("last", [disguises.rooted, disguises.bottomless])
    more = draw.by_level(
        [], [disguises.transformed, disguises.shifted, last], [disguises.mirrored, disguises.shifted, last]
    )
    asked = [
        *rescaled(draw, y),
        *(disguise(draw, y) for disguise in [disguises.stretched, *more]),
        lookalike(draw),
    ]
    return content(
        text=[
            f"{story.setting} {MODEL} A loss $L(y, h)$ scores it against one reading $y$, and the average loss is",
            f"$${RISK}.$$",
            "You need no calculus here. Unless a part says otherwise, $h$ may be any real number.",
            "Some parts ask for every minimiser. Give one or more numbers, an interval such as [1, 2], or “none”.",
        ],
        data={"y": (story.y, y)},
        figures=[dot_plot(y, story.y)],
        parts=[part for part, _ in asked],
        hints=[
            "Squared loss is least at the mean, absolute loss at the median, and 0–1 loss at the most common value.",
            "Ask whether a change moves the graph of $R$ sideways, or only stretches or lifts it. Check too that the "
            "loss cannot fall for ever.",
            "Give new names to what stands for the reading and for the prediction. Solve the familiar problem in those "
            "names, and then work back to $h$.",
        ],
        solution=[f"**({LETTERS[place]})** {reason}" for place, (_, reason) in enumerate(asked)],
    )


def rescaled(draw: Draw, y: list[int]) -> list[disguises.Disguise]:
    loss, k, d = draw.option("loss"), draw.pick(range(2, 6)), draw.pick(range(1, 10))
    problem, other = Problem("constant", loss, y), OTHER[loss]
    best = best_stretch(problem)
    plain = problem.risk(best.low)
    least = k * plain + d
    where = any_between(
        "rescaled",
        f"Which $h$ minimises $R(h)$ for $L(y, h) = {k}{OF_MISS[loss]} + {d}$? If several do, give any one.",
        "h^*",
        *best,
        [
            ("minimiser-rescaled", k * best.middle + d, f"The {k} and the {d} act on the loss, not on $h$."),
            common("losses-swapped", mean(y) if other == "squared" else median(y), f"the {CENTRE[other]}", other),
            common("minimum-for-minimiser", least),
        ],
    )
    how_low = number(
        "least",
        "For that same loss, what is the least value of $R(h)$?",
        "R(h^*)",
        least,
        [
            ("rescaling-ignored", plain, f"That is the plain average {loss} loss, without the {k} and the {d}."),
            common("constant-once", k * plain + Fraction(d, len(y)), f"The {d}"),
            *averaging(least, len(y)),
            common("minimiser-for-minimum", best.middle),
        ],
        follows=[f"{k} {risk_formula(loss, y, ['<rescaled>'] * len(y))} + {d}"],
    )
    return [
        (
            where,
            f"Multiplying by {k} and adding {d} stretches and lifts the graph of the average {loss} loss, but does not "
            f"move it sideways. So the {CENTRE[loss]} is still best: {best.in_words()}.",
        ),
        (
            how_low,
            f"The average {loss} loss there is ${tex(plain)}$, so "
            rf"$R(h^*) = {k} \cdot {tex(plain)} + {d} {equals(least)}$.",
        ),
    ]


def lookalike(draw: Draw) -> disguises.Disguise:
    loss = draw.settle("lookalike", list(LIKE_SQUARED))
    prompt = "Which of these losses always has the same best constant as $(y - h)^2$?"
    return among_mistakes(draw, "lookalike", prompt, f"${loss}$", UNLIKE_SQUARED), (
        f"The loss ${loss}$ {LIKE_SQUARED[loss]}. So the lowest point stays where it is."
    )
