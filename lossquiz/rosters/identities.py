"""Finds the account of somebody who signs in through the campus's provider, and gives it their places on rosters.

Only the provider's id opens an account that is in use. An address opens one that is waiting for its owner, and only if
the provider has verified it.
"""

from contextlib import suppress

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db.models import Q, QuerySet
from django.utils import timezone

from lossquiz.accounts.models import SAMPLE_PREFIX, Identity, User
from lossquiz.accounts.provider import Profile
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import INVITED, Membership
from lossquiz.rosters.holding import undisturbed
from lossquiz.rosters.invitations import accept_as
from lossquiz.rosters.links import invited
from lossquiz.rosters.matching import Usernames

NO_PASSWORD = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def known_account(profile: Profile) -> User | None:
    return User.objects.filter(identities__issuer=profile.issuer, identities__subject=profile.subject).first()


def may_have_account(profile: Profile) -> bool:
    """Whether an account with a password gives this address as its own. Anybody could have typed it there."""
    return _with_address(profile).exclude(NO_PASSWORD).exclude(last_login=None).exists()


@undisturbed
def account_for(profile: Profile) -> User:
    """The person's account: the one that they have, or one that waits for their address, or a new one."""
    user = known_account(profile) or _take_waiting(profile) or _new_account(profile)
    _record(profile, user)
    return user


@undisturbed
def connect(profile: Profile, user: User) -> None:
    """Connects the person to an account whose password they have given."""
    if (earlier := known_account(profile)) and earlier != user:
        if earlier.is_admin or earlier.can_teach or Membership.including_dropped.filter(user=earlier).exists():
            advice = "An instructor can merge the two in their course."
            raise Refusal(f"You sign in this way as {earlier.username}, which is in use too. {advice}", 409)
        earlier.identities.all().delete()
    if user.identities.filter(issuer=profile.issuer).exclude(subject=profile.subject).exists():
        raise Refusal(f"{user.username} is connected to somebody else at the provider.", 409)
    _record(profile, user)


def take_places(profile: Profile, user: User) -> None:
    """Accepts every invitation to the person's verified address. One that cannot be theirs is left for its link."""
    for member in invited().filter(user__in=_with_address(profile)):
        with suppress(Refusal):
            accept_as(user, member)


def _with_address(profile: Profile) -> QuerySet[User]:
    found = User.objects.filter(email__iexact=profile.verified_email).exclude(email="")
    return found.exclude(pk__in=Identity.objects.filter(issuer=profile.issuer).values("user"))


def _take_waiting(profile: Profile) -> User | None:
    """An account that an administrator or a roster made for the address. The former may have rights, so it is first."""
    unused = _with_address(profile).filter(last_login=None).exclude(username__startswith=SAMPLE_PREFIX)
    unused = unused.select_for_update(no_key=True).order_by("pk")
    user = unused.exclude(NO_PASSWORD).first() or unused.filter(password__startswith=INVITED).first()
    if user:
        user.password, user.last_login = make_password(None), timezone.now()  # which voids its links
        user.save(update_fields=["password", "last_login"])
    return user


def _new_account(profile: Profile) -> User:
    username = Usernames().take(profile.username)
    return User.objects.create(username=username, name=username, password=make_password(None))


def _record(profile: Profile, user: User) -> None:
    """Stores what the provider now says. An account with no password has no other way to change its details."""
    if not user.is_active:
        raise Refusal("An administrator has blocked your account. Ask them why.", 403)
    same = {"issuer": profile.issuer, "verified_email": profile.verified_email}
    if profile.verified_email:  # a campus may give an old address to a new person
        Identity.objects.filter(**same).exclude(user=user).update(verified_email="")
    Identity.objects.update_or_create(same, issuer=profile.issuer, subject=profile.subject, user=user)
    if not user.has_usable_password():
        user.name, user.email = profile.name or user.name, profile.email if profile.is_verified else user.email
        user.save(update_fields=["name", "email"])
