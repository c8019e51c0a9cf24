"""`lossquiz solve`: the exact minimiser of a loss."""

import re
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from lossquiz.cli.jsonl import answer_lines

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
    model: Annotated[Literal["constant", "origin", "line"], Option(help="h, w x, or w0 + w1 x.")] = "constant",
    loss: Annotated[
        str, Option(help="squared, absolute, zero-one, max, lp, pinball, huber, or a formula in y, h and x.")
    ] = "squared",
    p: Annotated[str | None, Option("--p", help="The power of lp loss.")] = None,
    tau: Annotated[str | None, Option(help="What a unit of shortfall costs under pinball loss.")] = None,
    delta: Annotated[str | None, Option(help="Where Huber loss turns from square to straight.")] = None,
    domain: Annotated[Literal["real", "positive"], Option(help="Where the parameter is sought.")] = "real",
    at: Annotated[list[str] | None, Option(help="Also give the risk here, as in --at w0=1 --at w1=1/2.")] = None,
    x: Annotated[str | None, Option("--x", help=f"{_COLUMN} inputs.")] = None,
    y: Annotated[str | None, Option("--y", help=f"{_COLUMN} readings.")] = None,
    weights: Annotated[str | None, Option(help=f"{_COLUMN} weights.")] = None,
    sheet: Annotated[str | None, Option(help="The sheet to read, if several hold readings.")] = None,
    decimal: Annotated[Literal["point", "comma"] | None, Option(help="The decimal mark, if it is in doubt.")] = None,
    positive: Annotated[list[str] | None, Option(help="For a closed form: x or y, whose values are positive.")] = None,
    plot: Annotated[Path | None, Option(help="Draw the data and the risk curve in this SVG file.")] = None,
    jsonl: Annotated[bool, Option("--jsonl", help="Answer one JSON request a line from standard input.")] = False,
) -> None:
    """Find the parameters with the least average loss, exactly, and show the working."""
    from exercises.risk import Problem, minimise, read_number
    from lossquiz.cli import solve_report
    from lossquiz.cli.solve_batch import parameters_from, reply_to

    if jsonl:
        answer_lines(reply_to)
        return
    try:
        if file is None:
            solve_report.print_closed_form(model, loss, domain, positive or [])
            return
        from lossquiz.cli.solve_data import read_readings
        from lossquiz.cli.solve_plot import write_plot

        needs_x = x or model != "constant" or "x" in re.sub("exp|max", "", loss.lower())
        wanted = ({"x": x} if needs_x else {}) | {"y": y} | ({"weights": weights} if weights else {})
        content = sys.stdin.buffer.read() if file == Path("-") else file.read_bytes()
        columns, notes = read_readings(content, wanted, sheet, decimal)
        settings = {name: read_number(text) for name, text in (("p", p), ("tau", tau), ("delta", delta)) if text}
        given: dict[str, Any] = {**columns, **settings}
        problem = Problem(model, loss, domain=domain, **given)
        also = parameters_from(problem, dict(pair.replace(" ", "").partition("=")[::2] for pair in at)) if at else None
        for note in notes:
            typer.echo(note, err=True)
        minimum = minimise(problem)
        solve_report.print_solution(problem, minimum, also)
        if plot:
            write_plot(problem, minimum, plot)
    except (ValueError, OSError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
