"""A solution and its working, printed for a person."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from typer import echo

from exercises.exploring.wording import describe_best, describe_fit
from exercises.maths.numbers import short_decimal
from exercises.solver import Fit, LinearProblem, Minimum, Problem, Step, derive, describe_number, working
from exercises.solver.linear.working import linear_working
from exercises.solver.losses import NAMES
from exercises.solver.models import PREDICTIONS

_LONGEST_LIST = 20


def print_solution(problem: Problem, minimum: Minimum, also: Sequence[Fraction] | None) -> None:
    count = f"{len(problem.y):,} reading{'s' * (len(problem.y) != 1)}"
    loss = f"{problem.loss} loss" if problem.named_loss else f"the loss {problem.loss}"
    echo(f"Fitting {PREDICTIONS[problem.model]} to {count}, under {loss}.\n")
    summary, places = describe_best(problem, minimum, _LONGEST_LIST)
    echo("\n  ".join([f"Best: {summary}", *places]))
    if places and len(places) < len(minimum.best):
        echo("  and more, which --jsonl lists in full")
    echo(f"Least risk: {describe_number(minimum.risk)}")
    if also:
        echo(f"Risk at {describe_fit(problem, also)}: {describe_number(problem.risk(*also))}")
    echo("\nWorking")
    _print_steps(working(problem, minimum))
    if len(problem.y) <= _LONGEST_LIST:
        echo(f"\nAt {describe_fit(problem, minimum.best[0])}")
        _print_readings(problem, minimum.best[0])


def print_fit(problem: LinearProblem, found: Fit, also: Sequence[Fraction] | None) -> None:
    count = f"{len(problem.y):,} reading{'s' * (len(problem.y) != 1)}"
    terms = " + ".join(_term(name, len(problem.columns), problem.intercept) for name in problem.parameter_names)
    penalty = f", with the {problem.penalty} penalty" if problem.penalty else ""
    echo(f"Fitting {terms} to {count}, under {problem.loss} loss{penalty}.\n")
    if len(found.best) > 1:
        echo(f"Best: everywhere between these {len(found.best)} corners")
        _print_points(problem, found.best)
    else:
        echo(f"Best: {_point(problem, found.best[0])}")
    for words, ways in (("any multiple", found.lines), ("any positive multiple", found.rays)):
        if ways:
            echo(f"It stays best on adding {words} of")
            _print_points(problem, ways)
    if not found.complete:
        echo("That is one point of a region of minimisers with too many corners to list.")
    echo(f"Least risk{', with the penalty' * bool(penalty)}: {describe_number(found.risk)}")
    if also:
        echo(f"Risk at {_point(problem, also)}: {describe_number(problem.risk(*also))}")
    echo("\nWorking")
    _print_steps(linear_working(problem, found))
    if len(problem.y) <= _LONGEST_LIST:
        w = found.best[0]
        echo(f"\nAt {_point(problem, w)}")
        score, miss = ("score", "margin") if problem.signs else ("prediction", "residual")
        misses = problem.margins(*w) if problem.signs else problem.residuals(*w)
        _print_table({"y": problem.y, score: problem.predictions(*w), miss: misses, "loss": problem.losses(*w)})


def _term(name: str, count: int, intercept: str) -> str:
    if name in ("h", "w0"):
        return name
    return f"{name} x{name[1:] if count > 1 + (intercept != 'none') else ''}"


def _point(problem: LinearProblem, point: Sequence[Fraction]) -> str:
    return ", ".join(f"{name} = {describe_number(w)}" for name, w in zip(problem.parameter_names, point, strict=True))


def _print_points(problem: LinearProblem, points: Sequence[Sequence[Fraction]]) -> None:
    for point in points[:_LONGEST_LIST]:
        echo(f"  {_point(problem, point)}")
    if len(points) > _LONGEST_LIST:
        echo("  and more, which --jsonl lists in full")


def print_closed_form(model: str, loss: str, domain: str, positive: Iterable[str]) -> None:
    if loss in NAMES:
        raise ValueError("Give a file of readings, or for a closed form a formula such as --loss '(y - h)^2 / y'.")
    derivation = derive(model, loss, domain, dict.fromkeys(positive, "positive-data"))
    if not derivation.closed_form:
        _print_steps(derivation.steps[:-1])
        raise ValueError(derivation.steps[-1].words)
    echo(f"Best: {', '.join(f'{name} = {value}' for name, value in derivation.closed_form.items())}")
    if derivation.provided:
        echo(f"Provided that {derivation.provided}")
    echo("\nWorking")
    _print_steps(derivation.steps)


def _print_steps(steps: Iterable[Step]) -> None:
    for number, step in enumerate(steps, 1):
        echo(f"{number:2}. {step.words}")
        if step.formula:
            echo(f"      {step.name} = {step.formula}" if step.name else f"      {step.formula}")


def _print_readings(problem: Problem, parameters: Sequence[Fraction]) -> None:
    columns = {
        "x": problem.x,
        "y": problem.y,
        "weight": problem.weights if problem.is_weighted else None,
        "prediction": problem.predictions(*parameters),
        "residual": problem.residuals(*parameters),
        "loss": problem.losses(*parameters) if all(problem.weights) else None,
    }
    _print_table(columns)


def _print_table(columns: Mapping[str, Sequence[Fraction] | None]) -> None:
    texts = [[name, *map(short_decimal, values)] for name, values in columns.items() if values]
    for row in zip(*([text.rjust(max(map(len, column))) for text in column] for column in texts), strict=True):
        echo("  " + "  ".join(row))
