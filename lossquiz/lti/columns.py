"""The columns of an LMS's gradebook: which link writes to each, adding one, and keeping its maximum."""

import math
from contextlib import suppress
from hashlib import sha256
from urllib.parse import parse_qsl, urlsplit

from django.db import IntegrityError, transaction
from django.db.models import Q
from pydantic import Field

from lossquiz.core.refusal import Refusal
from lossquiz.lti import addresses, advantage, outbox, people, retrying
from lossquiz.lti.models import ColumnJob, Link, Scope
from lossquiz.lti.reading import Message, Url

COLUMN, COLUMN_LIST = "application/vnd.ims.lis.v2.lineitem+json", "application/vnd.ims.lis.v2.lineitemcontainer+json"


class Column(Message):
    id: Url


class Maximum(Message):
    points: float = Field(alias="scoreMaximum")


def key_of(url: str) -> str:
    """Identifies a column under every registration. Moodle's `type_id` names the registration, so it is left out."""
    parts = urlsplit(url)
    query = sorted(pair for pair in parse_qsl(parts.query) if pair[0] != "type_id")
    return sha256(repr((parts.netloc.lower(), parts.path.rstrip("/"), query)).encode()).hexdigest()


def set_address(link: Link, url: str) -> None:
    """Records the link's column, with the context locked. An LMS with several host names gives it under each."""
    if url != link.column_url:
        is_same, link.column_url = urlsplit(url)[2:] == urlsplit(link.column_url)[2:], url
        if not is_same:
            link.column_key, link.maximum_note = None, ""
        link.save(update_fields=["column_url"] if is_same else ["column_url", "column_key", "maximum_note"])


def claim(link: Link, *, by_force: bool = False) -> None:
    """Makes the link its column's one writer, unless another problem set has it. The context is locked."""
    if link.column_key or not (link.column_url and link.problem_set):
        return
    key = key_of(link.column_url)
    gives_way = Q() if by_force else Q(problem_set=None) | Q(problem_set=link.problem_set, pk__lt=link.pk)
    total = float(link.problem_set.points) if link.total is None else link.total
    with suppress(IntegrityError), transaction.atomic():
        Link.objects.filter(gives_way, column_key=key).update(column_key=None)
        Link.objects.filter(pk=link.pk).update(column_key=key, total=total)
        link.column_key, link.total = key, total
    if link.column_key:
        link.scores.update(points=None, out_of=None, is_submitted=False)  # nothing there is ours to take back
        send_afresh(link)


def take_over(link: Link) -> None:
    """Makes the link its column's writer, in place of another problem set's. The LMS gave it the column, so it may."""
    with people.admissions(link.context_id):
        link.refresh_from_db()
        if not link.is_shut_out:
            raise Refusal("No other problem set has this link's column.", 409)
        claim(link, by_force=True)


def add(link: Link) -> None:
    """Adds a column for a link whose launches bring none, or finds the one that the LMS already has for it."""
    if not link.can_add_column:
        raise Refusal("This link has a column or needs none, or the LMS does not let us add one.", 409)
    assert link.problem_set is not None
    search = addresses.extended(link.columns_url, resource_link_id=link.lms_id)
    listed = advantage.call(link.platform, Scope.COLUMNS, search, COLUMN_LIST).json()
    own = (each for each in listed if isinstance(each, dict) and each.get("resourceLinkId") == link.lms_id)
    wanted = {"label": link.problem_set.title, "scoreMaximum": math.ceil(link.problem_set.points)}
    column = next(own, None) if isinstance(listed, list) else None
    if column is None:
        body = {**wanted, "resourceLinkId": link.lms_id}
        column = advantage.call(link.platform, Scope.COLUMNS, link.columns_url, COLUMN, body).json()
    url = Column.read(column, "The LMS's column").id
    with people.admissions(link.context_id):
        link.made_column, link.total = True, None
        link.save(update_fields=["made_column"])
        set_address(link, url)
        claim(link)


def send_afresh(link: Link) -> None:
    link.scores.update(is_confirmed=False)
    outbox.check_maximums(Link.objects.filter(pk=link.pk))
    outbox.open_cells([link], link.context.people.all())


def follow_total(job: ColumnJob, pause: retrying.Pause) -> None:
    """Keeps a column's maximum at the problem set's total.

    Scores are sent whether or not this works, as the LMS scales them to its own maximum.
    """
    ColumnJob.objects.filter(link=job.link_id).exclude(pk=job.pk).delete()  # before the total is read
    same = Link.objects.filter(pk=job.link_id)
    retrying.attempt(
        job,
        lambda: _set_maximum(job.link, pause),
        lambda refusal: same.update(maximum_note=f"The column's maximum could not be changed. {refusal}"),
    )


def _set_maximum(link: Link, pause: retrying.Pause) -> None:
    """Sets the column's maximum, unless the instructor changed it in the LMS."""
    problem_set, before = link.problem_set, link.total
    if not (link.column_key and before is not None and problem_set and problem_set.is_graded):
        return
    total, note = float(problem_set.points), ""
    if total in (0, before):
        return
    pause(0)
    column = advantage.call(link.platform, Scope.COLUMNS, link.column_url, COLUMN).json()
    held = Maximum.read(column, "The LMS's column").points
    wanted = math.ceil(total) if link.made_column or total.is_integer() else total
    if held not in (before, math.ceil(before), wanted):
        note = f"The column is out of {held:g} in the LMS, which scales these scores to that."
    elif held != wanted:
        pause(0)
        advantage.call(link.platform, Scope.COLUMNS, link.column_url, COLUMN, column | {"scoreMaximum": wanted}, "PUT")
    with transaction.atomic():
        Link.objects.filter(pk=link.pk).update(total=total, maximum_note=note)
        if not note:  # Canvas does not scale a score that arrived before the change
            link.scores.update(is_confirmed=False)
            outbox.queue(link.scores.all())
