from fractions import Fraction

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.lines import readings_figure
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import NumberMistake, number
from exercises.families.shared.stories import AMOUNTS, LineStory
from exercises.families.shared.writing import bracketed, plain, terms, tex
from exercises.figures import curve

TITLE = "Prediction and residual"
SUMMARY = "Read a model's parameters, predict one reading, and find its residual, its losses and its side of the line."
LEVELS = (
    "A line, written with its intercept first.",
    "A constant, a line through the origin, or a line written with its slope first.",
    "A line that must be multiplied out first, with a half in its slope.",
)
OPTIONS = {"model": Option("Model", ["constant", "origin", "line"])}

STORIES = {
    "constant": [
        LineStory("A commuter times her wait for the bus on several days.", "day", "wait (min)", direction=0),
        LineStory("A baker counts the loaves that are left over on several days.", "day", "loaves", direction=0),
    ],
    "origin": AMOUNTS,
    "line": [
        LineStory("A passenger keeps the receipts from several taxi rides.", "distance (km)", "fare (€)"),
        LineStory("A pupil measures several bean plants of different ages.", "age (weeks)", "height (cm)"),
        LineStory("A cook times how long a pan takes to boil different amounts of water.", "water (L)", "time (min)"),
        LineStory("A chandler measures candles that have been burning.", "time lit (h)", "height (cm)", direction=-1),
        LineStory("A pilot notes the temperature at several heights.", "height (km)", "temperature (°C)", direction=-1),
    ],
}
ABOVE, ON, BELOW = "Above the line", "On the line", "Below the line"


def make(draw: Draw) -> Content:
    kind = draw.option("model", draw.by_level(["line"], list(STORIES), ["line"]))
    story = draw.settle("story", STORIES[kind])
    w0 = 0 if kind == "origin" else draw.pick(range(24, 36) if story.direction < 0 else range(4, 12))
    w1 = story.direction * (draw.pick([2, 3, 4]) + Fraction(draw.level == 3, 2))
    shift = draw.pick([2, 4])
    model = draw.by_level(
        terms((w0, ""), (w1, "x")), terms((w1, "x"), (w0, "")), terms((w1, f"(x - {shift})"), (w0 + w1 * shift, ""))
    )
    x, side = draw.unsorted(draw.distinct(story.inputs, 4)), draw.settle("side", [-1, 1])
    i = draw.pick([index for index, value in enumerate(x) if value > 1])
    misses = draw.several(range(-2, 3), len(x))
    misses[i] = side * draw.pick([3, 4, 5])
    y = [int(w0 + w1 * value) + miss for value, miss in zip(x, misses, strict=True)]
    require(story.allows(y))
    prediction = w0 + w1 * x[i]
    e = y[i] - prediction
    right, wrong = (ABOVE, BELOW)[::side]
    not_intercept: list[NumberMistake] = [common("parameters-swapped", w1)]
    if draw.level == 3 and w1:
        not_intercept.append(("bracket-ignored", w0 + w1 * shift, "The bracket holds a constant too. Multiply it out."))

    parts = [
        number("intercept", "What is the model's intercept?", "w_0", w0, not_intercept),
        number("slope", "What is its slope?", "w_1", w1, [common("parameters-swapped", w0)]),
        number(
            "prediction",
            f"What does the model predict at $x = {x[i]}$?",
            r"\hat y",
            prediction,
            [
                common("parameters-swapped", w1 + w0 * x[i]),
                ("reading-for-prediction", y[i], "That is what was measured. The prediction comes from the model."),
            ],
            follows=[f"<intercept> + {x[i]} <slope>"],
        ),
        number(
            "residual",
            f"What is the residual of the reading at $x = {x[i]}$?",
            "e_i",
            e,
            [common("residual-sign", -e)],
            follows=[f"{y[i]} - <prediction>"],
        ),
        *losses(y[i], prediction),
        choice(
            "side",
            "On a plot of $y$ against $x$, the model is a line. Where does that reading lie?",
            [ABOVE, ON, BELOW],
            right,
            [common("residual-sign", wrong, hint="Compare their two heights at that $x$.")],
            follows={ABOVE: "<residual> > 0", ON: "<residual> = 0", BELOW: "<residual> < 0"},
        ),
    ]
    drawn = readings_figure(story, x, y)
    drawn["curves"] = [curve("the model", [(end, w0 + w1 * end) for end in (0, max(x))])]
    drawn["bars"] = [[[x[i], y[i]], [x[i], float(prediction)]]]
    drawn["description"] += f" A bar joins the point at {x[i]} to the model's line, at a height of {plain(prediction)}."
    return content(
        text=rf"{story.setting} The model is $\hat y = {model}$. Think of it as a line, $\hat y = w_0 + w_1 x$. "
        "The residual of a reading is its $y$ minus its prediction.",
        data=story.columns(x, y),
        given={"model": model},
        figures=[readings_figure(story, x, y)],
        parts=parts,
        hints=[
            "The intercept is the prediction at $x = 0$. The slope is what the prediction gains when $x$ grows by 1.",
            "Put the $x$ into the model, and look up the $y$ that was measured there.",
            "One loss squares the residual, and the other drops its sign.",
        ],
        solution=[
            rf"**The parameters.** At $x = 0$ the model predicts $w_0 = {tex(w0)}$, and each unit of $x$ adds "
            rf"$w_1 = {tex(w1)}$.",
            rf"**The prediction** is $\hat y = {tex(w0)} + {bracketed(w1)} \cdot {x[i]} = {tex(prediction)}$.",
            f"**The residual** is $e_i = {y[i]} - {bracketed(prediction)} = {tex(e)}$. It is "
            f"{'positive' if e > 0 else 'negative'}, so the reading lies {right.lower()}.",
            rf"**The losses** are ${bracketed(e)}^2 = {tex(e**2)}$ and $\lvert {{{tex(e)}}} \rvert = {tex(abs(e))}$.",
        ],
        solution_figures=[drawn],
    )


def losses(y: int, prediction: Fraction) -> list[Part]:
    e = y - prediction
    squared: list[NumberMistake] = [
        common("other-loss", abs(e), "reading's", hint="This loss squares the miss."),
        ("squares-subtracted", y**2 - prediction**2, "You squared first and then subtracted. Subtract first."),
    ]
    absolute: list[NumberMistake] = [
        common("other-loss", e**2, "reading's", "squared", hint="This one takes no square.")
    ]
    if e < 0:
        squared.append(("sign-kept", -(e**2), "The sign is squared too, and a square is never negative."))
        absolute.append(("sign-kept", e, "An absolute loss is the size of the miss, so it is never negative."))
    residuals = ["<residual>", f"({y} - <prediction>)"]
    squares, sizes = [f"{own}^2" for own in residuals], [*(f"abs({own})" for own in residuals), "sqrt(<squared>)"]
    return [
        number("squared", "What is that reading's squared loss?", r"L_\text{sq}", e**2, squared, follows=squares),
        number("absolute", "What is its absolute loss?", r"L_\text{abs}", abs(e), absolute, follows=sizes),
    ]
