"""Reads a context's roster by Names and Roles. Nothing changes until every page has been read."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import urljoin

from django.db import transaction
from django.utils import timezone
from pydantic import Field

from lossquiz.lti import advantage, outbox, people
from lossquiz.lti.claims import Somebody
from lossquiz.lti.models import Context, Platform, RosterJob, Scope
from lossquiz.lti.outbound import Fault
from lossquiz.lti.reading import Id, Message
from lossquiz.refusal import Refusal
from lossquiz.work.jobs import MOST_TRIES

MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
STALE = timedelta(days=1)
MOST_PAGES, MOST_MEMBERS = 2000, 50_000
PAGE_TRIES = 4
AT_A_TIME = 50  # so that no answer waits long for the database


class Member(Somebody):
    sub: Id = Field(alias="user_id")
    roles: list[str] = []
    status: str = "Active"


class Page(Message):
    members: list[Member]


def note_address(context: Context, platform: Platform, url: str) -> None:
    """At each launch. The first in a day also has the roster read."""
    if url and (url, platform.pk) != (context.roster_url, context.roster_platform_id):
        context.roster_url, context.roster_platform = url, platform
        context.save(update_fields=["roster_url", "roster_platform"])
    if context.roster_asked_at < timezone.now() - STALE:
        ask(context)


@transaction.atomic
def ask(context: Context) -> None:
    if context.has_roster:
        Context.objects.filter(pk=context.pk).update(roster_asked_at=timezone.now(), roster_problem="")
        context.roster_jobs.all().delete()
        outbox.announce([context.roster_jobs.create(site_id=context.site_id)], "read_rosters")


def sync(job: RosterJob, pause: Callable[[float], None]) -> None:
    """`pause` waits that long, and renews the courier's lease."""
    context, same = job.context, RosterJob.objects.filter(pk=job.pk)
    again = timezone.now() + timedelta(minutes=4**job.tries)
    same.update(tries=job.tries + 1, leased_until=again)
    try:
        listed = _read(context, pause)
    except Refusal as refusal:
        Context.objects.filter(pk=context.pk).update(roster_problem=f"{refusal} Nobody was changed.")
        if isinstance(refusal, Fault) and refusal.passing and job.tries + 1 < MOST_TRIES:
            same.update(leased_until=max(again, timezone.now() + timedelta(seconds=refusal.wait)))
            return
    else:
        _apply(context, listed, pause)
        Context.objects.filter(pk=context.pk).update(roster_read_at=timezone.now(), roster_problem="")
    same.delete()


def _read(context: Context, pause: Callable[[float], None]) -> dict[str, Member]:
    if context.roster_platform is None:
        raise Refusal("The registration that gave the roster's address has been removed.")
    url, seen, listed = context.roster_url, set[str](), dict[str, Member]()
    while url:
        if url in seen or len(seen) >= MOST_PAGES or len(listed) > MOST_MEMBERS:
            raise Refusal(f"The roster's pages go round in a circle, or hold more than {MOST_MEMBERS:,} people.")
        seen.add(url)
        content, following = _fetch(context.roster_platform, url, pause)
        listed |= {each.sub: each for each in Page.read(content, "The roster").members if each.status == "Active"}
        url = following and urljoin(url, following)
    if not listed:
        raise Refusal("The LMS sent an empty roster.")
    return listed


def _fetch(platform: Platform, url: str, pause: Callable[[float], None], tries: int = PAGE_TRIES) -> tuple[Any, str]:
    pause(0)
    try:
        reply = advantage.call(platform, Scope.ROSTER, url, MEDIA_TYPE)
        return reply.json(), reply.next_page
    except Fault as fault:
        if tries == 1 or not fault.passing or fault.wait > 5:
            raise
        pause(max(fault.wait, 0.2))
        return _fetch(platform, url, pause, tries - 1)


def _apply(context: Context, listed: dict[str, Member], pause: Callable[[float], None]) -> None:
    """A launch since the roster was asked for is the later word."""
    subs = list(dict.fromkeys([*listed, *context.people.filter(is_active=True).values_list("sub", flat=True)]))
    for start in range(0, len(subs), AT_A_TIME):
        pause(0.02)
        with people.seating(context.pk) as seats:
            some = subs[start : start + AT_A_TIME]
            known = {each.sub: each for each in context.people.filter(sub__in=some).select_related("member")}
            for sub in some:
                person = known.get(sub)
                if person and person.launched_at >= context.roster_asked_at:
                    continue
                if sub in listed:
                    seats.admit(listed[sub], person)
                elif person and not person.is_test:  # rosters leave out pretend students and guests
                    seats.drop(person)
