"""Where a problem set's questions come from: the catalogue, and the course's own."""

from importlib import import_module
from typing import Protocol

from django.conf import settings

from exercises.families import Family, catalogue


class OwnQuestions(Protocol):
    def family(self, id: str) -> Family | None:
        """The family in its latest published form. An id that a problem set uses must always be found."""

    def families(self, course_id: int) -> list[Family]:
        """The families that the course's instructors may add to a problem set."""

    def carried(self, id: str, course_id: int) -> str | None:
        """The id of another course's copy of the family, which is made if need be."""


def family(id: str) -> Family:
    if found := catalogue().get(id) or _own().family(id):
        return found
    raise KeyError(id)


def carried(id: str, course_id: int) -> str:
    return _own().carried(id, course_id) or id


def families(course_id: int) -> dict[str, Family]:
    return catalogue() | {each.id: each for each in _own().families(course_id)}


def _own() -> OwnQuestions:
    return import_module(settings.OWN_QUESTIONS)
