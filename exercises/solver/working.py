"""The working that shows why a minimum is one."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from exercises.maths.numbers import describe_number, write_number
from exercises.maths.statistics import dot
from exercises.solver.formula import derive
from exercises.solver.losses import Absolute, Huber, LargestMiss, Pinball, Power, Squared, ZeroOne
from exercises.solver.minimum import Minimum, UnsettledError
from exercises.solver.problem import Problem
from exercises.solver.steps import Step

_LONGEST_LIST = 12


def working(problem: Problem, minimum: Minimum) -> list[Step]:
    residuals = problem.residuals(*minimum.best[0])
    hit = _readings(e == 0 for e in residuals)
    match problem.named_loss:
        case None:
            return _formula(problem)
        case Squared():
            return list(_normal_equations(problem, minimum))
        case Absolute():
            return list(_quantile(problem, minimum, Fraction(1), Fraction(1), hit))
        case Pinball(tau):
            return list(_quantile(problem, minimum, tau, 1 - tau, hit))
        case Huber(delta):
            inside = _readings(abs(e) <= delta for e in residuals)
            return [
                Step(f"Each reading pulls on the fit by its residual, capped at {write_number(delta)} either way."),
                Step(f"The risk is convex, so it is least where the pulls balance. Within the cap: {inside}."),
            ]
        case LargestMiss():
            return [
                Step("The largest miss is least when no move brings the fit nearer to every reading missed most."),
                Step(f"Above the fit by that much: {_readings(e == minimum.risk for e in residuals)}."),
                Step(f"Below the fit by that much: {_readings(e == -minimum.risk for e in residuals)}."),
            ]
        case Power(p) if p > 1:
            lever = "" if problem.model == "constant" else "x_i "
            pulls = f"sum({_weight(problem)}{lever}sign(e_i) abs(e_i)^{_bracketed(p - 1)}) = 0"
            also = f" and {pulls.replace(lever, '', 1)}" if problem.model == "line" else ""
            return [Step("The risk is strictly convex, so it is least where its slope is 0.", "", pulls + also)]
        case ZeroOne():
            return [Step(f"Only an exact hit lowers the risk, and no fit does better than to hit {hit}.")]
    return [
        Step("With p < 1 the risk is concave between the fits that hit readings, so only those can be best."),
        Step(f"Comparing them all, the first best fit hits {hit}."),
    ]


def _formula(problem: Problem) -> list[Step]:
    compared = Step(
        "On these readings, every kink, stationary point and open end of the risk was compared or ruled out."
    )
    if problem.is_weighted:
        return [compared]
    columns = {"x": problem.x, "y": problem.y}
    symbols = {name: "positive-data" for name, values in columns.items() if values and min(values) > 0}
    try:
        return [*derive(problem.model, problem.loss, problem.domain, symbols).steps, compared]
    except UnsettledError:
        return [compared]


def _normal_equations(problem: Problem, minimum: Minimum) -> Iterator[Step]:
    x, y, weights, weight = problem.feature, problem.y, problem.weights, _weight(problem)
    count = f"sum({weight.strip()})" if weight else "n"
    [best] = minimum.best
    if problem.model == "constant":
        value = _ratio(dot(weights, y), dot(weights), best[0])
        yield Step("The risk is a parabola in h, lowest at the mean.", "h", f"sum({weight}y_i) / {count} = {value}")
    elif problem.model == "origin":
        value = _ratio(dot(weights, x, y), dot(weights, x, x), best[0])
        formula = f"sum({weight}x_i y_i) / sum({weight}x_i^2) = {value}"
        yield Step(f"The risk is a parabola in w, lowest where sum({weight}x_i e_i) = 0.", "w", formula)
    else:
        centres = {name: dot(weights, column) / dot(weights) for name, column in (("x", x), ("y", y))}
        for name, centre in centres.items():
            yield Step(f"Average {name}.", f"{name}bar", f"sum({weight}{name}_i) / {count} = {describe_number(centre)}")
        centred = [value - centres["x"] for value in x]
        value = _ratio(dot(weights, centred, y), dot(weights, centred, centred), best[1])
        formula = f"sum({weight}(x_i - xbar)(y_i - ybar)) / sum({weight}(x_i - xbar)^2) = {value}"
        yield Step("Both partial derivatives of the risk are 0 at this slope.", "w1", formula)
        yield Step("The line passes through the averages.", "w0", f"ybar - w1 xbar = {describe_number(best[0])}")


def _quantile(problem: Problem, minimum: Minimum, short: Fraction, over: Fraction, hit: str) -> Iterator[Step]:
    if problem.model == "line":
        yield Step("The risk is convex and made of flat faces, so some best line passes through two readings.")
        yield Step(f"The first best line passes through {hit}. No shift or turn of it lowers the risk.")
        return
    name, x = problem.parameter_names[0], problem.feature

    def slope(at: Fraction, side: int) -> str:
        signs = ((e or -side * lever) for e, lever in zip(problem.residuals(at), x, strict=True))
        return describe_number(dot(problem.weights, x, (-short if e > 0 else over for e in signs)) / len(x))

    kinks = {y / lever for y, lever, weight in zip(problem.y, x, problem.weights, strict=True) if lever and weight}
    listed = ", ".join(map(write_number, sorted(kinks))) if len(kinks) <= _LONGEST_LIST else ""
    each = "y_i" if problem.model == "constant" else "y_i / x_i"
    yield Step(f"The risk is convex, and straight between kinks at each {each}.", "", listed)
    (low,), (high,) = minimum.best[0], minimum.best[-1]
    yield Step(f"Just below {name} = {write_number(low)} the risk still falls.", f"R'({name})", slope(low, -1))
    if minimum.flat:
        yield Step(f"From there to {write_number(high)} it is level.", f"R'({name})", slope(low, 1))
    yield Step(f"Just above {name} = {write_number(high)} it rises.", f"R'({name})", slope(high, 1))


def _weight(problem: Problem) -> str:
    return "weight_i " if problem.is_weighted else ""


def _ratio(above: Fraction, below: Fraction, value: Fraction) -> str:
    return f"{_bracketed(above)} / {_bracketed(below)} = {describe_number(value)}"


def _bracketed(value: Fraction) -> str:
    return write_number(value) if value.denominator == 1 else f"({write_number(value)})"


def _readings(chosen: Iterable[bool]) -> str:
    numbers = [str(number) for number, is_chosen in enumerate(chosen, 1) if is_chosen]
    if not 0 < len(numbers) <= _LONGEST_LIST:
        return f"{len(numbers):,} readings"
    return f"reading{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
