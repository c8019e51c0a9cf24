"""How a kind is written in a template, whether in the editor, the API or the text format."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from exercises.checker import read
from exercises.figures import Figure
from exercises.kinds.part import Part

NamedMistake = tuple[str, str, str]  # its id, its answer and the feedback


class Draft(Protocol):
    """A part as it is `written`, with the values of one version. Its methods raise `ValueError`."""

    written: Any
    places: int  # that the template asks for
    rests_on_exact_keys: bool  # no earlier key that it may name is rounded

    # The author's text or formula, with this version's values put in:
    def filled(self, text: str) -> str: ...
    def sentence(self, text: str) -> str: ...  # `filled`, for text that has not been checked for its maths
    def option(self, text: str) -> str: ...  # the same, but the name of a figure stays, as `{{name}}`
    def figure(self, option: str) -> Figure | None: ...
    def typed(self, text: str) -> str: ...  # lines of maths, with exact values where they have `{{a}}`
    def number(self, formula: str) -> str: ...
    def entries(self, formulas: str) -> list[str]: ...  # those between commas, and a dataset's as `y_1`, `y_2`…
    def rows(self, formula: str, symbols: Mapping[str, str]) -> Sequence[Sequence[str]]: ...  # of a vector or matrix
    def numbers(self, formulas: str) -> list[str]: ...  # the values of those
    def holds(self, condition: str) -> bool: ...
    def minimisers(self, formula: str) -> str: ...  # empty unless the formula asks for a loss's minimisers
    def formula(self, formula: str, syntax: read.Kind, symbols: Mapping[str, str]) -> str: ...
    def rule(self, formula: str, syntax: read.Kind, symbols: Mapping[str, str]) -> str: ...  # if it names a part

    def datasets(self) -> dict[str, list[str]]: ...
    def plot(self) -> Figure | None: ...  # of the data in the table

    # What the shared fields give. `rules` follow from earlier parts, and `answers` are the key and the mistakes.
    def label(self) -> str: ...
    def symbols(self) -> dict[str, str]: ...
    def rules(self, syntax: read.Kind, symbols: Mapping[str, str]) -> list[str]: ...
    def answers(self, answer_of: Callable[[str], str]) -> tuple[str, list[NamedMistake]]: ...

    def at(self, field: str) -> AbstractContextManager[None]: ...  # lays an error raised inside to that field
    def shuffled(self, options: Sequence[str]) -> Sequence[str]: ...
    def part(self, key: str, mistakes: Iterable[NamedMistake], rules: Sequence[str] = (), **fields: Any) -> Part: ...


class Field(NamedTuple):
    """A field that one kind adds: a tick box if its default is `False`, and text if it is empty."""

    label: str
    default: bool | str
    help: str = ""
    rows: int = 0  # of its box, if it may have several lines


def require_key(written: Any) -> None:
    if not written.key:
        raise ValueError("This is needed.")


def no_key(written: Any) -> None:
    if written.key:
        raise ValueError("This kind of answer takes its key from its other fields, so leave this out.")


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


@dataclass(frozen=True)
class Editor:
    title: str
    make: Callable[[Draft], Part]
    shows: Collection[str]  # which it has of `key`, `mistakes`, `label`, `symbols` and `form`
    adds: Mapping[str, Field] = field(default_factory=dict)
    check_key: Callable[[Any], None] = require_key  # raises `ValueError` before any version is made
    answers_are_text: bool = False  # its key and mistakes are Markdown, and not formulas
    key_is_value: bool = False  # later formulas may name it by the part's id

    @property
    def fields(self) -> set[str]:
        return {*self.shows, *self.adds}
