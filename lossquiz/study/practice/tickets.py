"""A practice question is its address: a signed ticket, from which the question is generated again each time."""

import secrets
from dataclasses import astuple, dataclass, field, fields
from functools import lru_cache
from typing import Any, Self

from django.core import signing
from django.http import Http404
from django.utils.crypto import salted_hmac

from exercises.families import catalogue
from exercises.questions.model import Question


@dataclass(frozen=True)
class Ticket:
    family: str
    level: int
    notation: str
    scope: str  # the query that asks for the next question
    revisits: bool = False  # chosen for a mistake that the learner has made
    nonce: str = field(default_factory=lambda: secrets.token_urlsafe(9))
    has_many_losses: bool = True  # a ticket from 0.1.0 ends before this field

    @classmethod
    def read(cls, signed: str) -> Self:
        try:
            values: list[Any] = [*_signer().unsign_object(signed), False]
        except signing.BadSignature:
            raise Http404 from None
        ticket = cls(*values[: len(fields(cls))])
        if ticket.family not in catalogue():
            raise Http404
        return ticket

    @property
    def signed(self) -> str:
        return _signer().sign_object(astuple(self))

    @property
    def question(self) -> Question:
        return _generated(self)


def _signer() -> signing.Signer:
    return signing.Signer(salt="practice ticket", sep=".")


@lru_cache(256)
def _generated(ticket: Ticket) -> Question:
    # The nonce can be read in the address, so the seed needs the site's secret too.
    seed = int.from_bytes(salted_hmac("practice seed", ticket.nonce, algorithm="sha256").digest())
    options = {"losses": "few"} if ticket.family == "custom-derive" and not ticket.has_many_losses else {}
    return catalogue()[ticket.family].generate(seed, ticket.level, options, ticket.notation)
