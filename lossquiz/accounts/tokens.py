"""API tokens. Only a token's hash is stored, so it is shown once."""

import secrets
from hashlib import sha256

from lossquiz.accounts.models import ApiToken, User
from lossquiz.core import sql

_OWNER = sql.Select(User, "is_active AND id = (SELECT user_id FROM accounts_apitoken WHERE digest = %s)")


def new_token(user: User, name: str) -> tuple[ApiToken, str]:
    """The unsaved record, and the secret that it stands for."""
    secret = f"lq_{secrets.token_urlsafe(32)}"
    return ApiToken(user=user, name=name, digest=_digest(secret)), secret


def owner_of(secret: str) -> User | None:
    return _OWNER.first(_digest(secret))


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
