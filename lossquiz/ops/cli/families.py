"""The commands that show the question families. They need no database."""

from typing import Annotated

import typer

from lossquiz.ops.cli import jsonl
from lossquiz.ops.cli.choosing import family_named, notation_named, options_in


def families(
    as_json: Annotated[bool, typer.Option("--json")] = False,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="In full, as the manual's catalogue.")] = False,
) -> None:
    """List the question families."""
    from exercises.families import catalogue
    from exercises.families.manual import catalogue_page

    listed = [{"id": family.id, "title": family.title, "topic": family.topic} for family in catalogue().values()]
    if as_json:
        jsonl.write(listed)
    elif as_markdown:
        print(catalogue_page())
    else:
        for family in listed:
            print(f"{family['id']:26}{family['title']:40}{family['topic']}")


def generate(
    family: str,
    seed: Annotated[int, typer.Option(min=0, help="The first seed; each further question takes the next.")] = 1,
    count: Annotated[int, typer.Option(min=1)] = 1,
    level: Annotated[int, typer.Option(min=1, max=4)] = 2,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="One of the family's options.")] = None,
    notation: Annotated[str, typer.Option(help="The letters to use: R,n,h or J,m,c.")] = "R,n,h",
    word: Annotated[list[str] | None, typer.Option(help="A word to use, such as 'data point'.")] = None,
    as_jsonl: Annotated[bool, typer.Option("--jsonl", help="One JSON object a line.")] = False,
) -> None:
    """Print questions with their keys."""
    from exercises.questions.printing import to_markdown

    chosen, options, notation = family_named(family), options_in(option), notation_named(notation, word)
    try:
        chosen.check(level, options)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    for each_seed in range(seed, seed + count):
        question = chosen.generate(each_seed, level, options, notation)
        if as_jsonl:
            jsonl.write(question)
        else:
            print(to_markdown(question))
