from dataclasses import dataclass
from fractions import Fraction

from exercises.families.shared import mistakes
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.parts import NumberMistake, TextMistake, drag, number, set_of
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import Number, caption, paragraphs
from exercises.figures import Figure, curve
from exercises.questions.model import Content, Part

TITLE = "Risk from the mean and variance"
SUMMARY = "The mean and the standard deviation fix the whole parabola of average squared loss, and it fixes them."
LEVELS = (
    "From the mean and standard deviation to the vertex and one more point.",
    "Also the constants that have a given loss.",
    "In reverse: from two losses to the mean and standard deviation, and then an inequality.",
)

REACH = (0, 40, Fraction(1, 2))
SD_FOR_VARIANCE = "You used the standard deviation where its square belongs. A squared loss is in squared units."
SHIFT_UNSQUARED = "The loss grows with the square of the distance from the best constant, not with the distance."
VARIANCE_LOST = "You left out the spread of the readings. Even the best constant has some loss."


@dataclass(frozen=True)
class Summary:
    n: int
    mean: int
    sd: int

    def risk(self, h: int) -> int:
        return self.sd**2 + (h - self.mean) ** 2


def make(draw: Draw) -> Content:
    story = draw.settle("story", READINGS)
    data = Summary(draw.pick(range(5, 9)), draw.pick(range(14, 27)), draw.pick(range(2, 6)))
    centre, variance = data.mean, data.sd**2
    near, far, width = draw.distinct(range(2, 8), 3)
    side = draw.pick([-1, 1])
    h, other, target = centre + side * near, centre - side * far, variance + width**2
    risk, other_risk = data.risk(h), data.risk(other)
    given = {"n": data.n} | ({"target": target} if draw.level > 1 else {})
    roots = (
        rf"$R(h) = {target}$ where $(h - {centre})^2 = {target} - {variance} = {width**2}$. That is {width} to either "
        f"side of the mean: at {centre - width} and at {centre + width}."
    )
    if draw.level < 3:
        facts = f"The {data.n} readings have the mean {centre} and the standard deviation {data.sd}."
        given |= {"mean": centre, "sd": data.sd, "at": h}
        parts = [best(data), least(data, []), risk_at(data, h)]
        working = [
            f"**The vertex.** The square is 0 only at $h^* = {centre}$, where $R = {data.sd}^2 = {variance}$.",
            f"**Another constant.** $R({h}) = {variance} + ({h} - {centre})^2 = {risk}$.",
        ]
        if draw.level == 2:
            parts += [twin(data, h, story.y), with_loss(data, width, "equal to")]
            working += [f"**Its twin** is as far from the mean on the other side, at {2 * centre - h}."]
            working += [f"**A given loss.** {roots}"]
    else:
        facts = (
            f"The {data.n} readings are lost, but it is known that $R({h}) = {risk}$ and $R({other}) = {other_risk}$."
        )
        given |= {"at": h, "risk": risk, "other": other, "other-risk": other_risk}
        rules = [f"{data.risk(each)} - ({each} - <best>)^2" for each in (h, other)]
        parts = [vertex(data, h, other, story.y), least(data, rules), spread(data), with_loss(data, width, "at most")]
        working = [
            "**The vertex.** Subtracting one known loss from the other cancels the variance:",
            rf"$$({h} - \bar y)^2 - ({other} - \bar y)^2 = {risk - other_risk}.$$",
            rf"The terms in $\bar y^2$ cancel too, and what is left gives $h^* = \bar y = {centre}$.",
            rf"**The spread.** $R(h^*) = \sigma^2 = {risk} - ({h} - {centre})^2 = {variance}$, "
            rf"so $\sigma = {data.sd}$.",
            f"**A limit on the loss.** {roots} It is lower between them, so the set is "
            f"$[{centre - width}, {centre + width}]$.",
        ]
    return {
        "text": paragraphs(
            f"{story.setting} The readings $y_i$ give the {story.y}. A constant $h$ has the average squared loss",
            r"$$R(h) = \frac{1}{n}\sum_{i=1}^{n} (y_i - h)^2.$$",
            f"{facts} A standard deviation here divides by $n$, the number of readings.",
        ),
        "data": {},
        "headings": {},
        "given": {name: str(value) for name, value in given.items()},
        "figures": [],
        "parts": parts,
        "hints": [
            "$R(h)$ is a parabola. Which statistics of the readings say where its vertex is, and how high?",
            r"With $\bar y$ for the mean, write $y_i - h$ as $(y_i - \bar y) + (\bar y - h)$, square it and average.",
            r"The cross term averages to 0, which leaves the variance plus $(h - \bar y)^2$. Put in what you know.",
        ],
        "solution": paragraphs(
            r"Split each miss at the mean $\bar y$, into $(y_i - \bar y) + (\bar y - h)$. When it is squared the cross "
            r"term averages to 0. With $\sigma$ for the standard deviation, that leaves",
            r"$$R(h) = \sigma^2 + (h - \bar y)^2.$$",
            *working,
        ),
        "solution_figures": [parabola(data, [h, other] if draw.level == 3 else [h])],
    }


def best(data: Summary) -> Part:
    known = [mistakes.minimum_for_minimiser(data.sd**2, "constant")]
    return number("best", "Which constant makes the average squared loss smallest?", "h^*", data.mean, known)


def vertex(data: Summary, h: int, other: int, label: str) -> Part:
    figure: Figure = {
        "description": f"Two points of the curve: ({h}, {data.risk(h)}) and ({other}, {data.risk(other)}).",
        "x_label": f"$h$, {label}",
        "y_label": "$R(h)$",
        "points": [[each, data.risk(each)] for each in (h, other)],
    }
    known: list[tuple[str, Number, str]] = [
        ("midpoint", Fraction(h + other, 2), "The vertex is halfway between two constants only if their losses agree."),
        (
            "best-of-those-tried",
            min(h, other, key=data.risk),
            "That is the better of the two, but not the best of all.",
        ),
    ]
    prompt = "Work out which constant makes the average squared loss smallest, and move the line there."
    return drag("best", prompt, "h^*", data.mean, known, figure, REACH)


def least(data: Summary, follows: list[str]) -> Part:
    known: list[NumberMistake] = [
        ("sd-for-variance", data.sd, SD_FOR_VARIANCE),
        ("slope-for-value", 0, "The slope is 0 there, but readings that differ cannot all be hit."),
        mistakes.minimiser_for_minimum(data.mean, "constant"),
        *mistakes.averaging(Fraction(data.sd**2), data.n),
    ]
    return number("least", "What is the average squared loss there?", "R(h^*)", data.sd**2, known, follows=follows)


def spread(data: Summary) -> Part:
    known = [("variance-for-sd", data.sd**2, "That is the variance. The standard deviation is in the readings' units.")]
    prompt = "What is the standard deviation of the readings?"
    return number("sd", prompt, r"\sigma", data.sd, known, follows=["sqrt(<least>)"])


def risk_at(data: Summary, h: int) -> Part:
    variance, shift = data.sd**2, abs(h - data.mean)
    known: list[NumberMistake] = [
        ("sd-for-variance", data.sd + shift**2, SD_FOR_VARIANCE),
        ("shift-unsquared", variance + shift, SHIFT_UNSQUARED),
        ("variance-lost", shift**2, VARIANCE_LOST),
        (
            "square-of-sum",
            (data.sd + shift) ** 2,
            "You added the spread and the distance first. Square each, then add.",
        ),
        *mistakes.averaging(Fraction(data.risk(h)), data.n),
    ]
    if h < data.mean:
        known.append(("shift-unsquared", variance - shift, SHIFT_UNSQUARED))
    prompt = f"What is the average squared loss of the constant {h}?"
    return number("risk", prompt, f"R({h})", data.risk(h), known, follows=[f"<least> + ({h} - <best>)^2"])


def twin(data: Summary, h: int, label: str) -> Part:
    figure: Figure = {
        "description": f"A number line of {label}, marked at {h}.",
        "x_label": label,
        "pins": [{"label": str(h), "x": h}],
    }
    known = [
        ("vertex-for-twin", data.mean, "That is the vertex, where the loss is lower than anywhere else."),
        ("wrong-side", 2 * h - data.mean, "That is further up the same side of the parabola, so its loss is higher."),
    ]
    prompt = f"Move the line to another constant that has the same average loss as the constant {h}."
    return drag("twin", prompt, "h", 2 * data.mean - h, known, figure, REACH, follows=[f"2 <best> - {h}"])


def with_loss(data: Summary, width: int, relation: str) -> Part:
    """The constants whose loss is "equal to", or "at most", that of one `width` away from the mean."""
    target, exactly = data.sd**2 + width**2, relation == "equal to"
    low, high = data.mean - width, data.mean + width

    def around(centre: object, square: object) -> str:
        ends = f"{centre} - sqrt({square}), {centre} + sqrt({square})"
        return f"{{{ends}}}" if exactly else f"[{ends}]"

    one_root = "A square has two roots, one of each sign, and the parabola rises on both sides of its vertex."
    known: list[TextMistake] = [
        ("one-root", str(high) if exactly else f"(-inf, {high}]", one_root),
        ("one-root", str(low) if exactly else f"[{data.mean}, {high}]", one_root),
        ("sd-for-variance", around(data.mean, target - data.sd), SD_FOR_VARIANCE),
        ("shift-unsquared", around(data.mean, width**4), SHIFT_UNSQUARED),
        ("variance-lost", around(data.mean, target), VARIANCE_LOST),
    ]
    if not exactly:
        known += [
            ("ends-only", f"{{{low}, {high}}}", f"There the loss equals {target}. Where is it less?"),
            ("ends-excluded", f"({low}, {high})", f"A loss of exactly {target} is allowed too."),
        ]
    prompt = f"Give the set of all constants whose average squared loss is {relation} {target}, or `none`."
    key = f"{{{low}, {high}}}" if exactly else f"[{low}, {high}]"
    require(len({width**2, width**4, target, target - data.sd}) == 4)
    return set_of("constants", prompt, "h", key, known, follows=[around("<best>", f"{target} - <least>")])


def parabola(data: Summary, tried: list[int]) -> Figure:
    constants = [data.mean + Fraction(step, 2) for step in range(-16, 17)]
    return {
        "description": f"A parabola whose lowest point is ({data.mean}, {data.sd**2}).",
        "x_label": "constant $h$",
        "y_label": "average squared loss",
        "points": [[h, data.risk(h)] for h in (data.mean, *tried)],
        "curves": [curve("$R(h)$", [(h, data.sd**2 + (h - data.mean) ** 2) for h in constants])],
        "marks": [{"label": caption("mean", data.mean), "x": data.mean}],
    }
