"""Decides whom each line of a roster stands for.

Anybody could have taken a student's username or email address in advance. A roster therefore only finds people whom the
instructor teaches already, and those whose address the campus's provider has verified. Everybody else gets a new
account, and can exchange it for their own when they accept the invitation.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count

from lossquiz.accounts import rules
from lossquiz.accounts.models import SAMPLE_PREFIX, Identity, User
from lossquiz.accounts.searching import folded
from lossquiz.courses.models import Membership
from lossquiz.rosters.reading.columns import IDENTIFYING, Meaning
from lossquiz.rosters.reading.people import Listed

LONGEST_STEM = 140  # leaves room for a number


class Directory:
    def __init__(self, members: Iterable[Membership], *, by_account_email: bool) -> None:
        """Indexes members by identifier. An account's address can be changed, so it counts only within the course."""
        self._listed: dict[tuple[str, str], Membership] = {}
        self._unpadded: dict[str, Membership] = {}  # a spreadsheet may have dropped a number's leading zeros
        self._accounts: dict[str, Membership] = {}
        for member in members:
            for meaning in Meaning.LOGIN, Meaning.EMAIL, Meaning.NUMBER, Meaning.CANVAS_ID:
                if value := getattr(member, meaning):
                    self._listed.setdefault((meaning, value.casefold()), member)
            if number := member.student_number.lstrip("0"):
                self._unpadded.setdefault(number.casefold(), member)
            if by_account_email and not member.listed_email:
                self._accounts.setdefault(member.user.email.casefold(), member)
            self._accounts[member.user.username.casefold()] = member

    def find(self, person: Listed) -> Membership | None:
        return next(filter(None, self._candidates(person)), None)

    def _candidates(self, person: Listed) -> Iterator[Membership | None]:
        names = [person.values[meaning] for meaning in (Meaning.LOGIN, Meaning.EMAIL) if meaning in person.values]
        for name in names:  # one system's login is often another's address
            yield from (self._listed.get((meaning, name.casefold())) for meaning in (Meaning.LOGIN, Meaning.EMAIL))
        canvas_id, number = (person.values.get(each, "").casefold() for each in (Meaning.CANVAS_ID, Meaning.NUMBER))
        by_number = self._listed.get((Meaning.NUMBER, number)) or self._unpadded.get(number.lstrip("0"))
        for member in self._listed.get((Meaning.CANVAS_ID, canvas_id)), by_number:
            if member and _agree(person, member):
                yield member
        yield from (self._accounts.get(name.casefold()) for name in names)


def _agree(person: Listed, member: Membership) -> bool:
    """Whether a line's other details fit the member whose number it has, since numbers may only count the rows."""
    pairs = [(person.values.get(meaning, ""), getattr(member, meaning)) for meaning in (Meaning.LOGIN, Meaning.EMAIL)]
    listed, known = folded(person.name), folded(member.user.name)
    if any(new and old and new.casefold() != old.casefold() for new, old in pairs):
        return listed == known
    is_unnamed = member.user.name in (getattr(member, meaning) for meaning in IDENTIFYING)
    words = f"{known} {folded(member.first_name)} {folded(member.last_name)}".split()
    is_renamed = listed and not is_unnamed and set(listed.split()).isdisjoint(words)
    return not (is_renamed and any(new and not old for new, old in pairs))


def verified_accounts(addresses: Iterable[str]) -> dict[str, User]:
    """The accounts that these addresses are known to belong to, by address in lower case."""
    wanted = {address.lower() for address in addresses if address}
    known = Identity.objects.filter(issuer=rules.stored().issuer, user__is_active=True)
    ids = {email: id for email, id in known.values_list("verified_email", "user") if email in wanted}
    accounts = User.objects.in_bulk(ids.values())
    return {email: accounts[id] for email, id in ids.items()}


class Usernames:
    """Hands out free usernames, each as like the roster's identifier as it can be."""

    def __init__(self) -> None:
        self._taken = {name.lower() for name in User.objects.values_list("username", flat=True)}
        self._tries: dict[str, Iterator[str]] = {}

    def take(self, identifier: str) -> str:
        stem = re.sub(r"[^\w@.+-]", "", identifier if identifier.isascii() else folded(identifier), flags=re.ASCII)
        if not stem[:1].isalnum() or stem.lower().startswith(SAMPLE_PREFIX):
            stem = f"student-{stem}".rstrip("-")
        stem = stem[:LONGEST_STEM]
        tries = self._tries.setdefault(stem, chain([stem], (f"{stem}-{number}" for number in count(2))))
        username = next(name for name in tries if name.lower() not in self._taken)
        self._taken.add(username.lower())
        return username
