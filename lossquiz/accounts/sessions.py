"""Signing in with a password. Stored sessions name this backend by its path."""

from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.http import HttpRequest

from lossquiz.accounts import spraying, throttle
from lossquiz.accounts.models import User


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
        return User.objects.filter(pk=user_id, is_active=True).first()
