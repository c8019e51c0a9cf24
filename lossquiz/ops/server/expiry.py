"""Deletes the traces of signing in once they are of no more use, which on a quiet site nothing else would."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from lossquiz.accounts import spraying
from lossquiz.accounts.models import WrongGuess
from lossquiz.core.ui.models import SentForm
from lossquiz.lti.models import Login, Visit


def delete_expired() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    WrongGuess.objects.filter(at__lt=now - timedelta(minutes=spraying.MINUTES)).delete()
    for model in SentForm, Login, Visit:
        model.objects.filter(expires_at__lt=now).delete()
