"""The part of `logistic-gradient` in which a student differentiates one example's loss, line by line."""

from exercises.families.classification._codings import X_LOST, Coding
from exercises.families.shared.draw import Draw
from exercises.families.shared.proofs import shown, working
from exercises.families.shared.tasks import Task
from exercises.families.shared.writing import terms


def derivation(draw: Draw, coding: Coding) -> Task:
    x, label = draw.pick(range(2, 10)) * draw.pick([1, -1]), draw.pick([1, coding.other])
    u, opposite = ("-z", "z") if label == 1 and coding.other else ("z", "-z")  # u is the loss's exponent
    inner, outside = (-x if u == "-z" else x), (-x * label if not coding.other else 0)

    def slope(curve: str, factor: int = inner) -> str:
        return terms((factor, f" {curve}"), (outside, ""))

    fraction, goal = f"e^({u})/(1 + e^({u}))", slope(f"sigmoid({u})")
    part = working(
        "derive",
        rf"Take one example, with $x = {x}$ and $y = {label}$. Type $\sigma$ as `sigmoid`.",
        "∂L/∂w1",
        [f"= {each}" for each in (slope(fraction), slope(f"/(1 + e^({opposite}))"), goal)],
        {"w0": "real", "w1": "real"},
        goal=goal,
        let={"z": terms((1, "w0"), (x, " w1")), "L": f"ln(1 + e^({u})){' - z' if outside else ''}"},
        mistakes=[("feature-factor-lost", [f"= {slope(fraction, inner // x)}"], X_LOST)],
    )
    return (
        part,
        f"**One example.** Use the chain rule, and then divide above and below by the exponential.\n\n{shown(part)}",
        {},
    )
