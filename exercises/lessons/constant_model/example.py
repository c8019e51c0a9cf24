from exercises.families.shared.losses import working
from exercises.live.figures import constant as _figure
from exercises.solver import Problem, dot, mean, median, midrange, variance

readings, outlier = _figure.Y, _figure.OUTLIER
figure_mean, figure_median = mean(readings), median(readings)
gaps_below = [figure_mean - each for each in readings if each < figure_mean]
gaps_above = [each - figure_mean for each in readings if each > figure_mean]
gap = dot(gaps_below)
moved = outlier + 100
moved_mean = mean([*_figure.FIXED, moved])

quiz = [6, 1, 17, 4]
quiz_mean, quiz_median, quiz_midrange, quiz_total = mean(quiz), median(quiz), midrange(quiz), dot(quiz)
quiz_variance = variance(quiz)

_spread = Problem("constant", "squared", [7, 13])  # a mean of 10 and a standard deviation of 3
at_fourteen = _spread.risk(14)

y = [12, 5, 8, 9, 26]
_problems = {loss: Problem("constant", loss, y) for loss in ("squared", "absolute")}
total, best, middle, least, ascending = dot(y), mean(y), median(y), variance(y), sorted(y)
at_mean = working(_problems, best, {"y_i": y})
squared_at_median, absolute_at_median = (problem.risk(middle) for problem in _problems.values())
