"""Chooses the next practice question, among the topics that the learner asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from random import Random
from typing import Self
from urllib.parse import urlencode

from django.utils.text import slugify

from exercises.families import LEVELS, Family, catalogue
from lossquiz.core.refusal import Refusal
from lossquiz.study.practice.mastery import Try, mastery, open_mistakes
from lossquiz.study.practice.tickets import Ticket

REVISITING = 1 / 3  # the share of questions that go back to a mistake, while there is one
DRAWS = 12  # in search of a version in which that mistake can be made


@dataclass(frozen=True)
class Topic:
    slug: str
    title: str
    families: list[Family]


@cache
def topics() -> dict[str, Topic]:
    grouped = groupby(catalogue().values(), lambda family: family.topic)
    return {slugify(title): Topic(slugify(title), title, list(families)) for title, families in grouped}


@dataclass(frozen=True)
class Scope:
    """What the learner asked to practise. With nothing set, it is everything."""

    topic: str = ""
    family: str = ""
    level: str = ""

    @classmethod
    def of(cls, query: Mapping[str, str]) -> Self:
        levels = family.level_names if (family := catalogue().get(query.get("family", ""))) else LEVELS
        for name, known in ("topic", topics()), ("family", catalogue()), ("level", list(map(str, levels))):
            if query.get(name) and query[name] not in known:
                raise Refusal(f"There is no {name} “{query[name][:60]}” to practise.", 404)
        return cls(query.get("topic", ""), query.get("family", ""), query.get("level", ""))

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in vars(self).items() if value})

    @property
    def groups(self) -> list[list[Family]]:
        if self.family:
            return [[catalogue()[self.family]]]
        return [topic.families for topic in topics().values() if self.topic in ("", topic.slug)]


def choose(
    scope: Scope, tries: Sequence[Try], notation: str, rng: Random, after: str = "", mistake: str = ""
) -> Ticket:
    """Draws a question by need, not from the family `after` if there is another. `mistake` names one to go back to."""
    groups = [[family for family in group if family.id != after] or group for group in scope.groups]
    ids = {family.id for group in groups for family in group}
    missed = [each for each in open_mistakes(tries) if each.family in ids and mistake in ("", each.mistake)]
    if missed and (mistake or rng.random() < REVISITING):
        return _revisiting(rng.choice(missed), scope, notation)
    (group,) = rng.choices(groups, [mastery(tries, group).need for group in groups])
    (family,) = rng.choices(group, [mastery(tries, [family]).need for family in group])
    topic = (each for each in catalogue().values() if each.topic == family.topic)
    return Ticket(family.id, int(scope.level or mastery(tries, topic).level), notation, scope.query)


def _revisiting(missed: Try, scope: Scope, notation: str) -> Ticket:
    level = int(scope.level or missed.level)
    for _ in range(DRAWS):
        ticket = Ticket(missed.family, level, notation, scope.query, revisits=True)
        mistakes = (each for part in ticket.question["parts"] if part["id"] == missed.part for each in part["mistakes"])
        if any(each["id"] == missed.mistake for each in mistakes):
            return ticket
    return Ticket(missed.family, level, notation, scope.query)
