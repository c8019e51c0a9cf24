"""Arguments that a stationary point is the global minimum, whatever the data."""

from typing import NamedTuple

import sympy
from sympy import Expr, Symbol
from sympy.calculus.util import continuous_domain

from exercises.maths.functions import POSITIVE_ONLY
from exercises.solver.formula.general.notation import written
from exercises.solver.formula.general.sums import N, summed
from exercises.solver.formula.terms import positive_parts
from exercises.solver.steps import Step

Solution = dict[Symbol, Expr]


class SymbolicLoss(NamedTuple):
    term: Expr  # one reading's loss
    parameters: list[Symbol]
    data: list[Symbol]


class Proof(NamedTuple):
    step: Step
    provided: str = ""


def prove_minimum(loss: SymbolicLoss, conditions: list[Expr], solution: Solution, is_alone: bool) -> Proof | None:
    if any(value.has(sympy.I, sympy.LambertW) for value in solution.values()):
        return None
    if len(loss.parameters) == 2:
        return _by_convexity(loss) if is_alone else None
    [(parameter, value)] = solution.items()
    if (risk := summed(loss.term, loss.data)) is None:
        return None
    whole = sympy.Interval.open(0, sympy.oo) if parameter.is_positive else sympy.Reals
    domain = _domain(risk, parameter, whole)
    step = _by_excess(risk / N, parameter, value)
    if step is None and is_alone and isinstance(domain, sympy.Interval):
        step = _by_second_derivative(conditions[0] / N, parameter, value, domain)
    return step and Proof(step, _proviso(parameter, value, domain))


def median_form(loss: SymbolicLoss) -> str | None:
    """The minimiser, if the loss is a multiple of |h - (a y + b)|, plus anything that h does not change."""
    [parameter, *others], [datum, *more] = loss.parameters, loss.data
    scale, miss = loss.term.as_independent(parameter, as_Add=True)[1].as_coeff_Mul()
    if others or more or parameter.is_positive or scale <= 0 or not isinstance(miss, sympy.Abs):
        return None
    inner = miss.args[0]
    if not (inner.diff(parameter).is_number and inner.diff(datum).is_number):
        return None
    [kink] = sympy.solve(inner, parameter)
    return written(kink.xreplace({datum: Symbol(f"median({datum.name[0]})")}))


def _by_convexity(loss: SymbolicLoss) -> Proof | None:
    curvature = sympy.factor(loss.term.diff(loss.parameters[0], 2))
    if not curvature.is_nonnegative:
        return None
    words = "Each loss bends upwards in the prediction, so the risk is convex, and its only level point is its minimum."
    return Proof(Step(words, "d²L/dh²", written(curvature)))


def _by_excess(risk: Expr, parameter: Symbol, value: Expr) -> Step | None:
    excess = sympy.factor(sympy.expand_log(risk - risk.subs(parameter, value)))
    above, below = sympy.fraction(excess)
    if not (above.is_nonnegative and below.is_nonnegative):
        return None
    words = f"Any other {parameter} adds this to the risk. It is never negative, so the minimum is global."
    return Step(words, f"R({parameter}) - R({parameter}*)", written(excess))


def _by_second_derivative(slope: Expr, parameter: Symbol, value: Expr, domain: sympy.Interval) -> Step | None:
    curvature = slope.diff(parameter)
    at_value = sympy.simplify(curvature.subs(parameter, value))
    if not (at_value.is_positive or _is_convex_wherever_level(slope, curvature, parameter, domain)):
        return None
    words = "The risk bends upwards there, and is level nowhere else, so the minimum is global."
    return Step(words, f"R''({parameter}*)", written(at_value))


def _is_convex_wherever_level(slope: Expr, curvature: Expr, parameter: Symbol, domain: sympy.Interval) -> bool:
    """Whether the curvature is positive wherever the slope is 0, shown by using that condition to remove a sum."""
    for total in slope.free_symbols - {parameter, N}:
        if not slope.diff(total).has(total):
            left = sympy.simplify(curvature.subs(total, -slope.subs(total, 0) / slope.diff(total)))
            if left.is_positive or (left.free_symbols == {parameter} and _is_positive_on(left, parameter, domain)):
                return True
    return False


def _is_positive_on(function: Expr, parameter: Symbol, domain: sympy.Interval) -> bool:
    plain = sympy.Dummy(real=True)
    return bool(sympy.solveset(function.subs(parameter, plain) <= 0, plain, domain).is_empty)


def _domain(risk: Expr, parameter: Symbol, whole: sympy.Set) -> sympy.Set:
    plain = sympy.Dummy(real=True)
    for node in risk.atoms(*POSITIVE_ONLY, sympy.Pow):
        if node.free_symbols == {parameter}:
            whole = continuous_domain(node.subs(parameter, plain), plain, whole)
    return whole


def _proviso(parameter: Symbol, value: Expr, domain: sympy.Set) -> str:
    """What the data must make true for the closed form to be real and in the domain."""
    needs = []
    if domain.inf != -sympy.oo and not (value - domain.inf).is_positive:
        needs.append(f"{written(value)} > {written(domain.inf)}")
    if domain.sup != sympy.oo and not (domain.sup - value).is_positive:
        needs.append(f"{written(value)} < {written(domain.sup)}")
    return " and ".join(needs + [f"{written(part)} > 0" for part in positive_parts(value) if not part.is_positive])
