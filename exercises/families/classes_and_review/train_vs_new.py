from dataclasses import replace
from fractions import Fraction

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, readings_option, require
from exercises.families.shared.lines import readings_figure
from exercises.families.shared.losses import risk_formula
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import NumberMistake, number
from exercises.families.shared.stories import AMOUNTS
from exercises.families.shared.writing import paragraphs, quotient, series, table
from exercises.families.through_the_origin._fitted import fitting_mistakes, with_whole_slope
from exercises.figures import curve
from exercises.solver import Problem, dot, mean, minimise

TITLE = "Training data and new data"
SUMMARY = "Score a line and a rule that memorises, on the readings that they were made from and on new ones."
LEVELS = (
    "The line is given, and the new readings repeat the training inputs.",
    "The line must be fitted first.",
    "The new readings are at new inputs, so the nearest old one must be found.",
)
OPTIONS = {"readings": readings_option(3, 5)}

LINE, COPIER, EITHER = "the line", "the copier", "Either: the evidence favours neither"


def make(draw: Draw) -> Content:
    story, n = draw.settle("story", AMOUNTS), draw.readings(4)
    if draw.level == 3:
        story = replace(story, inputs=range(1, 3 * n, 3))  # no whole number is halfway between two of these
    x, y, w = with_whole_slope(draw, story, n)
    new_x = draw.distinct([a for a in range(1, max(x)) if a not in x] if draw.level == 3 else x, n)
    new_y = [w * a + draw.pick(range(-3, 4)) for a in new_x]
    copied = [y[x.index(min(x, key=lambda old: abs(old - a)))] for a in new_x]
    predictions = [w * a for a in new_x]
    line_old, line_new = mean_square(y, [w * a for a in x]), mean_square(new_y, predictions)
    copier_new = mean_square(new_y, copied)
    require(story.allows(new_y) and 0 < line_new < copier_new)
    refitted = minimise(Problem("origin", "squared", new_y, new_x)).risk

    def by_own_slope(inputs: list[int], outputs: list[int]) -> list[str]:
        return [risk_formula("squared", outputs, [f"{a} <slope>" for a in inputs])] if draw.level > 1 else []

    on_new = "That is its loss on the new readings. This part asks about the training ones."
    refit = "You fitted the line again, to the new readings. A fair test keeps the slope that training gave."
    fit = number("slope", "What is the line's slope?", "w", w, fitting_mistakes(x, y))
    rules = {
        LINE.capitalize(): "<line-new> < <copier-new>",
        COPIER.capitalize(): "<line-new> > <copier-new>",
        EITHER: "<line-new> = <copier-new>",
    }
    parts = [
        *([fit] if draw.level > 1 else []),
        score(LINE, "training", line_old, n, [("new-for-training", line_new, on_new)], by_own_slope(x, y)),
        score(COPIER, "training", Fraction(0), n, [("new-for-training", copier_new, on_new)], []),
        score(
            LINE,
            "new",
            line_new,
            n,
            [common("training-for-new", line_old), ("refitted", refitted, refit)],
            by_own_slope(new_x, new_y),
        ),
        score(COPIER, "new", copier_new, n, [common("training-for-new", 0)], []),
        choice(
            "pick",
            "On this evidence, which rule should be used for future readings?",
            draw.shuffled([*rules]),
            LINE.capitalize(),
            [("picked-by-training", COPIER.capitalize(), "Its training loss says little: it had seen those answers.")],
            follows=rules,
        ),
    ]
    figure = readings_figure(story, x, y)
    figure["rings"] = [[a, b] for a, b in zip(new_x, new_y, strict=True)]
    figure["curves"] = [curve(LINE, [(end, w * end) for end in (0, max(x + new_x))])]
    figure["description"] += f" Rings mark the new readings, which lie near the line of slope {w}."
    slope = "No other slope gives a lower average squared loss on the training readings."
    return content(
        text=[
            f"{story.setting} Here $x$ is the {story.x} and $y$ is the {story.y}. Two rules are made from these "
            "**training** readings.",
            table({"x_i": x, "y_i": y}),
            rf"- **The line** predicts $\hat y = {w if draw.level == 1 else 'w'}x$. {slope}"
            "\n- **The copier** finds the training reading with the nearest $x$, and predicts that reading's $y$.",
            "Later, these **new** readings are taken.",
            table({"x_i": new_x, "y_i": new_y}),
        ],
        given={name: ", ".join(values) for name, values in series(x=x, y=y, new_x=new_x, new_y=new_y).items()},
        parts=parts,
        hints=[
            "Both rules are fixed by the training readings. The new readings only test them.",
            "For each rule and each table, list the predictions. Then square the misses, and average.",
            "Future readings will be ones that neither rule has seen. Which table is like that?",
        ],
        solution=[
            rf"**Training.** The slope is $\sum x_i y_i / \sum x_i^2 = {quotient(dot(x, y), dot(x, x))}$.",
            worked(x, y, [w * a for a in x]),
            "For the copier, each training reading is its own nearest, so every miss is 0, and so is the average.",
            "**The line on the new readings**, with the same slope.",
            worked(new_x, new_y, predictions),
            "**The copier on the new readings.**",
            worked(new_x, new_y, copied),
            "**The choice.** The line does better on readings that it has not seen, so use it. The copier's perfect "
            "training score came from copying the noise too. In the figure, rings are the new readings.",
        ],
        solution_figures=[figure],
    )


def mean_square(y: list[int], predictions: list[int]) -> Fraction:
    return mean((b - h) ** 2 for b, h in zip(y, predictions, strict=True))


def score(rule: str, readings: str, risk: Fraction, n: int, known: list[NumberMistake], follows: list[str]) -> Part:
    return number(
        f"{rule.removeprefix('the ')}-{readings}",
        f"What is the average squared loss of {rule} on the {readings} readings?",
        rf"R_\text{{{readings}}}",
        risk,
        [*known, *(averaging(risk, n) if risk else [])],
        follows=follows,
    )


def worked(x: list[int], y: list[int], predictions: list[int]) -> str:
    squares = [(b - h) ** 2 for b, h in zip(y, predictions, strict=True)]
    loss = r"(y_i - \hat y_i)^2"
    return paragraphs(
        table({"x_i": x, "y_i": y, r"\hat y_i": predictions, loss: squares}, [loss]),
        f"The average is ${quotient(sum(squares), len(y))}$.",
    )
