"""Hashing passwords, and the links that set a new one."""

import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from django.contrib.auth.hashers import Argon2PasswordHasher, PBKDF2PasswordHasher
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.utils.http import urlsafe_base64_encode

from lossquiz.accounts.models import User
from lossquiz.core.ui.links import public_url


class Hasher(Argon2PasswordHasher):
    """Argon2id with 19 MiB. Django's 100 MiB for each sign-in is too much when a class arrives at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing_thread(os.getpid()).submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing_thread(os.getpid()).submit(super().verify, password, encoded).result()


@cache
def _hashing_thread(process: int) -> ThreadPoolExecutor:
    """The one thread that hashes in a process, so that many sign-ins at once take 19 MiB in all."""
    return ThreadPoolExecutor(1, "hashing")


def set_random_password(user: User) -> str:
    """Gives the user, unsaved, a password too long to guess, which therefore needs no slow hash."""
    password, hasher = secrets.token_hex(12), PBKDF2PasswordHasher()
    user.password = hasher.encode(password, hasher.salt(), iterations=1)
    return password


def reset_link(
    user: User, page: str = "password_reset_confirm", tokens: PasswordResetTokenGenerator = default_token_generator
) -> str:
    """A link for setting a new password. It works once, for three days."""
    encoded_id = urlsafe_base64_encode(str(user.pk).encode())
    return public_url(page, encoded_id, tokens.make_token(user))
