"""A question whose parts stand alone, each with its own numbers and solution."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.writing import Number

Task = tuple[Part, str, Mapping[str, object]]  # with its solution and the numbers that it states


def of_tasks(
    text: str | list[str],
    tasks: Sequence[Task],
    hints: Sequence[str],
    *,
    opening: str = "",
    data: Mapping[str, tuple[str, Sequence[Number]]] = {},
) -> Content:
    """`opening` comes before the tasks' own solutions."""
    return content(
        text=text,
        data=data,
        given={name: value for _, _, given in tasks for name, value in given.items()},
        parts=[part for part, _, _ in tasks],
        hints=hints,
        solution=[opening, *(solution for _, solution, _ in tasks)],
    )


def lettered(tasks: Sequence[Task]) -> list[Task]:
    """Heads each solution with its part's letter, and keeps apart the names of the numbers that the parts state."""
    return [
        (part, f"**({letter})** {solution}", {f"{part['id']}-{name}": value for name, value in given.items()})
        for letter, (part, solution, given) in zip(ascii_lowercase, tasks, strict=False)
    ]
