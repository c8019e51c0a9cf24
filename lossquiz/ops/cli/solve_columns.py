"""The columns of the file that `lossquiz solve` was given."""

import sys
from contextlib import nullcontext
from fractions import Fraction
from pathlib import Path

import typer

from lossquiz.core.tables import Limits, read_sheets
from lossquiz.core.tables.numbers import DecimalMark, looks_like_number
from lossquiz.core.tables.readings import Table, UndecidedError, Wanted, find_readings, find_table
from lossquiz.core.tables.sheets import heading
from lossquiz.ops.cli.solve_linear import name_features


def read_columns(
    file: Path, wanted: Wanted, sheet: str, decimal: DecimalMark | None, encoding: str, with_the_rest: bool
) -> dict[str, list[Fraction]]:
    """The wanted columns. `with_the_rest` adds every other column of numbers, as x1, x2 and so on."""
    limits = Limits()
    with nullcontext(sys.stdin.buffer) if file == Path("-") else file.open("rb") as opened:
        sheets = read_sheets(opened.read(limits.bytes + 1), limits, encoding, sheet)
    if (guess := sheets[0].guess) and not encoding:
        typer.echo(f"{guess} If that is wrong, give --encoding, such as windows-1252.", err=True)
    try:
        readings = find_readings(
            sheets, _with_features(find_table(sheets), wanted) if with_the_rest else wanted, decimal
        )
    except UndecidedError as error:
        options = dict.fromkeys(f"--{name.rstrip('0123456789')}" for name in error.choices)
        raise ValueError(f"{error} Choose with {' and '.join(options)}.") from None
    for note in readings.notes:
        typer.echo(note, err=True)
    return readings.columns


def _with_features(table: Table, wanted: Wanted) -> Wanted:
    """Unless it is named or headed y, the last column of numbers is y."""
    rows = table.body.rows
    width = max(len(row.cells) for row in rows)
    numeric = [str(c + 1) for c in range(width) if any(looks_like_number(row.cell(c)) for row in rows)]
    headings = {str(c + 1): heading(table.header.cell(c)) for c in range(width)} if table.header else {}
    taken = {(asked or name) for name, asked in wanted.items()}
    rest = [c for c in numeric if c not in taken and headings.get(c, "") not in map(heading, taken)]
    y = wanted["y"] or ("y" if "y" in headings.values() or not rest else rest.pop())
    if not rest:
        raise ValueError("The linear model needs a column of numbers for each feature, and one for y.")
    return name_features(rest) | dict(wanted) | {"y": y}
