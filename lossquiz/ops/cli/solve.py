"""`lossquiz solve`: the exact minimiser of a loss."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from lossquiz.ops.cli.jsonl import answer_lines

_COLUMN = "The heading or number of the column of"


def solve(
    file: Annotated[
        Path | None,
        Argument(
            help="A CSV or XLSX file of readings, or - for standard input. Leave it out for a closed form.",
            exists=True,
            dir_okay=False,
            allow_dash=True,
        ),
    ] = None,
    model: Annotated[
        Literal["constant", "origin", "line", "linear"], Option(help="h, w x, w0 + w1 x, or w0 + w1 x1 + w2 x2 + ….")
    ] = "constant",
    loss: Annotated[
        str,
        Option(
            help="squared, absolute, zero-one, max, lp, pinball, huber, logistic, hinge, or a formula in y, h and x."
        ),
    ] = "squared",
    p: Annotated[str | None, Option("--p", help="The power of lp loss.")] = None,
    tau: Annotated[str | None, Option(help="What a unit of shortfall costs under pinball loss.")] = None,
    delta: Annotated[str | None, Option(help="Where Huber loss turns from square to straight.")] = None,
    penalty: Annotated[Literal["ridge", "lasso"] | None, Option(help="Add the weights' squares, or sizes.")] = None,
    strength: Annotated[str | None, Option("--lambda", help="What the penalty is multiplied by.")] = None,
    intercept: Annotated[
        Literal["free", "penalised", "none"] | None,
        Option(help="Whether w0 is penalised, or left out. Free by default."),
    ] = None,
    domain: Annotated[Literal["real", "positive"], Option(help="Where the parameter is sought.")] = "real",
    at: Annotated[list[str] | None, Option(help="Also give the risk here, as in --at w0=1 --at w1=1/2.")] = None,
    x: Annotated[list[str] | None, Option("--x", help=f"{_COLUMN} inputs. Repeat it for a linear model.")] = None,
    y: Annotated[str | None, Option("--y", help=f"{_COLUMN} readings.")] = None,
    weights: Annotated[str | None, Option(help=f"{_COLUMN} weights.")] = None,
    sheet: Annotated[str | None, Option(help="The sheet to read, if several hold readings.")] = None,
    decimal: Annotated[Literal["point", "comma"] | None, Option(help="The decimal mark, if it is in doubt.")] = None,
    encoding: Annotated[str, Option(help="The encoding of a file that is not Unicode, if the guess is wrong.")] = "",
    positive: Annotated[list[str] | None, Option(help="For a closed form: x or y, whose values are positive.")] = None,
    plot: Annotated[Path | None, Option(help="Draw the data and the risk curve in this SVG file.")] = None,
    jsonl: Annotated[bool, Option("--jsonl", help="Answer one JSON request a line from standard input.")] = False,
) -> None:
    """Find the parameters with the least average loss, exactly, and show the working."""
    from exercises.solver import Problem, fit, minimise, read_number
    from lossquiz.ops.cli import solve_linear, solve_report
    from lossquiz.ops.cli.solve_batch import parameters_from, reply_to
    from lossquiz.ops.cli.solve_columns import read_columns

    if jsonl:
        answer_lines(reply_to)
        return
    try:
        numbers = {"p": p, "tau": tau, "delta": delta, "lambda": strength}
        given: dict[str, Any] = {name: read_number(text) for name, text in numbers.items() if text}
        given |= {name: text for name, text in (("penalty", penalty), ("intercept", intercept)) if text}
        is_linear = solve_linear.is_linear(model, loss, given)
        if is_linear and plot:
            raise ValueError("--plot cannot draw a linear model, a penalty, or logistic or hinge loss.")
        if file is None:
            if is_linear:
                raise ValueError("Give a file of readings.")
            solve_report.print_closed_form(model, loss, domain, positive or [])
            return
        if x and len(x) > 1 and model != "linear":
            raise ValueError("Several columns of x need --model linear.")
        needs_x = x or model != "constant" or "x" in re.sub("exp|max", "", loss.lower())
        features = solve_linear.name_features(x or []) if model == "linear" else {"x": x[0] if x else None}
        wanted = (features if needs_x else {}) | {"y": y} | ({"weights": weights} if weights else {})
        columns = read_columns(file, wanted, sheet or "", decimal, encoding, model == "linear" and not x)
        place = dict(pair.replace(" ", "").partition("=")[::2] for pair in at or [])
        if is_linear:
            rows = list(zip(*(column for name, column in columns.items() if name.startswith("x")), strict=True))
            linear = solve_linear.linear_problem(model, loss, domain, given | columns | {"x": rows})
            also = parameters_from(linear, place) if at else None
            solve_report.print_fit(linear, fit(linear), also)
            return
        given |= columns
        problem = Problem(model, loss, domain=domain, **given)
        also = parameters_from(problem, place) if at else None
        minimum = minimise(problem)
        solve_report.print_solution(problem, minimum, also)
        if plot:
            from lossquiz.ops.cli.solve_plot import write_plot

            write_plot(problem, minimum, plot)
    except (ValueError, OSError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
