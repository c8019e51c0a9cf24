"""Who a session belongs to. Stored sessions name this backend by its path, and are signed under this store's name."""

from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.contrib.sessions.backends import db
from django.http import HttpRequest
from django.utils import timezone

from lossquiz.accounts import spraying, throttle
from lossquiz.accounts.models import User
from lossquiz.core import sql

_ACTIVE_USER = sql.Select(User, '"user".id = %s AND is_active')
_SESSION = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = sql.rows(_SESSION, self.session_key, timezone.now())
        return self.decode(found[0][0]) if found else super().load()


class Backend(AllowAllUsersModelBackend):
    """Checks a password, even a blocked account's, so that the form can say why. That account gets no session."""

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
        return _ACTIVE_USER.first(user_id)
