"""What a verified launch brings about: a course, a person in it, a link, and a visit."""

from django.utils import timezone

from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import STAFF
from lossquiz.lti import contexts, links, outbox, people, platforms, roles, roster
from lossquiz.lti.claims import Launch, LinkLaunch, PickerLaunch
from lossquiz.lti.models import Deployment, Person, Platform, Visit


def allowed_deployment(platform: Platform, launch: Launch) -> Deployment:
    deployment = platforms.approved_deployment(platform, launch.deployment_id)
    if isinstance(launch, PickerLaunch):
        if not (launch.is_staff or launch.is_designer):
            raise Refusal("Deep linking is for a course's staff and designers, and the LMS gave you no such role.", 403)
        if "ltiResourceLink" not in launch.picking.accept_types:
            raise Refusal("This place in the LMS does not accept links to a tool (ltiResourceLink).", 400)
    return deployment


def arrive(platform: Platform, launch: Launch) -> Visit | None:
    """An unsaved visit, or none for somebody who waits for their instructor to confirm who they are."""
    deployment = allowed_deployment(platform, launch)
    with people.seating(contexts.context_of(platform, launch).pk) as seats:
        context = seats.context
        roster.note_address(context, platform, launch.roster.context_memberships_url)
        person = _admit(seats, launch)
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
    if isinstance(launch, PickerLaunch):
        own = {"accept_multiple": launch.picking.takes_several, "by_designer": launch.is_designer}
        visit.picking = launch.picking.model_dump() | own
    return visit


def _admit(seats: people.Seating, launch: Launch) -> Person:
    """Whoever the visit will be. Where a launch makes or unmakes staff, the roster is asked for its word."""
    known = seats.context.people.select_related("member__user").filter(sub=launch.sub).first()
    was_staff = known is not None and (known.launched_as or known.standing) in STAFF
    person = seats.admit(launch, known)
    Person.objects.filter(pk=person.pk).update(launched_at=timezone.now())
    if launch.is_staff != was_staff and not (launch.is_staff and person.listed_as in STAFF):
        roster.ask(seats.context)
    return seats.stand_in(person) if roles.has_switched(person) and _may_stand_in(person) else person


def _may_stand_in(person: Person) -> bool:
    """Somebody who is blocked or dropped is told so."""
    return person.member is not None and person.member.user.is_active and not person.member.dropped_at
