"""`lossquiz solve`: the exact minimiser of a loss."""

import re
import sys
from contextlib import nullcontext
from fractions import Fraction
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
    encoding: Annotated[str, Option(help="The encoding of a file that is not Unicode, if the guess is wrong.")] = "",
    positive: Annotated[list[str] | None, Option(help="For a closed form: x or y, whose values are positive.")] = None,
    plot: Annotated[Path | None, Option(help="Draw the data and the risk curve in this SVG file.")] = None,
    jsonl: Annotated[bool, Option("--jsonl", help="Answer one JSON request a line from standard input.")] = False,
) -> None:
    """Find the parameters with the least average loss, exactly, and show the working."""
    from exercises.solver import Problem, minimise, read_number
    from lossquiz.ops.cli import solve_report
    from lossquiz.ops.cli.solve_batch import parameters_from, reply_to

    if jsonl:
        answer_lines(reply_to)
        return
    try:
        if file is None:
            solve_report.print_closed_form(model, loss, domain, positive or [])
            return
        needs_x = x or model != "constant" or "x" in re.sub("exp|max", "", loss.lower())
        wanted = ({"x": x} if needs_x else {}) | {"y": y} | ({"weights": weights} if weights else {})
        columns = _read_columns(file, wanted, sheet or "", decimal, encoding)
        settings = {name: read_number(text) for name, text in (("p", p), ("tau", tau), ("delta", delta)) if text}
        given: dict[str, Any] = {**columns, **settings}
        problem = Problem(model, loss, domain=domain, **given)
        also = parameters_from(problem, dict(pair.replace(" ", "").partition("=")[::2] for pair in at)) if at else None
        minimum = minimise(problem)
        solve_report.print_solution(problem, minimum, also)
        if plot:
            from lossquiz.ops.cli.solve_plot import write_plot

            write_plot(problem, minimum, plot)
    except (ValueError, OSError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


def _read_columns(
    file: Path, wanted: dict[str, str | None], sheet: str, decimal: Literal["point", "comma"] | None, encoding: str
) -> dict[str, list[Fraction]]:
    from lossquiz.core.tables import Limits, read_sheets
    from lossquiz.core.tables.readings import UndecidedError, find_readings

    limits = Limits()
    with nullcontext(sys.stdin.buffer) if file == Path("-") else file.open("rb") as opened:
        sheets = read_sheets(opened.read(limits.bytes + 1), limits, encoding, sheet)
    if (guess := sheets[0].guess) and not encoding:
        typer.echo(f"{guess} If that is wrong, give --encoding, such as windows-1252.", err=True)
    try:
        readings = find_readings(sheets, wanted, decimal)
    except UndecidedError as error:
        raise ValueError(f"{error} Choose with {' and '.join(f'--{name}' for name in error.choices)}.") from None
    for note in readings.notes:
        typer.echo(note, err=True)
    return readings.columns
