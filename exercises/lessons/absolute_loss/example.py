from fractions import Fraction

from exercises.live.figures import counts as _figure
from exercises.solver import Problem, mean, median, minimise

readings, _least = _figure.Y, minimise(_figure.PROBLEM)
((low,), (high,)), figure_least, figure_median = _least.best, _least.risk, median(readings)


def _slope(problem: Problem, after: int) -> Fraction:
    """The risk's slope, which whole readings leave constant from one whole number to the next."""
    return problem.risk(after + 1) - problem.risk(after)


quiz = [9, 1, 20, 3, 4]
quiz_slope = _slope(Problem("constant", "absolute", quiz), 6)
quiz_reversed, quiz_count, quiz_height = (
    -quiz_slope,
    quiz_slope * len(quiz),
    Problem("constant", "absolute", quiz).risk(6),
)

even = [10, 3, 15, 6]
(even_low,), (even_high,) = minimise(Problem("constant", "absolute", even)).best
even_median, even_mean = median(even), mean(even)

y = [9, 2, 14, 5, 5, 7]
_road = Problem("constant", "absolute", y)
ascending, ((first,), (last,)), least = sorted(y), minimise(_road).best, minimise(_road).risk
slopes, distances = [_slope(_road, after) for after in (min(y) - 1, *sorted(set(y)))], _road.losses(first)
near_slope, far_slope, at_ten, ten_distances = _slope(_road, 7), _slope(_road, 9), _road.risk(10), _road.losses(10)
