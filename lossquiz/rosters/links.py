"""An invitation's link. Nothing is stored, so making one again does not void one that was sent."""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.db.models import QuerySet

from lossquiz.accounts.models import User
from lossquiz.core.ui.links import public_url
from lossquiz.courses.access import governed_by
from lossquiz.courses.models import INVITED, Membership

LIFETIME = timedelta(days=30)


def invited() -> QuerySet[Membership]:
    waiting = Membership.objects.filter(user__password__startswith=INVITED, user__last_login=None, user__is_active=True)
    return waiting.select_related("user", "course")


def invitable(sender: User) -> QuerySet[Membership]:
    """The members whom the sender may invite. A link gives the account, so it must open only the sender's courses."""
    return invited().filter(user__in=governed_by(sender))


def link_for(member: Membership, sender: User) -> str:
    token = _signer(member).sign(f"{member.pk}.{sender.pk}")
    return public_url("invitation", token)


def invitee(token: str) -> Membership | None:
    """The place that a link stands for, while it still works."""
    try:
        member_id, sender_id = map(int, token.split(":")[0].split("."))
        member = invited().get(pk=member_id)
        _signer(member).unsign(token, LIFETIME)
        return invitable(User.objects.get(pk=sender_id)).get(pk=member_id)
    except (ValueError, BadSignature, Membership.DoesNotExist, User.DoesNotExist):
        return None


def _signer(member: Membership) -> TimestampSigner:
    """Signs a member's link, so that setting a password or correcting the address voids it."""
    return TimestampSigner(salt=f"lossquiz.rosters.links{member.user.password}{member.listed_email}")
