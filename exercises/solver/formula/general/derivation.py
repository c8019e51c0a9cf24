"""From a loss to the slope of its risk, the condition for a minimum, and the closed form that meets it."""

from collections.abc import Collection

import sympy
from sympy import Expr, Symbol

from exercises.solver.formula.general.notation import written
from exercises.solver.formula.general.proofs import Solution, SymbolicLoss, median_form, prove_minimum
from exercises.solver.formula.general.sums import N, summed
from exercises.solver.formula.terms import KINKS, H, X, Y, positive_parts, read_loss, substitute
from exercises.solver.models import PARAMETERS
from exercises.solver.steps import Derivation, Step

_MOST_TO_EXPAND = 60  # operations


def derive(model: str, text: str, domain: str, positive_data: Collection[str]) -> Derivation:
    loss = _symbolic_loss(model, read_loss(text), domain, positive_data)
    names = [parameter.name for parameter in loss.parameters]
    risk = f"R({', '.join(names)})"
    labels = [f"R'({names[0]})"] if len(names) == 1 else [f"∂R/∂{name}" for name in names]
    slopes = [_slope(loss.term, parameter) for parameter in loss.parameters]
    steps = [Step("The risk is the average loss.", risk, _averaged(loss.term))]
    is_in_pieces = any(node.has(*loss.parameters) for node in loss.term.atoms(*KINKS))
    where = ", away from the points where its pieces meet" if is_in_pieces else ""
    for name, label, slope in zip(names, labels, slopes, strict=True):
        steps += [
            Step(f"Differentiate one reading's loss by {name}{where}.", f"dL/d{name}", written(slope)),
            Step("The slope of an average is the average of the slopes.", label, _averaged(slope)),
        ]
    if not loss.term.has(*loss.parameters):
        return _no_closed_form(steps, "the loss does not depend on the prediction")
    if median := median_form(loss):
        words = "The slope stops being negative where half the readings lie on each side. For even n, others tie."
        return Derivation((*steps, Step(words, names[0], median)), {names[0]: median})
    conditions = [summed(slope, loss.data) for slope in slopes]
    if is_in_pieces:
        return _no_closed_form(steps, "the loss is in pieces, with kinks, jumps or joins between them")
    if any(condition is None for condition in conditions):
        return _no_closed_form(steps, f"{' and '.join(names)} cannot be taken outside the sums")
    for label, condition in zip(labels, conditions, strict=True):
        words = f"At a minimum {label} is 0. Multiply by n, and take the parameters outside the sums."
        steps.append(Step(words, "", f"{written(sympy.factor_terms(condition))} = 0"))
    return _solved(loss, conditions, steps)


def _slope(term: Expr, parameter: Symbol) -> Expr:
    """The derivative away from kinks and jumps, where every sign is constant."""
    signs: dict[Symbol, Expr] = {}

    def constant_sign(argument: Expr) -> Symbol:
        signs[mask := sympy.Dummy(real=True)] = sympy.sign(argument.xreplace(signs))
        return mask

    plain = term.rewrite([sympy.Max, sympy.Min], sympy.Abs).replace(sympy.sign, constant_sign)
    slope = plain.replace(sympy.Abs, lambda argument: constant_sign(argument) * argument).diff(parameter)
    ways = [sympy.factor_terms(slope), *_without_squares(slope, signs)]
    return sympy.factor_terms(min(ways, key=sympy.count_ops).xreplace(signs))


def _without_squares(slope: Expr, signs: Collection[Symbol]) -> list[Expr]:
    """The slope with 1 for each sign's square, if it is small. That shortens it for a loss such as max(y - h, 0)^2."""
    is_small = slope.count_ops() <= _MOST_TO_EXPAND and all(power.exp in (2, 3) for power in slope.atoms(sympy.Pow))
    if not (signs and is_small):
        return []
    plain = slope.expand().replace(
        lambda node: node.is_Pow and node.base in signs, lambda node: node.base ** (node.exp % 2)
    )
    return [sympy.factor(plain)]


def _solved(loss: SymbolicLoss, conditions: list[Expr], steps: list[Step]) -> Derivation:
    if not (solutions := _solutions(conditions, loss.parameters)):
        return _no_closed_form(steps, "the condition has no simple solution in the domain")
    proofs = [prove_minimum(loss, conditions, solution, len(solutions) == 1) for solution in solutions]
    proven = [(solution, proof) for solution, proof in zip(solutions, proofs, strict=True) if proof]
    if len(proven) > 1:
        return _no_closed_form(steps, "several solutions of the condition tie, though a positive domain may leave one")
    if not proven:
        hint = "" if all(datum.is_positive for datum in loss.data) else ", unless perhaps for positive data"
        return _no_closed_form(steps, f"no solution of the condition could be shown to be the global minimum{hint}")
    [(solution, proof)] = proven
    form = {
        parameter.name: written(sympy.logcombine(sympy.factor_terms(solution[parameter])))
        for parameter in loss.parameters
    }
    steps += [Step(f"Solve for {name}.", name, value) for name, value in form.items()]
    return Derivation((*steps, proof.step), form, proof.provided)


def _solutions(conditions: list[Expr], parameters: list[Symbol]) -> list[Solution]:
    """Solves the conditions; those of a line only if linear, as more takes minutes and nobody could read it."""
    if len(parameters) > 1 and any(c.diff(w).has(*parameters) for c in conditions for w in parameters):
        return []
    try:
        solutions = sympy.solve(conditions, parameters, dict=True, cubics=False, quartics=False)
    except NotImplementedError:
        return []
    return [solution for solution in solutions if len(solution) == len(parameters)]


def _symbolic_loss(model: str, formula: Expr, domain: str, positive_data: Collection[str]) -> SymbolicLoss:
    under = positive_parts(formula)  # a bare name among them is taken to be positive

    def symbol(name: str, positive: bool) -> Symbol:
        return Symbol(name, positive=True) if positive else Symbol(name, real=True)

    if H in under and model == "origin" and domain == "positive":
        under.append(X)
    x, y = (symbol(f"{datum}_i", datum.name in positive_data or datum in under) for datum in (X, Y))
    positive = domain == "positive" or (H in under and (model == "constant" or (model == "origin" and x.is_positive)))
    parameters = [symbol(name, bool(positive)) for name in PARAMETERS[model]]
    prediction = {"constant": parameters[0], "origin": parameters[0] * x, "line": parameters[0] + parameters[-1] * x}
    term = substitute(formula, {X: x, Y: y, H: prediction[model]})
    if term is None:
        raise ValueError("The loss is undefined whatever the data.")
    return SymbolicLoss(term, parameters, [datum for datum in (x, y) if term.has(datum)] or [y])


def _averaged(term: Expr) -> str:
    return f"1/{N} * sum({written(term)})"


def _no_closed_form(steps: list[Step], reason: str) -> Derivation:
    return Derivation((*steps, Step(f"No closed form was found: {reason}.")))
