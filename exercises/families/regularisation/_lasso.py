"""What the levels of `lasso-threshold` share."""

from fractions import Fraction

from exercises.families.regularisation._penalties import MEAN_LOSS
from exercises.families.shared.parts import set_of
from exercises.questions.model import Part

RISK = rf"$$R(w) = {MEAN_LOSS} + \lambda |w|.$$"
HALVED = r"The slope of the average squared loss has a factor of 2, and $\lambda$ must outweigh all of it."


def zeroing(threshold: Fraction, n: int | None, follows: list[str]) -> Part:
    """`follows` are rules for the threshold."""
    known = [
        ("shrunk-past-zero", str(threshold), r"That $\lambda$ does. A larger one cannot push the weight through 0."),
        ("threshold-left-out", f"({threshold}, inf)", "Work out the best slope at the end of your interval as well."),
        ("threshold-halved", f"[{threshold / 2}, inf)", HALVED),
        ("lasso-never-zero", "none", "That is so for ridge. The corner of $|w|$ can hold a weight at 0."),
        *([("threshold-unscaled", f"[{threshold * n}, inf)", "The loss is an average, not a total.")] if n else []),
    ]
    prompt, rules = r"For which $\lambda$ is the best slope exactly 0? Give them all.", [f"[{t}, inf)" for t in follows]
    return set_of("zero", prompt, "", f"[{threshold}, inf)", known, "lambda", follows=rules)
