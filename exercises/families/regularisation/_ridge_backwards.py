"""The third level of `ridge-fit`: the readings are lost, and two fits remain."""

from fractions import Fraction

from exercises.families.regularisation._penalties import MEAN_LOSS
from exercises.families.regularisation._several_features import towards_a_guess
from exercises.families.shared.content import Content, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.lines import MODEL
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import number
from exercises.families.shared.stories import AMOUNTS
from exercises.families.shared.writing import equals, tex

LINEAR = r"Ridge does not shrink the slope by equal steps. Write $w^*$ as a formula in $\lambda$ first."


def backwards(draw: Draw) -> Content:
    story, xx = draw.settle("story", AMOUNTS), Fraction(draw.pick(range(3, 17)), 2)
    low, high = sorted(draw.distinct(range(1, 13), 2))
    unit = Fraction(draw.pick([2, 4, 6]), 10)
    first, second = (xx + high) * unit, (xx + low) * unit
    xy, fall = first * (xx + low), (first - second) / (high - low)
    target = Fraction(draw.pick(range(2, int(10 * second) - 1)), 10)
    needed, factor = xy / target - xx, draw.pick([2, 3, 4, 5, 10, 12])
    require(needed < 100)
    near, why, stated = towards_a_guess(draw)
    parts = [
        number(
            "unpenalised",
            "Which slope would least squares give, with no penalty?",
            "w^*",
            xy / xx,
            [
                ("shrinks-evenly", first + low * fall, LINEAR),
                ("moment-for-slope", xy, r"That is the mean of the $x_i y_i$. The slope also needs the $x_i^2$."),
            ],
        ),
        number(
            "strength",
            rf"Which $\lambda$ would give a slope of ${tex(target)}$?",
            r"\lambda",
            needed,
            [
                ("shrinks-evenly", high + (second - target) / fall, LINEAR),
                (
                    "denominator-for-lambda",
                    xy / target,
                    r"That is the whole denominator, of which $\lambda$ is a part.",
                ),
            ],
            follows=[f"{low} * (1/({target}) - 1/<unpenalised>)/(1/({first}) - 1/<unpenalised>)"],
        ),
        number(
            "units",
            f"The inputs are converted to a smaller unit, which multiplies each $x_i$ by {factor}. Which $\\lambda$ "
            rf"now gives the same predictions as $\lambda = {high}$ did before?",
            r"\lambda",
            high * factor**2,
            [
                ("units-ignored", high, "Least squares ignores units, but a penalty on the weight's size does not."),
                common("scale-unsquared", high * factor, hint="The weight is scaled, and the penalty squares it."),
                ("units-inverted", Fraction(high, factor**2), "Larger inputs need a smaller weight, which costs less."),
            ],
        ),
        near,
    ]
    return content(
        text=[
            f"{story.setting} {MODEL} Ridge regression minimises",
            rf"$$R(w) = {MEAN_LOSS} + \lambda w^2.$$",
            rf"The readings have been lost. A notebook says that $\lambda = {low}$ gave $w^* = {tex(first)}$, and that "
            rf"$\lambda = {high}$ gave $w^* = {tex(second)}$.",
        ],
        given={
            "low": low,
            "high": high,
            "first": first,
            "second": second,
            "target": target,
            "factor": factor,
            **stated,
        },
        parts=parts,
        hints=[
            r"Solve $R'(w) = 0$ in general. Only two numbers about the readings appear in the answer.",
            "Each line of the notebook is an equation in those two numbers.",
            "For the same predictions in the new unit, what must the weight be? Keep the penalty's value as it was.",
            r"The gradient of $\|w - v\|^2$ is $2(w - v)$, and that of $\|y - Xw\|^2$ is $2X^T (Xw - y)$.",
        ],
        solution=[
            r"Let $a$ be the mean of the $x_i^2$, and $b$ that of the $x_i y_i$. Then $R'(w) = 2(a + \lambda)w - 2b$, "
            r"so $w^* = \frac{b}{a + \lambda}$. The notebook says that",
            f"$$b = {tex(first)}(a + {low}) = {tex(second)}(a + {high}),$$",
            f"which gives $a = {tex(xx)}$ and $b = {tex(xy)}$.",
            rf"**Least squares** is $\lambda = 0$, so $w^* = b/a {equals(xy / xx)}$.",
            rf"**A slope of ${tex(target)}$** needs $\lambda = b/{tex(target)} - a {equals(needed)}$.",
            rf"**The new unit.** The same predictions need the weight $w/{factor}$, whose square is {factor**2} times "
            rf"smaller. The risk is as before if $\lambda = {factor**2} \cdot {high} = {high * factor**2}$.",
            why,
        ],
    )
