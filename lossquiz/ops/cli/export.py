"""The command that writes questions out for paper, Canvas or Moodle. It needs no database."""

import itertools
import secrets
from collections.abc import Iterable
from decimal import Decimal
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lossquiz.ops.cli.choosing import family_named, notation_named, options_in

if TYPE_CHECKING:
    from exercises.exports.quiz import Quiz

GUESSABLE = 10**12
OPEN_SEED = "Anybody with this command can make the same keys. For an exam, leave --seed out to get a secret one."


class Target(StrEnum):
    QTI = "qti"
    MOODLE = "moodle"
    HTML = "html"


def export(
    families: Annotated[list[str], typer.Argument(metavar="FAMILY...")],
    format: Annotated[Target, typer.Option(help="qti for Canvas, moodle for Moodle, html for paper.")],
    output: Annotated[Path, typer.Option(dir_okay=False, help="For html, the keys go beside it as NAME-keys.html.")],
    count: Annotated[int, typer.Option(min=1, help="How many versions of each.")] = 1,
    seed: Annotated[int | None, typer.Option(min=0, help="Random unless given. It decides the whole file.")] = None,
    level: Annotated[int, typer.Option(min=1, max=4)] = 2,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="For each family that has it.")] = None,
    notation: Annotated[str, typer.Option(help="The letters to use: R,n,h or J,m,c.")] = "R,n,h",
    word: Annotated[list[str] | None, typer.Option(help="A word to use, such as 'data point'.")] = None,
    points: Annotated[int, typer.Option(min=0, max=9999, help="For each question.")] = 10,
    title: str = "Loss functions",
    solutions: Annotated[bool, typer.Option("--solutions", help="For html: add worked solutions to the keys.")] = False,
    double_sided: Annotated[bool, typer.Option("--double-sided", help="For html: even pages a paper.")] = False,
) -> None:
    """Write versions of some families for paper, Canvas or Moodle."""
    from exercises.exports.formats import FORMATS, MOST_QUESTIONS, check_size
    from exercises.exports.notes import notes_on_quiz
    from exercises.exports.paper import MOST_PRINTED
    from exercises.exports.quiz import Entry, Quiz, different_versions
    from exercises.questions.weights import chosen_for

    chosen, options, notation = list(map(family_named, families)), options_in(option), notation_named(notation, word)
    if unused := [name for name in options if not any(name in family.options for family in chosen)]:
        raise typer.BadParameter(f"None of these families has the option {unused[0]!r}.")
    is_random, seed = seed is None, 10**19 + secrets.randbelow(9 * 10**19) if seed is None else seed
    seeds, entries = {id: itertools.count(seed) for id in families}, []  # a family named twice goes on counting
    try:
        check_size(len(chosen), count, MOST_PRINTED if format is Target.HTML else MOST_QUESTIONS)
        for number, family in enumerate(chosen, start=1):
            its_options = {name: value for name, value in options.items() if name in family.options}
            make = partial(family.generate, level=level, options=its_options, notation=notation)
            versions = different_versions(make, seeds[family.id], count)
            entries.append(Entry(number, family.title, Decimal(points), versions, chosen_for(family.id)))
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    quiz = Quiz(title, entries)
    if format is Target.HTML:
        notes = list(notes_on_quiz(quiz))
        _write_papers(quiz, output, solutions, double_sided)
    else:
        notes = FORMATS[format].notes(quiz)
        _write(output, [FORMATS[format].write(quiz, notes)])
        typer.echo(f"Wrote {output}. {FORMATS[format].how_to_import}")
    if is_random:
        typer.echo(f"The seed is {seed}. Keep it secret: --seed {seed} makes the same questions and keys again.")
    for note in [*notes, OPEN_SEED] if seed < GUESSABLE else notes:
        typer.echo(f"Note: {note}", err=True)


def _write_papers(quiz: "Quiz", output: Path, solutions: bool, double_sided: bool) -> None:
    from exercises.exports.paper import Paper, code_for, on_paper
    from exercises.exports.sheets import keys_html, papers_html

    papers = [Paper(code_for(questions), questions) for questions in zip(*map(on_paper, quiz.entries), strict=True)]
    keys = output.with_name(f"{output.stem}-keys.html")
    for path, pages in [
        (output, papers_html(quiz.title, papers, double_sided=double_sided)),
        (keys, keys_html(quiz.title, papers, solutions=solutions)),
    ]:
        _write(path, (page.encode(errors="replace") for page in pages))
    typer.echo(f"Wrote the papers to {output}, and their keys to {keys}. Print them from a browser.")


def _write(path: Path, content: Iterable[bytes]) -> None:
    try:
        with path.open("wb") as file:
            file.writelines(content)
    except OSError as error:
        raise typer.BadParameter(f"{path} cannot be written: {error.strerror}.") from None
