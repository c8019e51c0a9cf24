"""What is wrong with a definition, and in which of its fields."""

from collections.abc import Iterator
from contextlib import contextmanager

Path = tuple[str | int, ...]


class Fault(ValueError):
    """An error in one field, in Markdown. The field `("parts", 1, "key")` is the second part's key."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


class Faults(ValueError):
    """Every fault that one reading of a definition found."""

    def __init__(self, found: list[Fault]) -> None:
        super().__init__(" ".join(f"{place_of(fault.path)}: {fault}" for fault in found))
        self.found = found


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    """Turns any `ValueError` raised inside into a `Fault` of this field."""
    try:
        yield
    except ValueError as error:
        raise Fault(str(error), *path, *(error.path if isinstance(error, Fault) else ())) from None


def place_of(path: Path) -> str:
    """A field's place in words, such as `Part 2, key`."""
    words: list[str] = []
    for step in path:
        if isinstance(step, int):
            words[-1] = f"{words[-1].removesuffix('s')} {step + 1}"
        else:
            words.append(step.replace("_", " "))
    return ", ".join(words).capitalize() or "The question"
