"""API tokens. Only a token's hash is stored, so it is shown once."""

import secrets
from hashlib import sha256

from django.db.models import QuerySet

from lossquiz.accounts.models import ApiToken, User
from lossquiz.core.prepared import prepared


def new_token(user: User, name: str) -> tuple[ApiToken, str]:
    """The unsaved record, and the secret that it stands for."""
    secret = f"lq_{secrets.token_urlsafe(32)}"
    return ApiToken(user=user, name=name, digest=_digest(secret)), secret


def owner_of(secret: str) -> User | None:
    return next(iter(_owners(_digest(secret))), None)


@prepared
def _owners(digest: str) -> QuerySet[User]:
    return User.objects.filter(tokens__digest=digest, is_active=True)


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
