"""The commands that show the question families. They need no database."""

from typing import Annotated

import typer

from lossquiz.cli import jsonl


def families(as_json: Annotated[bool, typer.Option("--json")] = False) -> None:
    """List the question families."""
    from exercises.families import catalogue

    listed = [{"id": family.id, "title": family.title, "topic": family.topic} for family in catalogue().values()]
    if as_json:
        jsonl.write(listed)
    else:
        for family in listed:
            print(f"{family['id']:24}{family['title']:32}{family['topic']}")


def generate(
    family: str,
    seed: Annotated[int, typer.Option(min=0, help="The first seed; each further question takes the next.")] = 1,
    count: Annotated[int, typer.Option(min=1)] = 1,
    as_jsonl: Annotated[bool, typer.Option("--jsonl", help="One JSON object a line.")] = False,
) -> None:
    """Print questions with their keys."""
    from exercises.families import catalogue
    from exercises.questions.printing import to_markdown

    if family not in catalogue():
        raise typer.BadParameter(f"There is no family {family!r}. The families are {', '.join(catalogue())}.")
    for question in map(catalogue()[family].generate, range(seed, seed + count)):
        if as_jsonl:
            jsonl.write(question)
        else:
            print(to_markdown(question))
