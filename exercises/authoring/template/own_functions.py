"""The functions that an author defines, as in `f(w)`, with their derivatives and repeated steps."""

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from exercises.authoring.template.algebra import as_text
from exercises.authoring.template.arrays import Named, numbers_in
from exercises.checker.read import Kind, read_tree
from exercises.checker.read.latex import serialise
from exercises.checker.read.syntax import Node
from exercises.checker.read.trees import substituted
from exercises.checker.read.vocabulary import symbols_of
from exercises.checker.wording import code

if TYPE_CHECKING:
    from exercises.authoring.template.scope import Scope

MOST_LETTERS, MOST_REPEATS = 4, 50
PRIMES = "'′"


class Function(NamedTuple):
    letters: tuple[str, ...]
    body: str  # with the version's values put in, so that it names only its letters

    @property
    def symbols(self) -> dict[str, str]:
        return dict.fromkeys(self.letters, "real")

    def derivative(self, scope: "Scope") -> "Function":
        return self._replace(body=as_text(scope.algebra(self.symbols).derivative(self.body)))

    def entry(self, place: int, scope: "Scope") -> "Function":
        rows = scope.algebra(self.symbols).entries(self.body)
        if not 1 <= place <= len(rows) or len(rows[0]) > 1:
            raise ValueError(f"This is not a vector that has an entry {place}.")
        return self._replace(body=rows[place - 1][0])

    def applied(self, arguments: Sequence[str], names: Collection[str]) -> str:
        """The body in the arguments, so that follow-through reaches through it. `names` need no brackets."""
        if len(arguments) != len(self.letters):
            raise ValueError(f"The function takes {code(', '.join(self.letters))}, and is given {len(arguments)}.")
        gaps = {letter: Node("reference", str(place)) for place, letter in enumerate(self.letters)}
        text = serialise(substituted(read_tree(self.body, Kind.EXPRESSION, symbols_of(self.symbols)), gaps))
        whole = [each if each in names else f"({each})" for each in arguments]
        return re.sub(r"<(\d)>", lambda gap: whole[int(gap[1])], text)


def repeated(arguments: list[str], scope: "Scope") -> Named:
    """Applies a function to a start so many times, each time to what it last gave."""
    if len(arguments) != 3 or not (step := scope.functions.get(arguments[0])):
        raise ValueError("`repeat` takes a function of yours, a start and a count, as in `repeat(step, 1, 3)`.")
    reached, times = scope.result(arguments[1]), scope.number(arguments[2])
    if times not in range(MOST_REPEATS + 1):
        raise ValueError(f"A step can be repeated from 0 to {MOST_REPEATS} times.")
    for _ in range(int(times)):
        if len(numbers := numbers_in(reached)) != len(step.letters):
            raise ValueError("The start, and what the function gives, must have a number for each of its letters.")
        reached = scope.only(dict(zip(step.letters, numbers, strict=True))).result(step.body)
    return reached
