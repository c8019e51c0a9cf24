"""The sketch of `cross-validate`: training or validation error against a model's setting."""

from fractions import Fraction

from exercises.families.shared.draw import Draw
from exercises.families.shared.sketches import sketch
from exercises.families.shared.tasks import Task

TRAINING = "That is how training error behaves. On held-out rows, a fit can be too flexible as well as too stiff."
HELD_OUT = "That is how held-out error behaves. On the rows that it was fitted to, more freedom never hurts a model."


def curve(draw: Draw, setting: str) -> Task:
    is_degree, is_training = setting == "degree", draw.settle("is training", [True, False])
    start = Fraction(draw.pick(range(12, 19) if is_degree or not is_training else range(2, 10)), 2)
    best = draw.pick(range(3, 7))
    letter, symbol, label = ("d", "d", "degree $d$") if is_degree else (r"\lambda", "lambda", "$λ$")
    valley = f"{start} - 3 + 3 ({symbol}/{best} - 1)^2"
    falling, rising = (f"{start} {sign} {symbol}/2" for sign in "-+")
    steady, backwards = (falling, rising) if is_degree else (rising, falling)
    opening = rf"On other data, ${letter}$ is tried from 0 to 10."
    if is_training:
        prompt = f"{opening} Sketch a typical curve of the training error, which is {float(start):g} at ${letter} = 0$."
        turned = f"A larger ${letter}$ gives the fit {'more' if is_degree else 'less'} freedom."
        key, known = steady, [("curves-swapped", valley, HELD_OUT), ("freedom-reversed", backwards, turned)]
        solution = f"{turned} So the training error {'falls' if is_degree else 'rises'} all the way."
    else:
        prompt = (
            f"{opening} Sketch a typical curve of the cross-validation error, which is {float(start):g} at "
            f"${letter} = 0$ and leads to the choice ${letter} = {best}$."
        )
        key, known = valley, [("curves-swapped", steady, TRAINING)]
        solution = (
            f"The held-out error is a valley that is lowest at ${letter} = {best}$. On one side the model is too "
            "stiff, and on the other it fits the noise."
        )
    part = sketch(
        "curve",
        prompt,
        key,
        known,
        ["shape"] if is_training else ["shape", "lowest"],
        across=(0, 10),
        up=(0, 10),
        x_label=label,
        y_label="error",
        symbol=symbol,
        at=[0],
    )
    return part, f"**The curve.** {solution}", {}
