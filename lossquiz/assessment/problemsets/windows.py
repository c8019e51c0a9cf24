"""When one person may work on a problem set: at the class's times, their sitting's or their own."""

from datetime import datetime
from typing import Any, NamedTuple, Self


class Window(NamedTuple):
    opens_at: datetime | None = None
    due_at: datetime | None = None
    is_given: bool = True  # or the set is only for sittings that they are not in

    @property
    def is_empty(self) -> bool:
        return bool(self.opens_at and self.due_at and self.due_at <= self.opens_at)

    def with_own(self, opens_at: datetime | None, due_at: datetime | None, is_early: bool) -> "Window":
        """The window with a student's own dates. A mere extension gives way if the class's date moves past it."""
        if not (opens_at or due_at):
            return self
        if due_at and self.due_at and not (opens_at or is_early):
            due_at = max(due_at, self.due_at)
        return Window(opens_at or self.opens_at, due_at or self.due_at)


class Sitting(NamedTuple):
    """Dates for some sections, and for students who are named. What it leaves empty is as for the class."""

    name: str
    sections: tuple[str, ...] = ()
    opens_at: datetime | None = None
    due_at: datetime | None = None
    access_code: str = ""

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        opens_at, due_at = (stored[name] and datetime.fromisoformat(stored[name]) for name in ("opens_at", "due_at"))
        return cls(stored["name"], tuple(stored["sections"]), opens_at, due_at, stored["access_code"])

    def stored(self) -> dict[str, Any]:
        dates = {name: value.isoformat() for name, value in self._asdict().items() if isinstance(value, datetime)}
        return self._asdict() | dates | {"sections": list(self.sections)}
