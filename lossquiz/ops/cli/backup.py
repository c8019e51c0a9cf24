"""The commands that copy a whole installation out and in."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from lossquiz.core.refusal import Refusal
from lossquiz.ops.cli.service import fail

PIPE = Path("-")


def backup(file: Annotated[Path, typer.Argument(help="The file to write, or - for standard output.")]) -> None:
    """Copy the whole installation, with its secrets, into one file. The site may go on serving."""
    with _failing_with("No backup was made."):
        from lossquiz.ops.server.backup.saving import save, save_as

        if not (file == PIPE or file.parent.is_dir()):
            raise Refusal(f"There is no folder {file.parent}.")
        rows = save(sys.stdout.buffer) if file == PIPE else save_as(file.resolve())
    typer.echo(f"Backed up {rows:,} rows. They include the site's secrets, so keep the backup safe.", err=file == PIPE)


def restore(file: Annotated[Path, typer.Argument(help="A backup, or - for standard input.")]) -> None:
    """Fill an empty installation from a backup, on SQLite or PostgreSQL."""
    with _failing_with("Nothing was restored."), open(sys.stdin.fileno() if file == PIPE else file, "rb") as source:
        from lossquiz.ops.server.backup import restoring

        header = restoring.restore(source)
    typer.echo(f"Restored the site as it was on {header.made_at:%Y-%m-%d at %H:%M} UTC. Start or restart its servers.")


@contextmanager
def _failing_with(outcome: str) -> Iterator[None]:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error

    from lossquiz.ops.server.startup import set_up

    try:
        set_up()
        yield
    except (Error, ImproperlyConfigured, OSError, Refusal) as error:
        fail(f"{outcome} {error}")
