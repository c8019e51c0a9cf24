from fractions import Fraction
from typing import NamedTuple

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.parts import NumberMistake, Rule, drag, number, set_of
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import Number, caption, terms
from exercises.figures import Figure, curve

TITLE = "Risk from the mean and variance"
SUMMARY = "The mean and the standard deviation fix the whole parabola of average squared loss, and it fixes them."
LEVELS = (
    "From the mean and standard deviation to the vertex and one more point.",
    "Also the constants that have a given loss, if any do.",
    "In reverse: from two losses to the mean and standard deviation, and then an inequality.",
)
OPTIONS = {"target": Option("The given loss, from level 2", ["reached", "too low"])}

REACH = (0, 40, Fraction(1, 2))
SHIFT_UNSQUARED = "The loss grows with the square of the distance from the best constant, not with the distance."
VARIANCE_LOST = "You left out the spread of the readings. Even the best constant has some loss."
ONE_ROOT = "A square has two roots, one of each sign, and the parabola rises on both sides of its vertex."


class Summary(NamedTuple):
    n: int
    mean: int
    sd: int

    def risk(self, h: Number) -> Number:
        return self.sd**2 + (h - self.mean) ** 2


def make(draw: Draw) -> Content:
    story, is_reached = (
        draw.settle("story", READINGS),
        draw.option("target", ["reached"] * 3 + ["too low"]) == "reached",
    )
    n, centre, sd = data = Summary(draw.pick(range(5, 9)), draw.pick(range(14, 27)), draw.pick(range(2, 7)))
    near, far, width = draw.distinct(range(2, 8), 3)
    side = draw.pick([-1, 1])
    h, other = centre + side * near, centre - side * far
    risk, other_risk, target = data.risk(h), data.risk(other), sd**2 + (width**2 if is_reached else -(width**2))
    require(target > sd)
    given: dict[str, Number] = {"n": n, "at": h}

    if draw.level < 3:
        facts = f"The {n} readings have the mean {centre} and the standard deviation {sd}."
        given |= {"mean": centre, "sd": sd}
        parts = [best(data), least(data, []), risk_at(data, h)]
        working = [
            f"**The vertex.** The square is 0 only at $h^* = {centre}$, where $R = {sd}^2 = {sd**2}$.",
            f"**Another constant.** $R({h}) = {sd**2} + ({h} - {centre})^2 = {risk}$.",
        ]
    else:
        facts = f"The {n} readings are lost, but it is known that $R({h}) = {risk}$ and $R({other}) = {other_risk}$."
        given |= {"risk": risk, "other": other, "other-risk": other_risk}
        rules = [f"{data.risk(each)} - ({each} - <best>)^2" for each in (h, other)]
        parts = [vertex(data, h, other, story.y), least(data, rules), spread(data)]
        linear = terms((2 * (other - h), r"\bar y"), (h**2 - other**2, ""))
        working = [
            "**The vertex.** Subtracting one known loss from the other cancels the variance:",
            rf"$$({h} - \bar y)^2 - ({other} - \bar y)^2 = {risk - other_risk}.$$",
            rf"The terms in $\bar y^2$ cancel too, so ${linear} = {risk - other_risk}$ and $h^* = \bar y = {centre}$.",
            rf"**The spread.** $R(h^*) = \sigma^2 = {risk} - ({h} - {centre})^2 = {sd**2}$, so $\sigma = {sd}$.",
        ]
    if draw.level == 2:
        parts.append(twin(data, h, story.y))
        working.append(f"**The same loss** is as far from the mean on the other side, at {2 * centre - h}.")
    if draw.level > 1:
        given["target"] = target
        parts.append(with_loss(data, target, width, is_limit=draw.level == 3))
        roots = f"That is {width} to either side of the mean: at {centre - width} and at {centre + width}."
        between = f" It is lower between them, so the set is $[{centre - width}, {centre + width}]$."
        working.append(
            f"**A given loss.** $R(h) = {target}$ needs $(h - {centre})^2 = {target} - {sd**2} = {target - sd**2}$. "
            + (roots + draw.by_level("", "", between) if is_reached else "No square is negative, so there is none.")
        )
    return content(
        text=[
            f"{story.setting} The model predicts one constant $h$ for all $n$ readings $y_i$. Its average loss is",
            r"$$R(h) = \frac{1}{n}\sum_{i=1}^{n} (y_i - h)^2.$$",
            f"{facts} A standard deviation here divides by $n$, not by $n - 1$.",
        ],
        given=given,
        parts=parts,
        hints=[
            "$R(h)$ is a parabola. Which statistics of the readings say where its vertex is, and how high?",
            r"With $\bar y$ for the mean, write $y_i - h$ as $(y_i - \bar y) + (\bar y - h)$, square it and average.",
            r"The cross term averages to 0, which leaves the variance plus $(h - \bar y)^2$. Put in what you know.",
        ],
        solution=[
            r"Split each miss at the mean $\bar y$, into $(y_i - \bar y) + (\bar y - h)$. When it is squared the cross "
            r"term averages to 0. With $\sigma$ for the standard deviation, that leaves",
            r"$$R(h) = \sigma^2 + (h - \bar y)^2.$$",
            *working,
        ],
        solution_figures=[parabola(data, [h, other] if draw.level == 3 else [h])],
    )


def best(data: Summary) -> Part:
    known = [common("minimum-for-minimiser", data.sd**2)]
    return number("best", "Which constant makes the average loss smallest?", "h^*", data.mean, known)


def vertex(data: Summary, h: int, other: int, label: str) -> Part:
    figure: Figure = {
        "description": f"Two points of the curve: ({h}, {data.risk(h)}) and ({other}, {data.risk(other)}).",
        "x_label": f"$h$, {label}",
        "y_label": "$R(h)$",
        "points": [[each, float(data.risk(each))] for each in (h, other)],
    }
    known: list[tuple[str, Number, str]] = [
        ("midpoint", Fraction(h + other, 2), "The vertex is halfway between two constants only if their losses agree."),
        ("best-of-those-tried", min(h, other, key=data.risk), "That is the better of the two, not the best of all."),
    ]
    prompt = "Work out which constant makes the average loss smallest, and move the line there."
    return drag("best", prompt, "h^*", data.mean, known, figure, REACH)


def least(data: Summary, follows: list[str]) -> Part:
    known: list[NumberMistake] = [
        common("sd-for-variance", data.sd),
        common("slope-for-value", 0),
        common("minimiser-for-minimum", data.mean),
        *averaging(Fraction(data.sd**2), data.n),
    ]
    return number("least", "What is the average loss there?", "R(h^*)", data.sd**2, known, follows=follows)


def spread(data: Summary) -> Part:
    known = [common("variance-for-sd", data.sd**2)]
    prompt = "What is the standard deviation of the readings?"
    return number("sd", prompt, r"\sigma", data.sd, known, follows=["sqrt(<least>)"])


def risk_at(data: Summary, h: int) -> Part:
    sd, shift = data.sd, h - data.mean
    known: list[NumberMistake] = [
        common("sd-for-variance", sd + shift**2),
        *(("shift-unsquared", sd**2 + each, SHIFT_UNSQUARED) for each in sorted({shift, abs(shift)})),
        ("variance-lost", shift**2, VARIANCE_LOST),
        common("square-of-sum", (sd + abs(shift)) ** 2, "the spread and the distance"),
        *averaging(Fraction(data.risk(h)), data.n),
    ]
    prompt = f"What is the average loss of the constant {h}?"
    return number("risk", prompt, f"R({h})", data.risk(h), known, follows=[f"<least> + ({h} - <best>)^2"])


def twin(data: Summary, h: int, label: str) -> Part:
    figure: Figure = {
        "description": f"A number line of {label}, marked at {h}.",
        "x_label": label,
        "pins": [{"label": str(h), "x": h}],
    }
    known = [
        ("vertex-for-twin", data.mean, "That is the vertex, where the loss is lower than anywhere else."),
        ("same-constant", h, "That is the constant that you were given. Find a different one."),
        common("wrong-side", 2 * h - data.mean, hint="Further up the same side of the parabola, the loss is higher."),
    ]
    prompt = f"Move the line to another constant that has the same average loss as the constant {h}."
    return drag("twin", prompt, "h", 2 * data.mean - h, known, figure, REACH, follows=[f"2 <best> - {h}"])


def with_loss(data: Summary, target: int, width: int, *, is_limit: bool) -> Part:
    """The constants whose loss is the target, or at most that. It differs from the variance by `width` squared."""

    def around(square: object, centre: object = data.mean) -> str:
        ends = f"{centre} - sqrt({square}), {centre} + sqrt({square})"
        return f"[{ends}]" if is_limit else f"{{{ends}}}"

    require(len({width**2, width**4, target, target - data.sd}) == 4)
    low, high = data.mean - width, data.mean + width
    key = f"[{low}, {high}]" if is_limit else f"{{{low}, {high}}}"
    known = [common("sd-for-variance", around(target - data.sd)), ("variance-lost", around(target), VARIANCE_LOST)]
    if target < data.sd**2:
        known.append(common("sign", key, hint="Check what the square must equal, before you take its root."))
        key = "none"
    else:
        one_sided = [f"(-inf, {high}]", f"[{data.mean}, {high}]"] if is_limit else [str(low), str(high)]
        known += [("one-root", answer, ONE_ROOT) for answer in one_sided]
        known.append(("shift-unsquared", around(width**4), SHIFT_UNSQUARED))
        if is_limit:
            known.append(common("ends-only", f"{{{low}, {high}}}", f"have a loss of exactly {target}"))
            known.append(common("ends-excluded", f"({low}, {high})", hint=f"A loss of exactly {target} is allowed."))
    rules: list[Rule] = [
        (around(f"{target} - <least>", "<best>"), f"<least> <= {target}"),
        ("none", f"<least> > {target}"),
    ]
    prompt = f"Give the set of all constants whose average loss is {'at most ' if is_limit else ''}{target}, or `none`."
    return set_of("constants", prompt, "h", key, known, follows=rules)


def parabola(data: Summary, tried: list[int]) -> Figure:
    constants = [data.mean + Fraction(step, 2) for step in range(-16, 17)]
    return {
        "description": f"A parabola whose lowest point is ({data.mean}, {data.sd**2}).",
        "x_label": "constant $h$",
        "y_label": "average squared loss",
        "points": [[h, float(data.risk(h))] for h in (data.mean, *tried)],
        "curves": [curve("$R(h)$", [(h, data.risk(h)) for h in constants])],
        "marks": [{"label": caption("mean", data.mean), "x": data.mean}],
    }
