"""What a person chooses about their notices."""

from django.conf import settings
from django.db import transaction

from lossquiz.accounts.models import User
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.links import public_url
from lossquiz.core.work import dispatch
from lossquiz.notices.finding import notices_of
from lossquiz.notices.models import Feed, Receipt, Subscription


def dismiss(user: User, key: str) -> None:
    if any(each.key == key for each in notices_of(user)):
        Receipt.objects.update_or_create({"is_dismissed": True}, user=user, key=key)


@transaction.atomic
def want_email(user: User, is_wanted: bool) -> None:
    if not is_wanted:
        Subscription.objects.filter(user=user).delete()
    elif not settings.SENDS_EMAIL:
        raise Refusal("This site sends no email.", 409)
    elif not user.email:
        raise Refusal("Your account has no email address.", 409)
    else:
        dispatch.after_commit(Subscription, [Subscription.objects.get_or_create(user=user)[0].pk])


@transaction.atomic
def want_calendar(user: User, is_wanted: bool) -> None:
    """Gives the person a calendar address, or ends the one that they have."""
    if is_wanted:
        Feed.objects.get_or_create(user=user)
    else:
        Feed.objects.filter(user=user).delete()


def choices_of(user: User) -> dict[str, object]:
    subscription, feed = Subscription.objects.filter(user=user).first(), Feed.objects.filter(user=user).first()
    return {
        "email": bool(subscription),
        "email_failed": bool(subscription and subscription.has_failed),
        "calendar_url": feed and public_url("calendar", feed.token),
    }
