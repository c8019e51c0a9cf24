from fractions import Fraction

from exercises.families.shared.writing import root
from exercises.figures import Figure, dot_plot
from exercises.live.figures import powers as _figure
from exercises.live.parts import stated
from exercises.solver import Problem, mean, median, midrange, minimise, modes, variance

readings = _figure.Y
figure_mean, figure_midrange = mean(readings), midrange(readings)
at_four, at_ten = _figure.best(Fraction(3, 4)), _figure.best(Fraction(9, 10))
largest, figure_miss = max(readings), Problem("constant", "max", readings).risk(figure_midrange)

sizes = [38, 40, 38, 41, 38, 44, 40, 39]
(size,), size_least = modes(sizes), minimise(Problem("constant", "zero-one", sizes)).risk
size_hits, size_misses = 1 - size_least, size_least * len(sizes)

quiz = [3, 17, 5, 7]
quiz_midrange, quiz_mean, quiz_median = midrange(quiz), mean(quiz), median(quiz)
half_range = Problem("constant", "max", quiz).risk(quiz_midrange)

_waits = [1, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 9, 13, 15]
_centres = {"mode": modes(_waits)[0], "median": median(_waits), "mean": mean(_waits), "midrange": midrange(_waits)}
four_centres: Figure = {
    **dot_plot(_waits, "minutes of waiting"),
    "title": "A long tail pulls the centres apart",
    "marks": [{"label": f"{name}, {stated(at)}", "x": float(at)} for name, at in _centres.items()],
}
four_centres["description"] += f" Lines mark the {'; the '.join(mark['label'] for mark in four_centres['marks'])}."

rescaled = variance([10 - 3 * each for each in (0, 4)])  # the variance of 0 and 4 is 4
pooled, unweighted = mean([60] * 10 + [80] * 30), mean([60, 80])

y = [7, 2, 15, 4, 2]
ascending = sorted(y)
(mode, mode_spread), (middle, middle_spread), (average, average_spread), (halfway, halfway_spread) = (
    (least.best[0][0], least.risk)
    for least in (minimise(Problem("constant", loss, y)) for loss in ("zero-one", "absolute", "squared", "max"))
)
distances, squares = (
    Problem("constant", "absolute", y).losses(middle),
    Problem("constant", "squared", y).losses(average),
)
deviation = root(average_spread)
_wild = [*ascending[:-1], 150]
wild_mean, wild_midrange = mean(_wild), midrange(_wild)
