"""Connecting an LMS from the command line. A running server sees each change at once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from lossquiz.core.refusal import Refusal
from lossquiz.ops.cli.service import fail, start_django

app = typer.Typer(help="Connect an LMS by LTI 1.3.", no_args_is_help=True)


@app.command()
def add(
    issuer: Annotated[str, typer.Option(help="Exactly as the LMS gives it.")],
    client_id: Annotated[str, typer.Option()],
    deployment_id: Annotated[list[str], typer.Option(help="Repeat it for several.")],
    auth_url: Annotated[str, typer.Option(help="The LMS's authorisation address.")],
    token_url: Annotated[str, typer.Option()],
    keys_url: Annotated[str, typer.Option(help="The LMS's public key set.")],
    audience: Annotated[str, typer.Option(help="For access tokens, if it is not the token address.")] = "",
    name: str = "",
    same_site_as: Annotated[
        int | None, typer.Option(min=1, max=2**62, help="A registration whose people and courses this one shares.")
    ] = None,
) -> None:
    """Register a platform. For an issuer and client id that are known, change it and add the deployments."""
    with _service():
        from lossquiz.lti import addresses, platforms

        details = platforms.Details(*map(str.strip, (issuer, client_id, auth_url, token_url, keys_url, audience)))
        platform = platforms.add(details, map(str.strip, deployment_id), name, same_site_as)
        print(f"Saved as registration {platform.pk}. Give the LMS these addresses:")
        for label, address in addresses.of_tool(platform.pk).items():
            print(f"  {label:7} {address}")
    _warn_of_usual_address()


@app.command()
def invite(
    name: str,
    private_address: Annotated[str, typer.Option(help="For an LMS on plain http or a private network.")] = "",
) -> None:
    """Print an address with which one LMS can register itself."""
    with _service():
        from lossquiz.lti import registration

        print(registration.address_of(registration.invite(name, private_address)))
    _warn_of_usual_address()


@app.command("list")
def list_platforms() -> None:
    """Print each registration, with its deployments."""
    with _service():
        from lossquiz.lti import platforms

        for platform in platforms.registered():
            ids = [each.lms_id + ("" if each.is_approved else " (held)") for each in platform.deployments.all()]
            print(platform.pk, platform.site.name, platform.issuer, platform.client_id, ", ".join(ids), sep="\t")


@app.command()
def rotate(
    at_once: Annotated[bool, typer.Option("--at-once", help="Withdraw the old keys now, as one has leaked.")] = False,
) -> None:
    """Publish a new signing key, which takes over after a day."""
    with _service():
        from lossquiz.lti import keys

        key = keys.rotate(at_once=at_once)
        print(f"Key {key.kid} signs from {key.signs_from:%Y-%m-%d %H:%M} UTC.")


def _warn_of_usual_address() -> None:
    if not os.environ.get("LOSSQUIZ_URL"):
        typer.echo("LOSSQUIZ_URL is not set. If LossQuiz is served elsewhere, use that host and port.", err=True)


@contextmanager
def _service() -> Iterator[None]:
    start_django()
    try:
        yield
    except Refusal as refusal:
        fail(str(refusal))
