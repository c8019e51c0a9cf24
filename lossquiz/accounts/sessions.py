"""Django's sessions and sign-in, with prepared queries for the two rows that every page loads."""

from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from lossquiz.accounts import spraying, throttle
from lossquiz.accounts.models import User
from lossquiz.core.prepared import prepared


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = next(iter(_sessions(self.session_key or "")), None)
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None


class Backend(AllowAllUsersModelBackend):
    """A blocked account's password is checked, so that the form can say what is wrong. It never has a session."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **_: Any
    ) -> User | None:
        assert request  # as django-axes demands
        name, address = throttle.spelling(username or ""), throttle.address(request)
        guess = None if throttle.is_own_browser(request, name) else spraying.guess_of(name, password or "", address)
        if guess:
            spraying.require_allowed(guess)
        user = super().authenticate(request, username, password)
        if guess and user is None:
            spraying.note_wrong(guess)
        return user

    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active_users(user_id)), None)


@prepared
def _sessions(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _active_users(id: int) -> QuerySet[User]:
    return User.objects.filter(pk=id, is_active=True)
