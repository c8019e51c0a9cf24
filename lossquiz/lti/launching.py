"""What a verified launch brings about: a course, a person in it, a link, and a visit."""

from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import STAFF
from lossquiz.lti import contexts, links, outbox, people, platforms, roles, roster
from lossquiz.lti.claims import DeepLinkingLaunch, Launch, LinkLaunch
from lossquiz.lti.models import Deployment, Person, Platform, Visit


def allowed_deployment(platform: Platform, launch: Launch) -> Deployment:
    deployment = platforms.approved_deployment(platform, launch.deployment_id)
    if isinstance(launch, DeepLinkingLaunch):
        if not (launch.is_staff or launch.is_designer):
            raise Refusal("Deep linking is for a course's staff and designers, and the LMS gave you no such role.", 403)
        if "ltiResourceLink" not in launch.picking.accept_types:
            raise Refusal("This place in the LMS does not accept links to a tool (ltiResourceLink).", 400)
    return deployment


def arrive(platform: Platform, launch: Launch) -> Visit | None:
    """Handles a verified launch. Gives an unsaved visit, or none until an instructor has confirmed who this is."""
    deployment = allowed_deployment(platform, launch)
    with people.admissions(contexts.context_of(platform, launch).pk) as changes:
        context = changes.context
        roster.note_address(context, platform, launch.roster.context_memberships_url)
        person = _admit(changes, launch)
        link = links.launched(context, platform, launch) if isinstance(launch, LinkLaunch) else None
        if link:
            outbox.open_cells([link], [person])  # which also tries again a score that the LMS refused
    if person.member is None:
        return None
    user = person.member.user
    if not user.is_active:
        raise Refusal("An administrator has blocked your LossQuiz account.", 403)
    if person.member.dropped_at:
        raise Refusal("You were dropped from this course in LossQuiz. Ask its instructor to restore you.", 403)
    if user.last_login is None:
        User.objects.filter(pk=user.pk).update(last_login=timezone.now())
    visit = Visit(user=user, context=context, deployment=deployment, link=link)
    visit.is_choosing = link is None or (person.member.is_instructor and not link.is_chosen)
    if isinstance(launch, DeepLinkingLaunch):
        own = {"accept_multiple": launch.picking.takes_several, "by_designer": launch.is_designer}
        visit.picking = launch.picking.model_dump() | own
    return visit


def _admit(changes: people.Admissions, launch: Launch) -> Person:
    """Admits the person whom the visit is for.

    Where a launch makes or unmakes staff, the roster is read to confirm it.
    """
    known = changes.context.people.select_related("member__user").filter(sub=launch.sub).first()
    was_staff = known is not None and (known.launched_as or known.standing) in STAFF
    person = changes.admit(launch, known)
    Person.objects.filter(pk=person.pk).update(launched_at=timezone.now())
    if launch.is_staff != was_staff and not (launch.is_staff and person.listed_as in STAFF):
        roster.ask(changes.context)
    return changes.stand_in(person) if roles.has_switched(person) and _may_stand_in(person) else person


def _may_stand_in(person: Person) -> bool:
    """Whether a teacher who has switched role gets a pretend student. One who is blocked or dropped is told so."""
    return person.member is not None and person.member.user.is_active and not person.member.dropped_at
