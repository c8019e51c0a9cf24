"""Reads a context's roster by Names and Roles. Nothing changes until every page has been read."""

from datetime import timedelta
from typing import Any
from urllib.parse import urljoin

from django.db import transaction
from django.utils import timezone
from pydantic import Field

from lossquiz.core.refusal import Refusal
from lossquiz.lti import advantage, outbox, people, retrying
from lossquiz.lti.claims import LmsUser
from lossquiz.lti.models import Context, Platform, RosterJob, Scope, Standing
from lossquiz.lti.outbound import LmsError
from lossquiz.lti.reading import Id, Message
from lossquiz.lti.retrying import Pause

MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
STALE = timedelta(days=1)
MOST_PAGES, MOST_MEMBERS = 2000, 50_000
PAGE_TRIES = 4
AT_A_TIME = 50  # so that no answer waits long for the database


class Member(LmsUser):
    sub: Id = Field(alias="user_id")
    roles: list[str] = []
    status: str = "Active"


class Page(Message):
    members: list[Member]


def note_address(context: Context, platform: Platform, url: str) -> None:
    """Keeps the roster's address from a launch. The first launch in a day also has the roster read."""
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
        outbox.announce([context.roster_jobs.create(site_id=context.site_id)])


def sync(job: RosterJob, pause: Pause) -> None:
    context, same = job.context, Context.objects.filter(pk=job.context_id)

    def work() -> None:
        _apply(context, _read(context, pause), pause)
        same.update(roster_read_at=timezone.now(), roster_problem="")

    retrying.attempt(job, work, lambda refusal: same.update(roster_problem=f"{refusal} Nobody was changed."))


def _read(context: Context, pause: Pause) -> dict[str, Member]:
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


def _fetch(platform: Platform, url: str, pause: Pause, tries: int = PAGE_TRIES) -> tuple[Any, str]:
    pause(0)
    try:
        reply = advantage.call(platform, Scope.ROSTER, url, MEDIA_TYPE)
        return reply.json(), reply.next_page
    except LmsError as fault:
        if tries == 1 or not fault.is_transient or fault.wait > 5:
            raise
        pause(max(fault.wait, 0.2))
        return _fetch(platform, url, pause, tries - 1)


def _apply(context: Context, listed: dict[str, Member], pause: Pause) -> None:
    """Brings the course into line with the roster.

    Instructors come first, since a course's last one is never displaced.
    """
    in_order = sorted(listed, key=lambda sub: listed[sub].standing != Standing.INSTRUCTOR)
    subs = list(dict.fromkeys([*in_order, *context.people.filter(is_active=True).values_list("sub", flat=True)]))
    for start in range(0, len(subs), AT_A_TIME):
        pause(0.02)
        with people.admissions(context.pk) as changes:
            some = subs[start : start + AT_A_TIME]
            known = {each.sub: each for each in context.people.filter(sub__in=some).select_related("member")}
            for sub in some:
                person = known.get(sub)
                if sub in listed:
                    changes.admit(listed[sub], person)
                # Rosters leave out pretend students and guests, and a launch since we asked is the later word.
                elif person and not person.is_test and person.launched_at < context.roster_asked_at:
                    changes.drop(person)
