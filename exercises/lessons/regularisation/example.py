from fractions import Fraction

from exercises.figures import Figure, curve
from exercises.live.figures import shrinking as _figure
from exercises.solver import LinearProblem, dot, fit, mean

plain_weights = list(_figure.best("ridge", 0))
ridge_first, _, _ = _figure.best("ridge", 8)
grown = _figure.best("ridge", 1)[1]

x, y = [-1, 1, 2, 2], [-3, 1, 3, 5]


def _slope(penalty: str, strength: int) -> Fraction:
    return fit(LinearProblem([[each] for each in x], y, penalty=penalty, strength=strength)).best[0][0]


a, b = dot(x, x) / len(x), dot(x, y) / len(x)
plain, ridge, lasso, threshold = _slope("ridge", 0), _slope("ridge", 5), _slope("lasso", 5), 2 * b
ridge_late = _slope("ridge", 10)

_folds = [[9, 3, 12], [6, 5, 7], [8, 7, 9]]
unpenalised_error, middle_error, strong_error = map(mean, _folds)

_freedom = [Fraction(step, 4) for step in range(41)]
errors: Figure = {
    "title": "The usual shape of the two errors",
    "description": "As a model gets more freedom, its training error falls all the way. Its error on held-out rows is "
    "higher, falls at first, and then rises again.",
    "x_label": "freedom: a higher degree, or a smaller penalty",
    "y_label": "error",
    "curves": [
        curve("held out", [(at, 1 + 14 / (at + 2) + at * at / 18) for at in _freedom]),
        curve("training", [(at, 14 / (at + 2)) for at in _freedom]),
    ],
}
