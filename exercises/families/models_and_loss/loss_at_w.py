from exercises.families import mistakes
from exercises.families.draw import Draw, require
from exercises.families.lines import MODEL, lines_figure, readings_figure
from exercises.families.losses import OTHER, risk_name, working
from exercises.families.parts import choice, number
from exercises.families.stories import AMOUNTS
from exercises.families.writing import paragraphs, series, tex
from exercises.questions.model import Content, Part
from exercises.risk import Problem, mean

TITLE = "Loss at a slope"
SUMMARY = "Work out residuals and both average losses for two given slopes, and say which slope wins."

TIE = "Neither: they tie"


def make(draw: Draw) -> Content:
    story, loss = draw.settle("story", AMOUNTS), draw.settle("loss", list(OTHER))
    w, step = draw.settle("w", [2, 3, 4]), draw.settle("step", [-1, 1])
    rival = w + step
    winner, loser = draw.settle("result", [(w, rival), (rival, w)])
    x = draw.unsorted(draw.distinct(story.inputs, 5))
    # The line with slope w hits one reading, and misses one on the side away from its rival.
    misses = [0, -step * draw.pick([1, 2]), *(step * size for size in draw.several(range(1, 6), 3))]
    y = [w * value + miss for value, miss in zip(x, draw.distinct(misses, 5), strict=True)]
    require(story.allows(y))
    problems = {name: Problem("origin", name, y, x) for name in OTHER}
    require(problems[loss].risk(winner) < problems[loss].risk(loser))
    require(min(problems[loss].residuals(rival)) < 0 < max(problems[loss].residuals(rival)))

    residuals = problems[loss].residuals(w)
    i = draw.pick([index for index, residual in enumerate(residuals) if residual])
    options = {slope: f"$w = {slope}$" for slope in sorted([w, rival])}
    parts = [
        number(
            "residual",
            f"With $w = {w}$, what is the residual of the reading at $x = {x[i]}$?",
            "e_i",
            residuals[i],
            [
                (
                    "residual-sign",
                    -residuals[i],
                    "The sign is reversed: a residual is the reading minus the prediction.",
                ),
                ("prediction-for-residual", w * x[i], "That is the prediction. Subtract it from the reading."),
            ],
        ),
        average_loss("loss", problems, loss, w),
        average_loss("other-loss", problems, OTHER[loss], w),
        average_loss("rival-loss", problems, loss, rival),
        average_loss("rival-other-loss", problems, OTHER[loss], rival),
        choice(
            "winner",
            f"Which slope fits better under {loss} loss?",
            [*options.values(), TIE],
            options[winner],
            [
                (
                    "larger-loss",
                    options[loser],
                    f"A loss measures how wrong a line is: the smaller average {loss} loss wins.",
                )
            ],
        ),
    ]
    risks = {slope: tex(problems[loss].risk(slope)) for slope in options}
    return {
        "text": rf"{story.setting} {MODEL} The residual of reading $i$ is $e_i = y_i - \hat y_i$. Its squared loss is "
        rf"$e_i^2$ and its absolute loss is $\lvert e_i \rvert$. Compare the slopes $w = {w}$ and $w = {rival}$.",
        "data": series(x=x, y=y),
        "headings": story.headings,
        "given": {"w": str(w), "loss": loss, "rival_w": str(rival)},
        "figure": readings_figure(story, x, y),
        "parts": parts,
        "solution": paragraphs(
            steps(problems, x, y, w),
            steps(problems, x, y, rival),
            f"**The winner.** Under {loss} loss, ${risks[winner]} < {risks[loser]}$, so $w = {winner}$ fits better.",
        ),
        "solution_figure": lines_figure(story, x, y, w, rival),
    }


def average_loss(id: str, problems: dict[str, Problem], loss: str, w: int) -> Part:
    risk, residuals = problems[loss].risk(w), problems[loss].residuals(w)
    bias = mean(residuals)
    known = [
        ("mean-residual", bias, "You averaged the residuals with their signs, so misses above and below cancelled."),
        mistakes.other_loss(problems[OTHER[loss]].risk(w), OTHER[loss], loss),
        *mistakes.averaging(risk, len(residuals)),
    ]
    if loss == "squared":
        feedback = "You averaged the residuals and then squared. Square each one first, so that none can cancel."
        known += [("square-of-mean", bias**2, feedback), mistakes.root_taken(risk)]
    return number(id, f"What is the average {loss} loss at $w = {w}$?", risk_name(loss, str(w)), risk, known)


def steps(problems: dict[str, Problem], x: list[int], y: list[int], w: int) -> str:
    return paragraphs(
        f"**With $w = {w}$.** Predict each reading, subtract, and turn each residual into a loss.",
        working(problems, w, {"x_i": x, "y_i": y, r"\hat y_i": [w * value for value in x]}),
    )
