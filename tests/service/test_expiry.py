from datetime import timedelta

import time_machine
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from lossquiz.accounts.models import WrongGuess
from lossquiz.ops.server.expiry import delete_expired


def left_after(**wait):
    with time_machine.travel(timezone.now() + timedelta(**wait)):
        delete_expired()
    return [model.objects.count() for model in (AccessAttempt, WrongGuess, Session)]


def test_failed_sign_ins_and_sessions_go_when_they_end_though_nobody_comes(student):
    sessions = Session.objects.count()
    assert sessions
    Client().post("/accounts/login/", {"username": "ada", "password": "a wrong guess"})
    assert left_after(minutes=4) == [1, 1, sessions]
    assert left_after(minutes=16) == [0, 0, sessions]
    assert left_after(days=15) == [0, 0, 0]
