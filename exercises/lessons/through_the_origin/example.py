from fractions import Fraction

from exercises.families.shared.lines import sums_table
from exercises.families.shared.writing import terms
from exercises.live.figures import slope as _figure
from exercises.solver import Problem, dot, mean, minimise, parabola


def _best(x: list[int], y: list[int]) -> Fraction:
    return minimise(Problem("origin", "squared", y, x)).best[0][0]


_least = minimise(_figure.PROBLEM)
(figure_best,), figure_least, figure_at_one = _least.best[0], _least.risk, _figure.PROBLEM.risk(1)
_residuals = _figure.PROBLEM.residuals(figure_best)
hits, figure_sum = _figure.PROBLEM.residuals(1).count(Fraction(0)), dot(_residuals)
above, below = sum(e > 0 for e in _residuals), sum(e < 0 for e in _residuals)

quiz_x, quiz_y = [1, 2, 3], [1, 5, 5]
quiz_xy, quiz_xx, quiz_best = dot(quiz_x, quiz_y), dot(quiz_x, quiz_x), _best(quiz_x, quiz_y)
ratio_of_sums, mean_ratio = dot(quiz_y) / dot(quiz_x), mean(map(Fraction, quiz_y, quiz_x))
upside_down, over_square = 1 / quiz_best, quiz_xy / dot(quiz_x) ** 2
_a, _b, _c = parabola(Problem("origin", "squared", [4, 2], [1, 3]))
pair, pair_total, pair_no_two, pair_plus, pair_no_cross = (
    terms((a, "w^2"), (b, "w"), (c, ""))
    for a, b, c in [(_a, _b, _c), (2 * _a, 2 * _b, 2 * _c), (_a, _b / 2, _c), (_a, -_b, _c), (_a, Fraction(0), _c)]
)

x, y = [1, 2, 3, 4], [2, 5, 4, 6]
_spring = Problem("origin", "squared", y, x)
sums, xx, xy = sums_table(x, y), dot(x, x), dot(x, y)
a, _b, _c = parabola(_spring)
expanded, best = terms((a, "w^2"), (_b, "w"), (_c, "")), _best(x, y)
least, residuals = _spring.risk(best), _spring.residuals(best)
pulls, residual_sum = [at * e for at, e in zip(x, residuals, strict=True)], dot(residuals)
far_x, far_y = 10, 5
new_xx, new_xy = dot([*x, far_x], [*x, far_x]), dot([*x, far_x], [*y, far_y])
new_best = _best([*x, far_x], [*y, far_y])
