"""The best intercept and slope of a line, as workings that skip no algebra."""

from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import TextMistake
from exercises.families.shared.proofs import working
from exercises.families.shared.writing import terms
from exercises.questions.model import Part


def derivation(a: str, b: str, *, halved: bool, target: int | None) -> list[Part]:
    """For the intercept `a` and the slope `b`. `target` is what a penalty pulls the slope towards, if there is one."""
    excess = f"({terms((1, b), (-target, ''))})" if target else b
    share, factor = ("1/(2n)", "1/n") if halved else ("1/n", "2/n")
    miss, centred = f"(y_i - {a} - {b} x_i)", f"ybar - {b} xbar"
    data = {"x": "data", "y": "data"} | ({} if target is None else {"lambda": "positive"})
    symbols = {a: "real", b: "real", **data}

    def penalty(term: str) -> str:
        return "" if target is None else f" {term}"

    def slips(*known: TextMistake) -> list[tuple[str, list[str], str]]:
        return [(id, [line], feedback) for id, line, feedback in known]

    let = {f"R({a}, {b})": f"{share} sum({miss}^2){penalty(f'+ lambda {excess}^2')}"}
    lines = [
        f"{share} sum(∂/∂{a} ({miss}^2)) = 0  # differentiate term by term",
        f"{share} sum(-2 {miss}) = 0  # the chain rule",
        f"sum{miss} = 0  # divide by the constant factor",
        f"sum(y_i) - n {a} - {b} sum(x_i) = 0  # the intercept is added once for each reading",
        f"{a} = {centred}  # divide by the number of readings",
    ]
    known = slips(
        common("constant-summed-once", f"sum(y_i) - {a} - {b} sum(x_i) = 0", f"${a}$"),
        common("intercept-sign", f"{a} = ybar + {b} xbar"),
    )
    start = f"∂/∂{a} R({a}, {b}) = 0"
    intercept = working("find-intercept", "", start, lines, symbols, unknowns=[a], let=let, mistakes=known)

    of_penalty = penalty(f"+ 2 lambda {excess}")
    slope_of_risk = f"-{factor} sum(x_i {miss}){of_penalty}"
    lines = [
        f"= {share} sum(∂/∂{b} ({miss}^2)){penalty(f'+ ∂/∂{b} (lambda {excess}^2)')}  # term by term",
        f"= {share} sum(2 {miss} (-x_i)){of_penalty}  # the chain rule",
        f"= {slope_of_risk}",
    ]
    known = slips(
        common("inner-factor-lost", f"= -{factor} sum{miss}{of_penalty}"),
        common("derivative-sign", f"= {slope_of_risk[1:]}", f"${b}$"),
    )
    start = f"∂/∂{b} R({a}, {b})"
    partial = working("show-partial", "", start, lines, symbols, goal=slope_of_risk, let=let, mistakes=known)

    weight = f"{'2' * halved}n lambda"
    shrink, bottom = penalty(f"- {weight} {excess}"), f"sum(x_i^2) - n xbar^2{penalty(f'+ {weight}')}"
    top = terms((1, "sum(x_i y_i)"), (-1, "n xbar ybar"), ((target or 0) * (1 + halved), "n lambda"))
    lines = [
        f"sum(x_i {miss}){shrink} = 0  # divide by the constant factor",
        f"sum(x_i y_i) - {a} sum(x_i) - {b} sum(x_i^2){shrink} = 0  # split the sum",
        f"sum(x_i y_i) - ({centred}) n xbar - {b} sum(x_i^2){shrink} = 0  # put in the intercept, and a mean for a sum",
        f"sum(x_i y_i) - n xbar ybar + n {b} xbar^2 - {b} sum(x_i^2){shrink} = 0  # multiply out",
        f"{top} = {b} ({bottom})  # move the terms with the slope across, and take it out",
        f"{b} = ({top})/({bottom})  # the bracket is positive, so divide by it",
    ]
    known = slips(
        common("intercept-sign", f"sum(x_i (y_i - ybar - {b} xbar - {b} x_i)){shrink} = 0"),
        common("slope-without-intercept", f"sum(x_i (y_i - {b} x_i)){shrink} = 0"),
    )
    start, symbols = f"{slope_of_risk} = 0", {b: "real", **data}
    slope = working("find-slope", "", start, lines, symbols, unknowns=[b], let={a: centred}, mistakes=known)
    return [intercept, partial, slope]
