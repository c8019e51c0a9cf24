"""API tokens. Only a token's hash is stored, so it is shown once."""

import secrets
from hashlib import sha256

from lossquiz.accounts.models import ApiToken, User


def new_token(user: User, name: str) -> tuple[ApiToken, str]:
    """The unsaved record, and the secret that it stands for."""
    secret = f"lq_{secrets.token_urlsafe(32)}"
    return ApiToken(user=user, name=name, digest=_digest(secret)), secret


def owner_of(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
