from fractions import Fraction

from exercises.families.shared.losses import working
from exercises.live.figures import misses
from exercises.solver import Problem, mean

ann, bo = misses.STEADY[0], misses.START
ann_squared, ann_absolute = misses.steady("squared"), misses.steady("absolute")
bo_squared, bo_absolute = misses.erratic("squared", bo), misses.erratic("absolute", bo)

_fare = Problem("line", "squared", [11], [5])
(fare,), (fare_residual,) = _fare.predictions(3, 2), _fare.residuals(3, 2)
fare_reversed, (fare_swapped,) = -fare_residual, _fare.residuals(2, 3)

residuals = [3, -1, 0, -4]
squared, absolute = (Problem("constant", loss, residuals).risk(0) for loss in ("squared", "absolute"))
total, mean_residual = squared * len(residuals), mean(residuals)
over_three, squared_last = total / 3, mean_residual**2

x, y = [1, 2, 3, 4], [3, 3, 8, 6]
steep, shallow = 2, Fraction(3, 2)
_problems = {loss: Problem("origin", loss, y, x) for loss in ("squared", "absolute")}
steep_working, shallow_working = (
    working(_problems, w, {"x_i": x, "y_i": y, r"\hat y_i": _problems["squared"].predictions(w)})
    for w in (steep, shallow)
)
