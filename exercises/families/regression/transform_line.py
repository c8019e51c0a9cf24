from fractions import Fraction
from typing import NamedTuple

from exercises.families.regression._lines import Line, Summary, draw_story, draw_summary, introduced
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import Answer, common, feedback_for
from exercises.families.shared.parts import NumberMistake, expression, number
from exercises.families.shared.writing import Number, bracketed, equals, terms, tex

TITLE = "Rescale the axes"
SUMMARY = "See what becomes of the best line, the correlation and the loss when both axes are scaled and shifted."
LEVELS = ("A change of units.", "Scales of either sign, and shifts.", "The scales and shifts are letters.")


CONVERSIONS: list[tuple[str, Number, Number]] = [
    ("A lab relates a seedling's height $y$ to its age $x$. Weeks are changed to days, and cm to mm.", 7, 10),
    ("A firm relates a taxi fare $y$ to distance $x$. Miles are changed to km, and € to cents.", Fraction(8, 5), 100),
    ("A town relates snow depth $y$ to a storm's length $x$. Hours are changed to minutes, and cm to mm.", 60, 10),
    ("A zoo relates an ape's mass $y$ to its age $x$. Years turn into months, kg into pounds.", 12, Fraction(11, 5)),
]
PROMPTS = {
    "slope": ("What is the slope of the new best line?", "w_1'"),
    "intercept": ("What is its intercept?", "w_0'"),
    "risk": ("What is its average squared loss?", "R'"),
}
FEEDBACK = {
    "scale-inverted": "You multiplied by the scale of $x$. Stretching $x$ spreads the same rise over a longer run.",
    "y-scale-lost": "You have left out the scale of $y$, which stretches every rise.",
    "old-intercept": feedback_for("old-intercept", hint="The new one is the prediction of $v$ where $u = 0$."),
    "y-shift-lost": "You have left out the shift of $y$, which moves every prediction by the same amount.",
    "x-shift-lost": "You converted the old intercept, at $x = 0$. But $u = 0$ is at another $x$.",
    "scale-unsquared": feedback_for(
        "scale-unsquared", hint="Each residual is scaled as $y$ is, and the loss squares it."
    ),
    "old-risk": "That is the old loss. The residuals are now in the units of $v$.",
}


class Change(NamedTuple):
    """From x and y to u = a x + b and v = k y + d."""

    a: Number
    b: Number
    k: Number
    d: Number

    def of(self, line: Line) -> Line:
        slope = self.k * line.w1 / self.a
        return Line(self.k * line.w0 + self.d - self.b * slope, slope)


def make(draw: Draw) -> Content:
    if draw.level == 1:
        setting, a, k = draw.settle("conversion", CONVERSIONS)
        summary, change = draw_summary(draw, 1), Change(a, 0, k, 0)
    else:
        story, signs = draw_story(draw), draw.settle("signs", [(1, 1), (-1, 1), (-1, 1), (-1, -1), (1, -1)])
        setting, summary = introduced(story), draw_summary(draw, story.direction)
        a, k = (sign * size for sign, size in zip(signs, draw.distinct([2, 4, 5, 10], 2), strict=True))
        change = Change(a, draw.pick([-6, -4, 3, 5, 10]), k, draw.pick([-5, -2, 1, 4, 20]))
    in_letters, line, r = draw.level == 3, summary.line, summary.r
    if in_letters:
        scale_x, scale_y = terms((1 if a > 0 else -1, "a")), terms((1 if k > 0 else -1, "k"))
        u, v = f"{scale_x} x + b", f"{scale_y} y + d"
        parts, steps = formulas(summary, scale_x, scale_y)
    else:
        u, v = terms((a, "x"), (change.b, "")), terms((k, "y"), (change.d, ""))
        parts, steps = values(summary, change)
    new_r = r if a * k > 0 else -r
    known: list[NumberMistake] = [common("r-sign", -new_r, hint="Each axis that is reversed turns the trend round.")]
    if not in_letters:
        known.append(("r-scaled", r * k / a, "You scaled $r$ like a slope. Standard units undo any stretch or shift."))
    return content(
        text=[
            setting,
            rf"Under squared loss the best line is $\hat y = {line.written()}$, with average loss "
            f"$R = {tex(summary.risk)}$. The correlation coefficient is $r = {tex(r)}$.",
            f"Every reading is converted to $u = {u}$ and $v = {v}${', where $a > 0$ and $k > 0$' * in_letters}. "
            r"Then the best line $\hat v = w_0' + w_1' u$ is fitted to the new values.",
        ],
        given={**line._asdict(), "r": r, "risk": summary.risk, "u": u, "v": v},
        parts=[*parts, number("r", "What is the correlation coefficient of $u$ and $v$?", "r'", new_r, known)],
        hints=[
            "The new best line is the old one, described in the new coordinates. Nothing needs to be fitted again.",
            "Write $x$ in terms of $u$ and put it into the old line. Then convert the prediction to $v$.",
            "Ask what the conversion does to one residual, and to one value in standard units.",
        ],
        solution=[
            "Every residual is multiplied by the scale of $y$, whatever the line. So the best line stays the best, and "
            "only has to be converted.",
            *steps,
            "**The correlation.** Standard units ignore shifts and stretches, but change sign with their axis. "
            f"{('No axis is', 'One axis is', 'Both axes are')[(a < 0) + (k < 0)]} reversed, so $r' = {tex(new_r)}$.",
        ],
    )


def values(summary: Summary, change: Change) -> tuple[list[Part], list[str]]:
    (w0, w1), risk, (a, b, k, d), new = summary.line, summary.risk, change, change.of(summary.line)
    require(w0 > 0 or b)  # in a story about amounts, a negative start would not be believed
    shifted = {"x-shift-lost": k * w0 + d, "y-shift-lost": new.w0 - d} if b else {}
    answers = {
        "slope": (new.w1, {"scale-inverted": k * w1 * a, "y-scale-lost": w1 / a}),
        "intercept": (new.w0, {"old-intercept": w0, **shifted}),
        "risk": (k * k * risk, {"scale-unsquared": abs(k * risk), "old-risk": risk}),
    }
    rules = {"intercept": [f"{k * w0 + d} - ({b}) <slope>"] if b else []}
    parts = [
        number(id, *PROMPTS[id], key, named(wrong), follows=rules.get(id, [])) for id, (key, wrong) in answers.items()
    ]
    start = Fraction(-b) / a
    return parts, [
        f"**The slope** is a rise over a run, and each has its own scale: "
        rf"$w_1' = {tex(w1)} \cdot {bracketed(k)} / {bracketed(a)} {equals(new.w1)}$.",
        f"**The intercept.** $u = 0$ is at $x = {tex(start)}$, where the old line predicts "
        f"${tex(summary.line.at(start))}$. Converted to $v$, that is $w_0' {equals(new.w0)}$.",
        rf"**The loss** squares each residual: $R' = {bracketed(k)}^2 \cdot {tex(risk)} {equals(k * k * risk)}$.",
    ]


def formulas(summary: Summary, a: str, k: str) -> tuple[list[Part], list[str]]:
    (w0, w1), risk = summary.line, summary.risk
    sign_x, sign_y = (-1 if scale.startswith("-") else 1 for scale in (a, k))
    tilt, converted = sign_x * sign_y * w1, terms((sign_y * w0, "k"), (1, "d"))
    slope, new_risk = terms((tilt, r"\frac{k}{a}")), terms((risk, "k^2"))
    intercept = terms((sign_y * w0, "k"), (1, "d"), (-tilt, r"\frac{b k}{a}"))
    answers = {
        "slope": (slope, {"scale-inverted": terms((tilt, "a k")), "y-scale-lost": f"{tex(sign_x * w1)}/a"}),
        "intercept": (
            intercept,
            {"old-intercept": tex(w0), "x-shift-lost": converted, "y-shift-lost": f"{intercept} - d"},
        ),
        "risk": (new_risk, {"scale-unsquared": terms((risk, "k")), "old-risk": tex(risk)}),
    }
    rules = {"intercept": [f"{converted} - b <slope>"]}
    symbols = {"a": "positive", "b": "real", "k": "positive", "d": "real"}
    parts = [
        expression(id, *PROMPTS[id], key, named(wrong), symbols, follows=rules.get(id, []))
        for id, (key, wrong) in answers.items()
    ]
    return parts, [
        f"**The slope** is a rise over a run. The rise is scaled by ${k}$ and the run by ${a}$, so $w_1' = {slope}$.",
        f"**The intercept.** At $x = 0$ we have $u = b$, and the prediction of $v$ is ${converted}$. Going back to "
        f"$u = 0$ takes away $b w_1'$, so $w_0' = {intercept}$.",
        f"**The loss** squares each residual, so $R' = {new_risk}$.",
    ]


def named(wrong: dict[str, Answer]) -> list[tuple[str, Answer, str]]:
    return [(name, answer, FEEDBACK[name]) for name, answer in wrong.items()]
