"""Where a problem set's questions come from: the catalogue, and whatever other apps add to it."""

from typing import Protocol

from exercises.families import Family, catalogue


class Source(Protocol):
    def family(self, id: str) -> Family | None:
        """In its latest published form. An id that a problem set uses must always be found."""

    def families(self, course_id: int) -> list[Family]:
        """Those that the course's instructors may add to a problem set."""

    def carried(self, id: str, course_id: int) -> str | None:
        """The id of another course's copy of the family, which is made if need be."""


_sources: list[Source] = []


def add_source(source: Source) -> None:
    _sources.append(source)


def family(id: str) -> Family:
    found = catalogue().get(id) or next(filter(None, (source.family(id) for source in _sources)), None)
    if found is None:
        raise KeyError(id)
    return found


def carried(id: str, course_id: int) -> str:
    return next(filter(None, (source.carried(id, course_id) for source in _sources)), id)


def families(course_id: int) -> dict[str, Family]:
    return catalogue() | {each.id: each for source in _sources for each in source.families(course_id)}
