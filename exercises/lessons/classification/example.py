from fractions import Fraction

from exercises.families.shared.writing import Irrational
from exercises.live.figures import boundary as _figure
from exercises.solver import LinearProblem, fit


def _near(value: Fraction) -> Irrational:
    return Irrational(f"{float(value):.6f}", float(value))


single, double = (_near(_figure.logistic_risk(*_figure.START, scale)) for scale in (1, 2))

x, y = [2, -1, 1], [1, -1, -1]
_logistic, _hinge = (LinearProblem([[each] for each in x], y, loss) for loss in ("logistic", "hinge"))
signed = _hinge.margins(1)
(slope,) = map(Fraction, _logistic.gradient(0))
stepped = -Fraction(3, 2) * slope
before, after = _near(_logistic.risk(0)), _near(_logistic.risk(stepped))
best = _near(fit(_logistic).best[0][0])
_lowest = fit(_hinge)
(low,), (high,), least = *_lowest.best, _lowest.risk
