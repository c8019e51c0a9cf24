"""`lossquiz check`: is a response the key?"""

from typing import Annotated, Any

import typer

from exercises.verdicts import Verdict
from lossquiz.ops.cli.jsonl import answer_lines

_LOOKS = {
    Verdict.CORRECT: ("green", 0),
    Verdict.INCORRECT: ("red", 1),
    Verdict.INVALID: ("yellow", 3),
}  # colour, exit status


def check(
    key: Annotated[str | None, typer.Argument(help="The right answer.", show_default=False)] = None,
    response: Annotated[str | None, typer.Argument(help="The answer to check.", show_default=False)] = None,
    symbol: Annotated[
        list[str] | None,
        typer.Option(
            help="Names, real unless a domain follows: `h`, `w0,w1`, `x,y=data`. Repeat it for more. "
            "The domains are real, positive, unit, integer, binary, sign, data, positive-data, binary-data, sign-data, "
            r"vector\[d], matrix\[n,d] and symmetric\[d].",
            show_default=False,
        ),
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(help="number, expression, equation, set or matrix.", show_default="expression with --symbol"),
    ] = None,
    places: Annotated[str | None, typer.Option(help="Decimal places required of a number, or `exact`.")] = None,
    form: Annotated[str | None, typer.Option(help="expanded, completed-square, no-sum or plain-number.")] = None,
    match: Annotated[str, typer.Option(help="With `any`, one member of a set is enough.")] = "all",
    off_data: Annotated[bool, typer.Option("--off-data", help="Ignore where a parameter equals a reading.")] = False,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Read one JSON case a line from standard input.")] = False,
) -> None:
    """Check a response against a key. Exits with 0 if it is correct, 1 if incorrect and 3 if invalid.

    Example: lossquiz check "-2/n sum(y_i - h)" "2(h - ybar)" --symbol h --symbol y=data
    """
    from exercises import checker

    if jsonl:
        answer_lines(_reply)
        return
    if key is None or response is None:
        raise typer.BadParameter("Give a key and a response, or use --jsonl.")
    fields = {
        "kind": kind or ("expression" if symbol else "number"),
        "key": key,
        "symbols": _symbols(symbol or []),
        "places": int(places) if places and places.isdecimal() else places,
        "form": form,
        "match": match,
        "off_data": off_data,
    }
    try:
        spec = checker.Spec.of(fields)
    except ValueError as error:
        raise typer.BadParameter(f"{error}{'' if symbol else ' Names are declared with --symbol.'}") from None
    result = checker.check(spec, response)
    colour, status = _LOOKS[result.verdict]
    typer.secho(result.verdict, fg=colour, bold=True)
    for line in (result.read_as and f"Read as: {result.read_as}", result.message, result.revealed):
        if line:
            typer.echo(line)
    raise typer.Exit(status)


def _symbols(declarations: list[str]) -> dict[str, str]:
    split = (declaration.partition("=") for declaration in declarations)
    return {name.strip(): domain.strip() or "real" for names, _, domain in split for name in names.split(",")}


def _working_reply(request: dict[str, Any], response: str) -> dict[str, Any]:
    from exercises.checker.working import Task, check_working

    report = check_working(Task.of(request), response)
    slip = report.line and report.rows[report.line - 1].slip
    details = {
        name: value for name, value in {"fault": report.fault, "line": report.line, "slip": slip}.items() if value
    }
    marks = [row.mark for row in report.rows]
    return {"verdict": report.verdict, **details, "message": report.message, "proved": report.proved, "marks": marks}


def _reply(request: dict[str, Any]) -> dict[str, Any]:
    from exercises import checker

    response = request.get("response")
    if not isinstance(response, str):
        raise ValueError("`response` must be text.")
    if request.get("kind") == "working":
        return _working_reply(request, response)
    result = checker.check(checker.Spec.of(request), response)
    reply: dict[str, Any] = {"verdict": result.verdict, "read_as": result.read_as, "message": result.message}
    if request.get("kind") == "expression":
        return reply | {"proved": result.proved}
    return reply if result.wrong is None else reply | {"wrong": result.wrong}
