from fractions import Fraction

from exercises.families.shared.writing import Irrational, listing
from exercises.figures import Figure, curve
from exercises.live.figures import threshold as _figure
from exercises.live.parts import decimals, pairs
from exercises.solver import Problem, mean, minimise


def _loss(chances: str) -> Irrational:
    """The average cross-entropy, from the probabilities that the true classes were given."""
    total = " + ".join(f"ln({chance})" for chance in chances.split())
    return Irrational(f"-({total})/{len(chances.split())}", float(_figure.cross_entropy(decimals(chances))))


before, after = Fraction(14, 5), Fraction(3)
wrong = _figure.share_wrong(before)
smooth_before, smooth_after = _figure.smooth_risk(before), _figure.smooth_risk(after)

sure, unsure, badly_wrong = _loss("0.9"), _loss("0.5"), _loss("0.01")
quiz, quiz_other = _loss("0.2"), _loss("0.8")
timid, bold, overbold = _loss("0.6 0.6 0.6 0.6"), _loss("0.9 0.9 0.9 0.4"), _loss("0.9 0.9 0.9 0.01")
share_of_ones = mean([1, 1, 1, 0])
constant = _loss("0.75 0.75 0.75 0.25")

x, training, new = [1, 2, 3], [3, 2, 7], [1, 5, 6]
_fit = minimise(Problem("origin", "squared", training, x))
((slope,),), line_training = _fit.best, _fit.risk
line_new = Problem("origin", "squared", new, x).risk(slope)
memory_new = Problem("origin", "squared", new, training).risk(1)  # it predicts the training readings themselves
overfit: Figure = {
    "title": "Training readings (dots) and new ones (rings)",
    "description": f"Training readings at {pairs(x, training)}, and new readings at {pairs(x, new)}. A zigzag passes "
    f"through every training reading. A line through the origin with slope {listing([slope])} hits none of them, but "
    "lies closer to the new readings.",
    "x_label": "$x$",
    "y_label": "$y$",
    "points": list(zip(x, training, strict=True)),
    "rings": list(zip(x, new, strict=True)),
    "curves": [
        curve("fitted line", [(end, slope * end) for end in (0, 4)]),
        curve("memorised", zip(x, training, strict=True)),
    ],
}
