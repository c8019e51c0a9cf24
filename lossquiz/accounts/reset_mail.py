"""Mailing a password link to whoever has forgotten theirs."""

import logging
from datetime import timedelta

from django.contrib.auth.forms import PasswordResetForm
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from lossquiz.accounts import mail
from lossquiz.accounts.models import User
from lossquiz.accounts.passwords import reset_link
from lossquiz.core.refusal import Refusal

BETWEEN_MAILS = timedelta(minutes=5)

logger = logging.getLogger(__name__)


def mail_reset_links(address: str) -> None:
    """Mails a link to each account with that address, unless it has just had one, so that no mailbox is flooded."""
    try:
        mail.check_server()  # for any address, so that an outage does not show which have accounts
        for user in PasswordResetForm().get_users(address):
            _mail_link(user)
    except mail.NotSent as failure:
        logger.error("A password link was not sent. %s", failure)
        advice = "Try again later, or ask your instructor or an administrator for a link."
        raise Refusal(f"The mail server did not take the message, so no link was sent. {advice}", 503) from None


def _mail_link(user: User) -> None:
    now, account = timezone.now(), User.objects.filter(pk=user.pk)
    if account.filter(Q(reset_mailed_at=None) | Q(reset_mailed_at__lt=now - BETWEEN_MAILS)).update(reset_mailed_at=now):
        text = render_to_string("accounts/reset_email.txt", {"user": user, "link": reset_link(user)})
        try:
            mail.send(user.email, "Reset your LossQuiz password", text)
        except mail.NotSent as failure:
            account.update(reset_mailed_at=None)
            raise mail.NotSent(f"Account {user.pk}: {failure}", is_final=failure.is_final) from None
