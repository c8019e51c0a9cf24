from fractions import Fraction

from exercises.families.shared.writing import listing
from exercises.figures import Figure, curve, scatter
from exercises.figures.moving import evenly
from exercises.live.figures import costs as _figure
from exercises.solver import Problem, dot, mean, median, minimise
from exercises.solver.losses import Huber, Squared

readings, figure_mean, figure_median = _figure.Y, mean(_figure.Y), median(_figure.Y)
((figure_best,),) = _figure.least(Fraction(3, 4)).best

seats = [14, 6, 20, 9, 11, 25, 17]
seats_best, seats_swapped = (
    minimise(Problem("constant", "pinball", seats, tau=Fraction(k, 5))).best[0][0] for k in (1, 4)
)
seats_median = median(seats)

marks, weights = [50, 60, 80], [1, 1, 3]
((weighted,),) = minimise(Problem("constant", "squared", marks, weights=weights)).best
((weighted_median,),) = minimise(Problem("constant", "absolute", marks, weights=weights)).best
unweighted, over_three = mean(marks), dot(weights, marks) / len(marks)

_huber = Problem("constant", "huber", [1, 2, 9], delta=2)
huber_losses, huber_risk = _huber.losses(3), _huber.risk(3)
((huber_best,),) = minimise(_huber).best

_misses = evenly(-4, 4, Fraction(1, 4))
shapes: Figure = {
    "title": "Three ways to price a large miss",
    "description": "Loss against residual. Squared loss is a parabola. Huber loss has a rounded bottom, and straight "
    "arms beyond a residual of 2. Clipped loss follows the parabola as far as a residual of 2, and is then level.",
    "x_label": "residual, $e$",
    "y_label": "loss",
    "curves": [
        curve("squared", [(e, Squared()(e)) for e in _misses if abs(e) <= 3]),
        curve("Huber, $δ$ = 2", [(e, Huber(Fraction(2))(e)) for e in _misses]),
        curve("clipped, $k$ = 2", [(e, min(Squared()(e), Fraction(4))) for e in _misses]),
    ],
}

signal = [4, 5, 5, 6, 18, 6, 7, 7, 8]
_times = range(1, len(signal) + 1)
_windows = [signal[start : start + 3] for start in range(len(signal) - 2)]
medians, _means = list(map(median, _windows)), list(map(mean, _windows))
filters: Figure = {
    **scatter(_times, signal, "time", "signal"),
    "title": "One spike, filtered in windows of three",
    "description": f"A signal of {listing(signal)}. Its moving mean, {listing(_means)}, has a hump three steps wide "
    f"around the spike. Its moving median, {listing(medians)}, has none.",
    "curves": [
        curve("moving median", zip(_times[1:-1], medians, strict=True)),
        curve("moving mean", zip(_times[1:-1], _means, strict=True)),
    ],
}
window = [3, 5, 40, 4, 6]
window_median, window_mean = median(window), mean(window)

y, shortfall, excess = [22, 30, 18, 26, 40], 3, 1
tau = Fraction(shortfall, shortfall + excess)
_bakery = Problem("constant", "pinball", y, tau=tau)
ascending, position, middle = sorted(y), tau * len(y), median(y)
((best,),) = minimise(_bakery).best
costs = [(shortfall + excess) * loss for loss in _bakery.losses(best)]
least, at_median = ((shortfall + excess) * _bakery.risk(h) for h in (best, middle))
