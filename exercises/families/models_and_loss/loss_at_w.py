from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.lines import MODEL, lines_figure, readings_figure
from exercises.families.shared.losses import FIRST_LOSS, OTHER, risk_formula, risk_name, working
from exercises.families.shared.mistakes import averaging, common, other_loss, root_taken
from exercises.families.shared.options import choice
from exercises.families.shared.parts import NumberMistake, number
from exercises.families.shared.stories import AMOUNTS, LineStory
from exercises.families.shared.writing import Number, equals, paragraphs, tex
from exercises.solver import Problem, dot, mean

TITLE = "Loss at a slope"
SUMMARY = "Work out residuals and average losses for two given slopes, and say which slope wins."
LEVELS = ("Four readings and one loss.", "Five readings and both losses.", "Six readings, and slopes with a half.")
OPTIONS = {"loss": FIRST_LOSS, "readings": readings_option(4, 6)}


def make(draw: Draw) -> Content:
    story, loss, n = draw.settle("story", AMOUNTS), draw.option("loss"), draw.readings(draw.by_level(4, 5, 6))
    w, step = draw.settle("w", [2, 3, 4]) + Fraction(draw.level == 3, 2), draw.settle("step", [-1, 1])
    rival = w + step
    winner, loser = draw.settle("result", [(w, rival), (rival, w)])
    x = draw.unsorted(draw.distinct(story.inputs, n))
    # The line with slope w hits one reading, and misses one on the side away from its rival.
    misses = [0, -step * draw.pick([1, 2]), *(step * size for size in draw.several(range(1, 7), n - 2))]
    y = [int(w * value) + miss for value, miss in zip(x, draw.shuffled(misses), strict=True)]
    require(story.allows(y))
    problem = Problem("origin", loss, y, x)
    require(0 in problem.residuals(w) and problem.risk(winner) < problem.risk(loser))
    require(min(problem.residuals(rival)) < 0 < max(problem.residuals(rival)))
    return compare(draw, story, x, y, w, rival)


def ask(draw: Draw, story: LineStory, x: Sequence[Number], y: Sequence[Number]) -> Content:
    """On given readings, the slopes are round numbers on either side of the best one."""
    require(dot(x, y))
    best = dot(x, y) / dot(x, x)
    unit = Fraction(10) ** (floor(log10(abs(best))) - 1)
    w, rival = (unit * (round(best / unit) + side * draw.pick([1, 2, 3])) for side in draw.shuffled([-1, 1]))
    return compare(draw, story, x, y, w, rival)


def compare(
    draw: Draw, story: LineStory, x: Sequence[Number], y: Sequence[Number], w: Fraction, rival: Fraction
) -> Content:
    loss, problems = draw.option("loss"), {name: Problem("origin", name, y, x) for name in OTHER}
    residuals, risks = problems[loss].residuals(w), {problems[loss].risk(slope): slope for slope in (w, rival)}
    missed = [index for index, residual in enumerate(residuals) if residual and x.count(x[index]) == 1]
    require(missed and len(risks) == 2)
    i, winner, loser = draw.pick(missed), risks[min(risks)], risks[max(risks)]
    # The predictions, as they are if the student's own residual is believed.
    own = [f"({y[i]} - <residual>)" if value == x[i] else str(w * value) for value in x]
    asked = {"loss": loss, "other-loss": OTHER[loss]} if draw.level > 1 else {"loss": loss}
    option = {slope: f"$w = {tex(slope)}$" for slope in sorted([w, rival])}
    tie = "Neither: they tie"
    parts = [
        number(
            "residual",
            f"With {option[w]}, what is the residual of the reading at $x = {tex(x[i])}$?",
            "e_i",
            residuals[i],
            [
                common("residual-sign", -residuals[i]),
                ("prediction-for-residual", w * x[i], "That is the prediction. Subtract it from the reading."),
            ],
        ),
        *(average_loss(id, problems, name, w, rival, [risk_formula(name, y, own)]) for id, name in asked.items()),
        *(average_loss(f"rival-{id}", problems, name, rival, w, []) for id, name in asked.items()),
        choice(
            "winner",
            f"Which slope fits better under {loss} loss?",
            [*option.values(), tie],
            option[winner],
            [common("larger-loss", option[loser], "line")],
            follows={
                option[w]: "<loss> < <rival-loss>",
                option[rival]: "<loss> > <rival-loss>",
                tie: "<loss> = <rival-loss>",
            },
        ),
    ]
    lower, higher = (f"${risk_name(loss, tex(at))} {equals(problems[loss].risk(at))}$" for at in (winner, loser))
    return content(
        text=rf"{story.setting} {MODEL} The residual of reading $i$ is $e_i = y_i - \hat y_i$. Its squared loss is "
        rf"$e_i^2$ and its absolute loss is $\lvert e_i \rvert$. Compare the slopes {option[w]} and {option[rival]}.",
        data=story.columns(x, y),
        given={"w": w, "loss": loss, "rival_w": rival},
        figures=[readings_figure(story, x, y)],
        parts=parts,
        hints=[
            "Make a table with a row for each reading: the prediction $w x_i$, and then the residual.",
            "Turn each residual into a loss before you add anything up. Then divide the total by $n$.",
        ],
        solution=[
            *(
                paragraphs(
                    f"**With {option[at]}.** Predict each reading, subtract, and turn each residual into a loss.",
                    working(problems, at, {"x_i": x, "y_i": y, r"\hat y_i": problems[loss].predictions(at)}),
                )
                for at in (w, rival)
            ),
            f"**The winner.** {lower} is less than {higher}, so {option[winner]} fits better under {loss} loss.",
        ],
        solution_figures=[lines_figure(story, x, y, w, rival)],
    )


def average_loss(
    id: str, problems: dict[str, Problem], loss: str, w: Fraction, rival: Fraction, follows: list[str]
) -> Part:
    risk, residuals = problems[loss].risk(w), problems[loss].residuals(w)
    bias = mean(residuals)
    known: list[NumberMistake] = [
        common("mean-residual", bias),
        other_loss(problems[OTHER[loss]].risk(w), OTHER[loss], loss),
        *averaging(risk, len(residuals)),
    ]
    if loss == "squared":
        feedback = "You averaged the residuals and then squared. Square each one first, so that none can cancel."
        known += [("square-of-mean", bias**2, feedback), root_taken(risk)]
    if (at_rival := problems[loss].risk(rival)) != risk:
        known.append(("other-slope", at_rival, "You used the other slope. Check which one this part asks about."))
    prompt = f"What is the average {loss} loss at $w = {tex(w)}$?"
    return number(id, prompt, risk_name(loss, tex(w)), risk, known, follows=follows)
