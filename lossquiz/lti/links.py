"""What each link in an LMS opens, and where its scores go."""

import math
from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Course
from lossquiz.lti import addresses, advantage, outbox, pages, people
from lossquiz.lti.claims import LinkLaunch
from lossquiz.lti.models import Choice, Context, Link, Platform, Scope
from lossquiz.lti.reading import Message, Url
from lossquiz.problemsets import changes
from lossquiz.problemsets.copying import copy_problem_set
from lossquiz.problemsets.models import ProblemSet
from lossquiz.refusal import Refusal

COLUMN, COLUMN_LIST = "application/vnd.ims.lis.v2.lineitem+json", "application/vnd.ims.lis.v2.lineitemcontainer+json"


class Column(Message):
    id: Url


def launched(context: Context, platform: Platform, launch: LinkLaunch) -> Link:
    """Takes in what the launch says of its link. The context is locked."""
    link, _ = context.links.get_or_create(lms_id=launch.link.id, defaults={"platform": platform})
    before, named = vars(link).copy(), launch.custom.lossquiz
    if named and named != link.named:
        is_page = named.startswith("/")
        link.page = named if is_page and named in pages.titles(context.course_id) else ""
        link.problem_set = None if is_page else _chosen(context, named, launch.custom.context_history)
        link.named = named
    link.platform, link.title = platform, launch.link.title or link.title
    link.columns_url = launch.columns.lineitems or link.columns_url
    if launch.columns.lineitem or (launch.is_learner and not link.made_column):
        link.column_url = launch.columns.lineitem
    changed = {name for name, value in vars(link).items() if before.get(name, value) != value}
    if changed:
        link.save()
    # An LMS with several host names gives one column under each.
    if "problem_set_id" in changed or urlsplit(before["column_url"])[2:] != urlsplit(link.column_url)[2:]:
        _send_afresh(link)
    return link


def point(link: Link, problem_set: ProblemSet | None, page: str) -> None:
    """The context is locked."""
    link.problem_set, link.page = problem_set, page
    link.save(update_fields=["problem_set", "page"])
    _send_afresh(link)


def code_for(context: Context, problem_set: ProblemSet) -> str:
    """Unguessable, as a link that has it gets a copy of the problem set."""
    fields = {"site_id": context.site_id, "course_id": context.course_id, "problem_set": problem_set}
    return (Choice.objects.filter(**fields).first() or Choice.objects.create(**fields)).code


def links_of(course_id: int) -> QuerySet[Link]:
    return Link.objects.filter(context__course_id=course_id).select_related("context", "platform", "problem_set")


def managed_link(user: User, course_id: int, link_id: int) -> Link:
    membership(user, course_id, INSTRUCTORS)
    return get_object_or_404(links_of(course_id), pk=link_id)


def add_column(user: User, course_id: int, link_id: int) -> None:
    """For a link whose launches bring no column. One that the LMS already has for the link is used."""
    link = managed_link(user, course_id, link_id)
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
    link.column_url, link.made_column = Column.read(column, "The LMS's column").id, True
    with people.seating(link.context_id):
        link.save(update_fields=["column_url", "made_column"])
        _send_afresh(link)


def _send_afresh(link: Link) -> None:
    link.scores.update(is_confirmed=False)
    outbox.open_cells([link], link.context.people.all())


def _chosen(context: Context, code: str, history: str) -> ProblemSet | None:
    """A code from another course means that the LMS copied that course, so this one gets its own problem set."""
    Course.objects.select_for_update(no_key=True).get(pk=context.course_id)  # two sections may ask at once
    choices = {
        each.course_id: each for each in Choice.objects.filter(code=code, site_id=context.site_id).order_by("pk")
    }
    if context.course_id in choices:
        return choices[context.course_id].problem_set
    # The history names the courses that this one was copied from, the latest first. It may arrive unexpanded.
    earlier = [id.strip() for id in history[:5000].split(",") if id.isprintable()]
    courses = dict(Context.objects.filter(site_id=context.site_id, lms_id__in=earlier).values_list("lms_id", "course"))
    likeliest = [choices[courses[id]] for id in earlier if courses.get(id) in choices] + list(choices.values())
    source = next((each.problem_set for each in likeliest if each.problem_set), None)
    if source is None:
        return None
    copy = copy_problem_set(source, context.course)
    # Last term's dates would close it at once and send zeros, and an exam must not open by itself.
    if source.published_at and not (source.is_past_due or source.is_exam):
        copy.published_at = timezone.now()
        copy.save(update_fields=["published_at"])
        changes.announce(copy, credit=False)
    Choice.objects.create(code=code, site_id=context.site_id, course=context.course, problem_set=copy)
    return copy
