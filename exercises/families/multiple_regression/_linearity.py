"""The task of telling which models are linear in their weights."""

from exercises.families.shared.draw import Draw
from exercises.families.shared.options import multi
from exercises.families.shared.tasks import Task

# Each with its columns, or with the weight that spoils it. The plainest come first.
LINEAR = {
    "w_0 + w_1 u^2": "$1$ and $u^2$",
    "w_0 + w_1 uv": "$1$ and $uv$",
    r"w_1 \sqrt{u} + w_2 v": r"$\sqrt{u}$ and $v$",
    r"w_0 + w_1 \ln u": r"$1$ and $\ln u$",
    r"w_0 + w_1 \max(0, u - 3)": r"$1$ and $\max(0, u - 3)$",
    r"w_1 \sin(2u) + w_2 e^v": r"$\sin(2u)$ and $e^v$",
    r"\frac{w_0 + w_1 u}{v}": "$1/v$ and $u/v$",
    "w_1 (u - v) + (w_1 + w_2) v^2": "$u - v + v^2$ and $v^2$",
}
NOT_LINEAR = {
    "w_0 + u^{w_1}": "$w_1$ is an exponent",
    "w_0 e^{w_1 u}": "$w_1$ is in an exponent",
    r"w_0 + \ln(w_1 + u)": "$w_1$ is inside a logarithm",
    r"w_0 + \sin(w_1 u)": "$w_1$ is inside a sine",
    r"w_0 + w_1 \max(0, u - w_2)": "$w_2$ is inside a maximum",
    r"\frac{w_0 u}{w_1 + u}": "$w_1$ is in a denominator",
    r"\max(w_1 u, w_2 v)": "both weights are inside a maximum",
    "(w_1 u + w_2 v)^2": "the weights are squared and multiplied together",
}
CURVED = "A model may be curved in $u$ and $v$. Ask only whether each weight just multiplies something known."
INSIDE = "In one that you ticked, a weight is inside a function. No column can be filled in without knowing it."


def which_are_linear(draw: Draw) -> Task:
    pool, count = draw.by_level(slice(4), slice(1, 7), slice(3, 8)), draw.pick(range(1, 5))
    linear, others = draw.distinct([*LINEAR][pool], count), draw.distinct([*NOT_LINEAR][pool], 5 - count)
    shown = draw.shuffled([*linear, *others])
    mistakes = [
        *(("weight-inside", f"${each}$", INSIDE) for each in others),
        *(("curved-as-nonlinear", f"${each}$", CURVED) for each in linear),
    ]
    prompt = "Which of these predictions are linear in their weights, and so can be written as $Xw$?"
    reasons = (
        f"- ${each}$ " + (f"is, with the columns {LINEAR[each]}." if each in LINEAR else f"is not: {NOT_LINEAR[each]}.")
        for each in shown
    )
    solution = "**Linear in the weights.** Each weight must only multiply something that the data fix.\n\n"
    part = multi("linear", prompt, [f"${each}$" for each in shown], [f"${each}$" for each in linear], mistakes)
    return part, solution + "\n".join(reasons), {}
