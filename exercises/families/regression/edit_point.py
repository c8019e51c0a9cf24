from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from exercises.families.regression import _fitting as fitting
from exercises.families.regression._lines import (
    BEST_LINE,
    SPREADS,
    Line,
    best_line,
    centred,
    draw_readings,
    draw_story,
    lines_figure,
)
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import feedback_for
from exercises.families.shared.parts import expression, number
from exercises.families.shared.writing import Number, ends_within, equals, listing, tex
from exercises.figures import scatter
from exercises.solver import covariance, dot, mean, variance

TITLE = "Edit a point"
SUMMARY = "Update the best line after a reading is added or corrected, or after two outputs change places."
LEVELS = (
    "A new reading at the mean input, or on the line.",
    "A new reading far out, a corrected one, or two that were swapped.",
    "The new or corrected output is a letter.",
)

FEEDBACK = {
    "old-slope": feedback_for(
        "old-slope", hint="This change pulls harder on one side of the mean, so it turns the line."
    ),
    "old-means": "You kept the old means. Work them out again for the changed readings.",
    "old-covariance": "You updated the variance of $x$ but kept the old covariance. Both take in the new reading.",
    "n-lost": feedback_for("n-lost", hint=r"Divide the change by the sum of squared deviations, $n \sigma_x^2$."),
    "old-n": feedback_for("old-n", hint="The means now divide by one more."),
    "intercept-sign": feedback_for("intercept-sign"),
}
MORALS = {
    "at-mean": r"A reading at $\bar x$ adds nothing to either sum. It shifts the line without turning it.",
    "on-line": "A reading on the line has no residual, so the line that was best is still best.",
    "far": r"The further a reading is from $\bar x$, the harder its residual turns the line.",
    "move": r"Moving one output adds its move times $(x_i - \bar x)/(n \sigma_x^2)$ to the slope.",
    "swap": "A swap leaves both means alone, so the line turns about the point of means.",
}
Quantity = Callable[[list[Number]], Fraction]  # of the outputs after the edit


class Edit(NamedTuple):
    """The readings afterwards. At level 3 the output at `place` is the unknown t."""

    kind: str
    x: list[Number]
    y: list[Number]
    place: int
    text: str

    def slope(self, y: list[Number]) -> Fraction:
        return best_line(self.x, y).w1

    def intercept(self, y: list[Number]) -> Fraction:
        return best_line(self.x, y).w0

    def linear(self, quantity: Quantity) -> Line:
        """Everything here is linear in one output, so two values of it settle the formula."""
        low, high = (quantity([*self.y[: self.place], t, *self.y[self.place + 1 :]]) for t in (0, 1))
        return Line(low, high - low)


def make(draw: Draw) -> Content:
    story, in_letters = draw_story(draw), draw.level == 3
    x, y = draw_readings(draw, story, 5)
    line = best_line(x, y)
    require(ends_within(line.w1, 1))
    edit = draw_edit(draw, x, y, line)
    require(min(edit.y) > 0 and ends_within(mean(edit.x), 1))
    new, across, (slopes, intercepts) = best_line(edit.x, edit.y), centred(edit.x), wrong_methods(edit, x, y)

    def shown(quantity: Quantity) -> str:
        return f"= {edit.linear(quantity).written('t')}" if in_letters else equals(quantity(edit.y))

    def asked(id: str, label: str, key: Quantity, wrong: dict[str, Quantity], *rules: str) -> Part:
        prompt = f"What is the best {id} now?"
        if in_letters:
            written = [(name, edit.linear(each).written("t"), FEEDBACK[name]) for name, each in wrong.items()]
            prompt += " Give an exact formula in $t$."
            return expression(id, prompt, label, edit.linear(key).written("t"), written, {"t": "real"}, follows=rules)
        known = [(name, each(edit.y), FEEDBACK[name]) for name, each in wrong.items()]
        return number(id, prompt, label, key(edit.y), known, follows=rules)

    mean_y = edit.linear(mean).written("t") if in_letters else mean(edit.y)
    parts = [
        asked("slope", "w_1^*", edit.slope, slopes),
        asked("intercept", "w_0^*", edit.intercept, intercepts, f"{mean_y} - <slope> ({mean(edit.x)})"),
    ]
    figure = lines_figure(story, edit.x, edit.y, {"the line before": line, "the line after": new})
    return content(
        text=[
            f"{story.setting} {BEST_LINE} For the readings in the table it is $\\hat y = {line.written()}$.",
            rf"Their means are $\bar x = {mean(x)}$ and $\bar y = {mean(y)}$, and the variance of $x$ is "
            rf"$\sigma_x^2 = {tex(variance(x))}$. {SPREADS}",
            f"{edit.text} The line is fitted again.",
        ],
        data=story.columns(x, y),
        figures=[scatter(x, y, story.x, story.y)],
        parts=parts,
        hints=[
            "Start with the means: which of them change, and to what?",
            r"The slope is $\sum (x_i - \bar x) y_i$ over $\sum (x_i - \bar x)^2$. See which terms are different now.",
            f"{fitting.THROUGH_THE_MEANS} That gives the intercept.",
        ],
        solution=[
            rf"**The means** are now $\bar x {equals(mean(edit.x))}$ and $\bar y {shown(mean)}$.",
            f"**The slope.** The deviations of $x$ from its mean are {listing(across)}. "
            rf"So $\sum (x_i - \bar x) y_i {shown(lambda outputs: dot(across, outputs))}$ and "
            rf"$\sum (x_i - \bar x)^2 {equals(dot(across, across))}$. Their ratio is $w_1^* {shown(edit.slope)}$.",
            rf"**The intercept** is $w_0^* = \bar y - w_1^* \bar x {shown(edit.intercept)}$.",
            MORALS[edit.kind],
        ],
        solution_figures=[] if in_letters else [figure],
    )


def draw_edit(draw: Draw, x: list[int], y: list[int], line: Line) -> Edit:
    kind = draw.settle("edit", draw.by_level(["at-mean", "on-line"], ["far", "move", "swap"], ["far", "move"]))
    (i, j), miss, centre = draw.distinct(range(len(x)), 2), draw.pick([-6, -4, -3, 3, 4, 6]), mean(x)
    outputs: list[Number] = list(y)
    if kind == "swap":
        outputs[i], outputs[j] = y[j], y[i]
        text = (
            f"The values of $y$ at $x = {x[i]}$ and $x = {x[j]}$ were entered the wrong way round, and are now swapped."
        )
        return Edit(kind, list(x), outputs, i, text)
    if kind == "move":
        outputs[i] += miss
        text = f"The reading at $x = {x[i]}$ is corrected to $y = {'t' if draw.level == 3 else outputs[i]}$."
        return Edit(kind, list(x), outputs, i, text)
    new_x = centre + {"at-mean": 0, "on-line": draw.pick([-3, 3, 6]), "far": 6}[kind]
    require(new_x > (max(x) if kind == "far" else 0))
    new_y = line.at(new_x) if kind == "on-line" else round(line.at(new_x)) + miss
    text = f"A new reading is added, with $x = {new_x}$ and $y = {'t' if draw.level == 3 else tex(new_y)}$."
    return Edit(kind, [*x, new_x], [*y, new_y], len(x), text)


def wrong_methods(edit: Edit, x: list[int], y: list[int]) -> tuple[dict[str, Quantity], dict[str, Quantity]]:
    """For the slope and for the intercept. A shortcut is left out for an edit where it happens to be right."""
    n, old, mean_x, mean_y = len(x), best_line(x, y).w1, mean(x), mean(y)
    across = [value - mean_x for value in edit.x]
    slopes: dict[str, Quantity] = {}
    intercepts: dict[str, Quantity] = {"intercept-sign": lambda v: mean(v) + edit.slope(v) * mean(edit.x)}
    if edit.kind in ("far", "move", "swap"):
        slopes["old-slope"] = lambda _: old
    if edit.kind in ("move", "swap"):
        slopes["n-lost"] = lambda v: old + n * (edit.slope(v) - old)
    else:
        slopes["old-covariance"] = lambda _: covariance(x, y) / variance(edit.x)
        intercepts["old-n"] = lambda v: (dot(v) - edit.slope(v) * dot(edit.x)) / n
    if edit.kind == "far":
        slopes["old-means"] = lambda v: dot(across, [value - mean_y for value in v]) / dot(across, across)
    if edit.kind in ("at-mean", "far", "move"):
        intercepts["old-means"] = lambda v: mean_y - edit.slope(v) * mean_x
    return slopes, intercepts
