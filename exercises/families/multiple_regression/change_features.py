from collections.abc import Sequence
from fractions import Fraction

from exercises.families.multiple_regression._linear import RISK, STORIES, TRIALS, model
from exercises.families.multiple_regression._spans import comparison, ranking
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.matrices import matrix
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import ListMistake, NumberMistake, number
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Number, bmatrix, listing, quotient, terms, tex, vector

TITLE = "Changing the features"
SUMMARY = "Say what becomes of the best weights and the least loss when columns are scaled, mixed, added or dropped."
LEVELS = (
    "Features are scaled, and so are the readings.",
    "Features are shifted and mixed, and the models to compare are disguised.",
    "A change of units found from the new weights, and two weights tied together.",
)

SPAN = "New columns with the same span can make the same predictions, so the best predictions do not change."
SCALED = "You multiplied a weight by its column's factor. A larger column needs a smaller weight."


def make(draw: Draw) -> Content:
    story = draw.settle("story", TRIALS if draw.level == 3 else STORIES)
    w, least = [draw.pick(range(20, 50)), *draw.distinct(range(2, 16), 2)], draw.pick(range(3, 20))
    if draw.level == 1:
        tasks = [rescaled(draw, w), readings_rescaled(draw, least)]
    elif draw.level == 2:
        tasks = [shifted(draw, w), mixed(draw, w), readings_rescaled(draw, least)]
    else:
        tasks = [units_from_weights(draw, w), *tied(draw, w, least)]
    return of_tasks(
        [
            f"{story.named} The model ${model(['', 'u', 'v'])}$ has independent columns, and {RISK}. It is least at "
            f"$w^* = {vector(w)}$, where it is {least}.",
            "Each change below starts from this model, and the weights are then fitted again.",
        ],
        [
            (*tasks[0][:2], {**tasks[0][2], "w": listing(w), "least": least}),
            *tasks[1:],
            comparison(draw),
            ranking(draw),
        ],
        [
            SPAN,
            "Write the new model out in $u$ and $v$, and match each coefficient with the old one.",
            "A model can match another's fit if it can make each of that model's columns from its own.",
        ],
        opening=SPAN,
    )


def rescaled(draw: Draw, w: Sequence[int]) -> Task:
    up, down = draw.pick([2, 4, 5, 10]), draw.pick(range(2, 7))
    key: list[Number] = [w[0], Fraction(w[1], up), w[2] * down]
    mistakes: list[ListMistake] = [
        ("weight-scaled-alike", [w[0], w[1] * up, Fraction(w[2], down)], SCALED),
        common("old-weights", w),
    ]
    prompt = f"The columns become $1$, ${up}u$ and $v/{down}$. Find the best weights."
    solution = (
        f"**Scaling.** Each weight must undo its column's factor: the second is divided by {up} and the third is "
        f"multiplied by {down}. That gives ${vector(key)}$."
    )
    return matrix("scaled", prompt, "w^*", key, mistakes), solution, {"up": up, "down": down}


def readings_rescaled(draw: Draw, least: int) -> Task:
    times, shift, up = draw.pick(range(2, 6)), draw.pick(range(3, 12)), draw.pick([10, 100])
    mistakes = [
        common("scale-unsquared", times * least),
        common("shift-in-spread", times**2 * least + shift**2, hint="The intercept takes it up."),
        ("readings-scale-lost", least, "Scaling a feature changes no miss, but scaling the readings does."),
    ]
    prompt = f"The column $u$ becomes ${up}u$, and each reading $y$ becomes ${times}y + {shift}$. Find the least loss."
    solution = (
        f"**New readings.** Scaling $u$ keeps the span, and the intercept takes up the {shift}. Each residual is "
        rf"multiplied by {times}, so the least loss is ${times}^2 \cdot {least} = {times**2 * least}$."
    )
    given = {"times": times, "shift": shift}
    return number("risk", prompt, "R(w^*)", times**2 * least, mistakes), solution, given


def in_new_units(w: Sequence[int], scale: Number, shift: Number) -> list[Number]:
    """The weights once u has become scale × u + shift."""
    slope = Fraction(w[1]) / scale
    return [w[0] - slope * shift, slope, w[2]]


def shifted(draw: Draw, w: Sequence[int]) -> Task:
    scale, shift = draw.pick([2, 4, 5]), draw.pick([-8, -6, -4, -2, 2, 4, 6, 10])
    key, column = in_new_units(w, scale, shift), terms((scale, "u"), (shift, ""))
    mistakes: list[ListMistake] = [
        ("weight-scaled-alike", in_new_units(w, Fraction(1, scale), shift), SCALED),
        common("old-intercept", [w[0], *key[1:]], hint="The new column brings a constant with it."),
        common("shift-sign", in_new_units(w, scale, -shift)),
    ]
    prompt = f"The columns become $1$, ${column}$ and $v$. Find the best weights."
    solution = (
        f"**New units.** Match $w_0 + w_1 ({column}) + w_2 v$ with the old fit. From $u$, ${scale} w_1 = {w[1]}$. From "
        f"the constants, ${terms((1, 'w_0'), (shift, 'w_1'))} = {w[0]}$. So $w^* = {vector(key)}$."
    )
    return matrix("shifted", prompt, "w^*", key, mistakes), solution, {"scale": scale, "offset": shift}


def mixed(draw: Draw, w: Sequence[int]) -> Task:
    share = draw.pick([-3, -2, -1, 1, 2, 3])
    key, column = [w[0], w[1], w[2] - share * w[1]], terms((1, "u"), (share, "v"))
    mistakes: list[ListMistake] = [
        common("old-weights", w),
        ("weights-mixed-alike", [w[0], w[1] + share * w[2], w[2]], "The weights do not mix as the columns do."),
        common("sign", [w[0], w[1], w[2] + share * w[1]], hint="Multiply out, and collect the terms in $v$."),
    ]
    prompt = f"The columns become $1$, ${column}$ and $v$. Find the best weights."
    solution = (
        f"**Mixing.** Match $w_0 + w_1 ({column}) + w_2 v$ with the old fit. From $u$, $w_1 = {w[1]}$. From $v$, "
        f"${terms((share, 'w_1'), (1, 'w_2'))} = {w[2]}$. So $w^* = {vector(key)}$."
    )
    return matrix("mixed", prompt, "w^*", key, mistakes), solution, {"share": share}


def units_from_weights(draw: Draw, w: Sequence[int]) -> Task:
    scale, shift = draw.pick([-5, -4, -2, 2, 4, 5, 10]), draw.pick([*range(-12, -1), *range(2, 13)])
    new = in_new_units(w, scale, shift)
    mistakes: list[ListMistake] = [
        ("weight-scaled-alike", [Fraction(1, scale), shift], "A column and its weight are scaled in opposite ways."),
        common("shift-sign", [scale, -shift]),
        ("old-weight-used", [scale, Fraction(shift, scale)], "The constant $b$ is multiplied by the new weight."),
    ]
    prompt = f"The column $u$ is replaced by $au + b$, and the best weights become ${vector(new)}$. Find $a$ and $b$."
    solution = (
        f"**The units.** Match the two fits. From $u$, ${terms((new[1], 'a'))} = {w[1]}$, so $a = {scale}$. From the "
        f"constants, ${terms((new[0], ''), (new[1], 'b'))} = {w[0]}$, so $b = {shift}$."
    )
    return matrix("units", prompt, "(a, b)", [scale, shift], mistakes), solution, {"new": listing(new)}


def tied(draw: Draw, w: Sequence[int], least: int) -> list[Task]:
    n, (a, b) = draw.pick([8, 10, 20]), draw.distinct(range(4, 41, 4), 2)
    shared = Fraction(a * w[1] + b * w[2], a + b)
    require((2 * shared).denominator == 1)
    rise = a * (shared - w[1]) ** 2 + b * (shared - w[2]) ** 2
    wrong: list[ListMistake] = [
        ("weights-averaged", [w[0], Fraction(w[1] + w[2], 2)], "The longer column has more say in the shared weight."),
        ("weights-mixed-alike", [w[0], w[1] + w[2]], "Adding the columns does not add their weights."),
    ]
    prompt = (
        f"The old columns have $X^T X = {bmatrix([[n, 0, 0], [0, a, 0], [0, 0, b]])}$. The features must now share one "
        "weight, so the columns become $1$ and $u + v$. Find the best weights."
    )
    solution = (
        r"**Tied weights.** This span is smaller. For any weights, $nR(w) = nR(w^*) + \|X(w - w^*)\|^2$. The columns "
        f"are orthogonal, so with a shared weight $t$ the last term is ${n}(w_0 - {w[0]})^2 + {a}(t - {w[1]})^2 + "
        f"{b}(t - {w[2]})^2$. That is least at $w_0 = {w[0]}$ and the weighted mean "
        f"$t = {quotient(a * w[1] + b * w[2], a + b)}$."
    )
    risk = least + rise / n
    wrong_risks: list[NumberMistake] = [
        common("rise-for-risk", rise / n),
        common("n-lost", least + rise, hint="The rise is a total, and $R$ is an average."),
        ("tie-as-free", least, "Tying the weights shrinks the span, and the old fit is no longer in it."),
    ]
    rule = f"{least} + (<tied[1]> - {w[0]})^2 + ({a} (<tied[2]> - {w[1]})^2 + {b} (<tied[2]> - {w[2]})^2)/{n}"
    return [
        (matrix("tied", prompt, "w^*", [Fraction(w[0]), shared], wrong), solution, {"diagonal": listing([n, a, b])}),
        (
            number("risk", "What is the least loss with that shared weight?", "R", risk, wrong_risks, follows=[rule]),
            f"**Their loss.** That term is then ${tex(rise)}$. The ones show that $n = {n}$, so "
            f"$R = {least} + {tex(rise)}/{n} = {tex(risk)}$.",
            {},
        ),
    ]
