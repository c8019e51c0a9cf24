from exercises.families.shared.writing import root, table
from exercises.figures import Figure, curve, scatter
from exercises.solver import Problem, covariance, mean, minimise, variance

quiz_x, quiz_y = [0, 2, 4], [2, 8, 8]
((quiz_intercept, quiz_slope),) = minimise(Problem("line", "squared", quiz_y, quiz_x)).best
((quiz_origin,),) = minimise(Problem("origin", "squared", quiz_y, quiz_x)).best
((_, quiz_swapped),) = minimise(Problem("line", "squared", quiz_x, quiz_y)).best
quiz_x_mean, quiz_y_mean = mean(quiz_x), mean(quiz_y)

_arch_x = list(range(1, 8))
_arch_y = [10 - (each - 4) ** 2 for each in _arch_x]
_level = Problem("line", "squared", _arch_y, _arch_x)
arch: Figure = {
    **scatter(_arch_x, _arch_y, "$x$", "$y$"),
    "title": "A perfect pattern with no correlation",
    "curves": [curve("least-squares line", zip(_arch_x, _level.predictions(*minimise(_level).best[0]), strict=True))],
}
arch["description"] += " They form a symmetric arch, and their least-squares line is level."

x, y = [1, 2, 3, 4, 5], [3, 2, 6, 5, 9]
_problem = Problem("line", "squared", y, x)
x_mean, y_mean, x_variance, y_variance, shared = mean(x), mean(y), variance(x), variance(y), covariance(x, y)
_dx, _dy = [each - x_mean for each in x], [each - y_mean for each in y]
_products = {
    "d_i^2": [d * d for d in _dx],
    "d_i g_i": [d * g for d, g in zip(_dx, _dy, strict=True)],
    "g_i^2": [g * g for g in _dy],
}
deviations = table({"d_i": _dx, "g_i": _dy, **_products}, totals=_products)
((intercept, slope),), least = minimise(_problem).best, minimise(_problem).risk
residuals, (at_six,) = (
    _problem.residuals(intercept, slope),
    Problem("line", "squared", [0], [6]).predictions(intercept, slope),
)
r_squared = shared**2 / (x_variance * y_variance)
r = root(r_squared)

_sideways = Problem("line", "squared", x, y)
both_ways: Figure = {
    **scatter(x, y, "$x$", "$y$"),
    "title": "Two best lines for the same points",
    "curves": [
        curve("predicts $y$ from $x$", zip(x, _problem.predictions(intercept, slope), strict=True)),
        curve(
            "predicts $x$ from $y$", sorted(zip(_sideways.predictions(*minimise(_sideways).best[0]), y, strict=True))
        ),
    ],
}
both_ways["description"] += " Two lines cross at the point of means. The one that predicts $x$ from $y$ is the steeper."
