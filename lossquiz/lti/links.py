"""What each link in an LMS opens, and where its scores go."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.assessment.building.copying import copy_problem_set
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Course
from lossquiz.lti import columns, hiding, pages
from lossquiz.lti.claims import LinkLaunch
from lossquiz.lti.models import Choice, Context, Link, Platform, Standing


def launched(context: Context, platform: Platform, launch: LinkLaunch) -> Link:
    """Takes in what the launch says of its link. The context is locked."""
    link, _ = context.links.get_or_create(lms_id=launch.link.id, defaults={"platform": platform})
    before, named = vars(link).copy(), launch.custom.lossquiz
    if named and named != link.named:
        is_page = named.startswith("/")
        choice = None if is_page else _choice(context, named, launch.custom.context_history)
        link.page = named if is_page and named in pages.titles(context.course_id) else ""
        link.problem_set, link.named = choice.problem_set if choice else None, named
        link.total = link.total or (choice.total if choice else None)
    link.platform, link.title = platform, launch.link.title or link.title
    link.columns_url = launch.columns.lineitems or link.columns_url
    changed = {name for name, value in vars(link).items() if before.get(name, value) != value}
    link.save(update_fields=changed)
    if launch.columns.lineitem or (launch.standing in (Standing.LEARNER, Standing.PRETEND) and not link.made_column):
        columns.set_address(link, launch.columns.lineitem)
    if "problem_set_id" in changed:
        columns.send_afresh(link)
    columns.claim(link)
    return link


def point(link: Link, problem_set: ProblemSet | None, page: str) -> None:
    """Sets what the link opens. The context is locked."""
    link.refresh_from_db()
    link.problem_set, link.page = problem_set, page
    link.save(update_fields=["problem_set", "page"])
    if problem_set:
        hiding.mark_linked(problem_set)
    columns.send_afresh(link)
    columns.claim(link)


def code_for(context: Context, problem_set: ProblemSet) -> str:
    """The code by which an LMS's link names a problem set. It is unguessable, as a link that has it gets a copy."""
    fields = {"site_id": context.site_id, "course_id": context.course_id, "problem_set": problem_set}
    choice = Choice.objects.filter(**fields).first() or Choice(**fields)
    choice.total = float(problem_set.points)
    choice.save()
    hiding.mark_linked(problem_set)
    return choice.code


def links_of(course_id: int) -> QuerySet[Link]:
    return Link.objects.filter(context__course_id=course_id).select_related("context", "platform", "problem_set")


def managed_link(user: User, course_id: int, link_id: int) -> Link:
    membership(user, course_id, INSTRUCTORS)
    return get_object_or_404(links_of(course_id), pk=link_id)


def _choice(context: Context, code: str, history: str) -> Choice | None:
    """What a link's code stands for in this course.

    A code from another course means that the LMS copied that course, so this one gets its own problem set.
    """
    Course.objects.select_for_update(no_key=True).get(pk=context.course_id)  # two sections may ask at once
    choices = {
        each.course_id: each for each in Choice.objects.filter(code=code, site_id=context.site_id).order_by("pk")
    }
    if context.course_id in choices:
        return choices[context.course_id]
    # The history names the courses that this one was copied from, the latest first. It may arrive unexpanded.
    earlier = [id.strip() for id in history[:5000].split(",") if id.isprintable()]
    courses = dict(Context.objects.filter(site_id=context.site_id, lms_id__in=earlier).values_list("lms_id", "course"))
    likeliest = [choices[courses[id]] for id in earlier if courses.get(id) in choices] + list(choices.values())
    source = next((each.problem_set for each in likeliest if each.problem_set), None)
    if source is None:
        return None
    copy = copy_problem_set(source, context.course)
    hiding.mark_linked(copy)
    # Last term's dates would close it at once, and an exam must not open by itself.
    if source.published_at and not (source.is_past_due or source.is_exam):
        copy.published_at = timezone.now()
        copy.save(update_fields=["published_at"])
        follow_terms(copy, credit=False)
    return Choice.objects.create(code=code, site_id=context.site_id, course=context.course, problem_set=copy)
