"""Sections whose names differ only in case or spacing are one."""

import re
from functools import lru_cache

from django.db.models import Count, QuerySet

from lossquiz.courses.models import Membership


class Sections:
    def __init__(self, members: QuerySet[Membership]) -> None:
        """Starts from the spellings that most of these members have."""
        self._names: dict[str, str] = {}
        for name, _ in members.values_list("section").annotate(size=Count("pk")).order_by("-size", "section"):
            self.named(name)

    def named(self, name: str) -> str:
        """The section's spelling that is in use, or else this one from now on."""
        name = " ".join(name.split())
        return self._names.setdefault(_plain(name), name)


def are_one_section(name: str, other: str) -> bool:
    return _plain(name) == _plain(other)


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(name.casefold().split()))  # 1 2 is not 12
