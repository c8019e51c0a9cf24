"""Questions to start from."""

from functools import cache
from importlib.resources import files

from exercises.authoring.definitions import Definition
from exercises.authoring.text.reading import read_document


@cache
def examples() -> dict[str, Definition]:
    return read_document(files(__package__).joinpath("examples.toml").read_text("utf-8")).questions
