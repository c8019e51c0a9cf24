"""What is wrong with a definition, and in which of its fields."""

from collections.abc import Iterator
from contextlib import contextmanager

Path = tuple[str | int, ...]


class Fault(ValueError):
    """The message is Markdown. `("parts", 1, "key")` is the second part's key."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


class Faults(ValueError):
    """All that one reading of a definition found."""

    def __init__(self, found: list[Fault]) -> None:
        super().__init__(" ".join(f"{place_of(fault.path)}: {fault}" for fault in found))
        self.found = found


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    """Lays any `ValueError` raised inside at this field's door."""
    try:
        yield
    except ValueError as error:
        raise Fault(str(error), *path, *(error.path if isinstance(error, Fault) else ())) from None


def place_of(path: Path) -> str:
    """In words: `Part 2, key`."""
    words: list[str] = []
    for step in path:
        if isinstance(step, int):
            words[-1] = f"{words[-1].removesuffix('s')} {step + 1}"
        else:
            words.append(step.replace("_", " "))
    return ", ".join(words).capitalize() or "The question"
