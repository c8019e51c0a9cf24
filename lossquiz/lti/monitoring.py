"""What a course's instructor sees of its LMS, and can have done again."""

from collections import Counter, defaultdict

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Lower
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS
from lossquiz.lti import links, outbox, people, roster
from lossquiz.lti.models import Context, Link, Person, RosterJob, Score, ScoreJob, State

TROUBLED = State.FAILED, State.RETRYING


def contexts(user: User, course_id: int) -> QuerySet[Context]:
    found = membership(user, course_id, INSTRUCTORS).course.lms_contexts.select_related("site").order_by("pk")
    return found.annotate(is_reading=Exists(RosterJob.objects.filter(context=OuterRef("pk"))))


def matches(user: User, course_id: int) -> QuerySet[Person]:
    membership(user, course_id, INSTRUCTORS)
    return people.undecided(course_id)


def tallied_links(user: User, course_id: int) -> list[tuple[Link, dict[str, int]]]:
    membership(user, course_id, INSTRUCTORS)
    tallies = defaultdict[int, Counter[str]](Counter)
    cells = _with_status(Score.objects.filter(link__context__course_id=course_id))
    for link_id, status in cells.values_list("link", F("status")):
        tallies[link_id][status] += 1
    return [(link, dict(sorted(tallies[link.pk].items()))) for link in links.links_of(course_id).order_by("pk")]


def scores(user: User, course_id: int, link_id: int) -> QuerySet[Score]:
    """A link's scores, with those in trouble first."""
    found = _with_status(links.managed_link(user, course_id, link_id).scores.select_related("person__member__user"))
    return found.order_by(Case(When(state__in=TROUBLED, then=0), default=1), Lower("person__member__user__name"), "pk")


@transaction.atomic
def resend(user: User, course_id: int, link_id: int, score_id: int | None = None, *, only_failed: bool = False) -> int:
    """Sends scores again, even where nothing has changed, and so replaces an edit that was made in the LMS."""
    found = links.managed_link(user, course_id, link_id).scores.all()
    found = found if score_id is None else found.filter(pk=score_id)
    found = found.filter(state__in=TROUBLED) if only_failed else found
    outbox.check_maximums(Link.objects.filter(pk=link_id))
    outbox.queue(found)
    return found.update(is_confirmed=False, failures=0)


def sync_rosters(user: User, course_id: int) -> int:
    readable = [context for context in contexts(user, course_id) if context.has_roster]
    if not readable:
        raise Refusal("The LMS has not offered its roster. Allow Names and Roles there, and open a link again.", 409)
    for context in readable:
        roster.ask(context)
    return len(readable)


def _with_status(found: QuerySet[Score]) -> QuerySet[Score]:
    """The state, or `waiting` where a change has yet to be looked at."""
    is_due = Exists(ScoreJob.objects.filter(score=OuterRef("pk"), leased_until__lte=timezone.now()))
    waiting = When(is_due & ~Q(state=State.RETRYING), then=Value(State.WAITING.value))
    return found.annotate(status=Case(waiting, default="state"))
