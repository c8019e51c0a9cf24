"""The commands that need the database."""

import os
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from lossquiz.ops.cli import jsonl

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=1, max=65535)]
Processes = Annotated[int, typer.Option(min=1, help="About one for each core.")]


def serve(host: Host = "127.0.0.1", port: Port = 8000, processes: Processes = 2) -> None:
    """Bring the database up to date, and serve the site."""
    _prepare(host, port)
    _serve(host, port, processes, _announce)


def demo(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    processes: Processes = 2,
    students: Annotated[int, typer.Option(min=0, max=20_000)] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="Print the sign-ins and API tokens as one line.")] = False,
) -> None:
    """Serve the site with a sample course, and print fresh sign-ins for it."""
    _prepare(host, port)
    from lossquiz.ops.demo import prepare_demo
    from lossquiz.ops.server.startup import in_a_child

    sample = in_a_child(prepare_demo, students)

    def announce() -> None:
        _announce()
        print("\nSign in to the sample course. These passwords change at each start.\n")
        for person in sample["instructor"], *sample["students"][:3]:
            print(f"  {person['username']:20} {person['password']}")
        print(flush=True)

    _serve(host, port, processes, (lambda: jsonl.write(sample)) if as_json else announce)


def worker(processes: Processes = 2) -> None:
    """Generate and grade, for a site that has REDIS_URL set."""
    if not os.environ.get("REDIS_URL"):
        fail("REDIS_URL is not set. Without Redis, `lossquiz serve` does the work itself.")
    start_django()
    from lossquiz.ops.server.worker import run

    print("The worker is running.", flush=True)
    run(processes)


def capacity(
    processes: Processes = 2,
    students: Annotated[int, typer.Option(min=1, max=5000, help="How many take part in the trial.")] = 200,
) -> None:
    """Measure how large an exam this machine carries on the embedded database. It uses every core for a minute."""
    from lossquiz.ops.capacity import ROUND_SECONDS, largest_exam

    data = Path(os.environ.get("LOSSQUIZ_DATA") or "lossquiz-data").expanduser()
    try:
        rate, size = largest_exam(students, processes, near=data if data.is_dir() else Path())
    except OSError as error:
        fail(f"Cannot measure: {error}.")
    print(f"This machine takes {rate:.0f} submissions a second, each after four drafts with their previews.")
    print(f"It should carry an exam of about {round(size, -1):,} students who submit every {ROUND_SECONDS} seconds.")


def reset_link(
    username: str,
    second_factor: Annotated[bool, typer.Option("--remove-second-factor", help="For a lost phone.")] = False,
    allow_passwords: Annotated[bool, typer.Option("--allow-passwords", help="Turn them on again for all.")] = False,
) -> None:
    """Print a link that sets a new password, for an administrator who is locked out."""
    start_django()
    from lossquiz.accounts import passwords, rules
    from lossquiz.accounts.models import SignInRules, User
    from lossquiz.accounts.second_factor import remove

    try:
        user = User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        fail(f"Nobody has the username {username!r}.")
    if allow_passwords:
        SignInRules.objects.update(allows_passwords=True)
    if not rules.stored().allows_passwords:
        fail("This site has no passwords. Add --allow-passwords to turn them on again, for everybody.")
    if second_factor:
        remove(user)
    print(passwords.reset_link(user))


def _prepare(host: str, port: int) -> None:
    if not os.environ.get("LOSSQUIZ_URL"):
        everywhere = host in ("0.0.0.0", "::")
        os.environ["LOSSQUIZ_URL"] = f"http://{_address(socket.gethostname() if everywhere else host, port)}"
        if everywhere:
            os.environ.setdefault("LOSSQUIZ_HOSTS", "*")
    start_django()
    # Before the demo changes any password, in case this very site is what holds the port.
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        fail(f"Cannot listen on {_address(host, port)}: {error.strerror}. Choose another --port or --host.")


def start_django() -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    from lossquiz.ops.server.startup import prepare

    try:
        prepare()
    except (ImproperlyConfigured, OperationalError, OSError, ValueError) as error:
        fail(f"Cannot start: {error}")


def _serve(host: str, port: int, processes: int, when_ready: Callable[[], None]) -> None:
    from lossquiz.ops.server.web import WebServer

    WebServer(_address(host, port), processes, when_ready).run()


def _announce() -> None:
    from django.conf import settings

    from lossquiz.accounts.first_run import setup_link

    print(f"LossQuiz is at {settings.PUBLIC_URL}, and keeps its files in {settings.DATA_FOLDER}", flush=True)
    if link := setup_link():
        print(f"Create the administrator with this link, which works once: {link}", flush=True)


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
