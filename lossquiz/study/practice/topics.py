from dataclasses import dataclass
from functools import cache
from itertools import groupby

from django.utils.text import slugify

from exercises.families import Family, catalogue


@dataclass(frozen=True)
class Topic:
    slug: str
    title: str
    families: list[Family]


@cache
def topics() -> dict[str, Topic]:
    grouped = groupby(catalogue().values(), lambda family: family.topic)
    return {slugify(title): Topic(slugify(title), title, list(families)) for title, families in grouped}
