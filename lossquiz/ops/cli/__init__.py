"""The `lossquiz` command. Each command imports what it needs when it runs, so the light ones start fast."""

import atexit
import gc

import typer

from lossquiz.ops.cli import backup, check, export, families, lti, service, solve

app = typer.Typer(
    help="Exercises and grading for loss functions and empirical risk minimisation.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _spare_the_collector() -> None:
    gc.set_threshold(20_000)  # starting and each request make thousands of objects, and few that need collecting
    atexit.register(gc.freeze)  # freeing them one by one would take half of a short command's time


for command in service.serve, service.demo, service.worker, service.reset_link, families.families, families.generate:
    app.command()(command)
app.command()(service.capacity)
app.command()(backup.backup)
app.command()(backup.restore)
# A formula may start with a minus sign, which is not an option.
app.command(context_settings={"ignore_unknown_options": True})(check.check)
app.command()(solve.solve)
app.command()(export.export)
app.add_typer(lti.app, name="lti")
