"""Asks the campus's OpenID Connect provider who somebody is. Authlib checks the state, PKCE, nonce and token."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.http import HttpRequest
from joserfc.errors import JoseError

from lossquiz.accounts.models import SignInRules
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.links import public_url
from lossquiz.core.work import slots

TIMEOUT_SECONDS, DISCOVERY_SECONDS = 10, 3600
CAUSES = {
    "mismatching_state": "This sign-in is too old, or began in another browser. Start again.",
    "access_denied": "The sign-in was cancelled, or the provider does not let you use this site.",
    "mismatching_issuer": "The provider names another issuer than the address that this site has for it.",
    "invalid_client": "The provider does not accept this site's client id and secret. Tell an administrator.",
}


class Profile(NamedTuple):
    """What the provider says of a person."""

    issuer: str
    subject: str
    name: str
    username: str
    email: str
    is_verified: bool

    @property
    def verified_email(self) -> str:
        return self.email.lower() if self.is_verified else ""


def discover(rules: SignInRules) -> None:
    """Refuses an issuer at which no provider answers."""
    with _asking(rules) as client:
        client.fetch_jwk_set()


def authorisation(request: HttpRequest, rules: SignInRules, *, afresh: bool) -> tuple[str, str]:
    """The address to send the browser to, and the state that it will bring back."""
    callback = public_url("sso_callback")
    with _asking(rules) as client:
        begun = client.create_authorization_url(callback, **{"prompt": "login"} if afresh else {})
    client.save_authorize_data(request, redirect_uri=callback, **begun)
    return begun["url"], begun["state"]


def profile_of(request: HttpRequest, rules: SignInRules) -> Profile:
    """Who has come back from the provider. The session must have been read, since the database is let go meanwhile."""
    with _asking(rules) as client:
        token = client.authorize_access_token(request)
        claims = token["userinfo"]
        if "email" not in claims and "userinfo_endpoint" in client.server_metadata:
            claims = client.userinfo(token=token)
            if claims["sub"] != token["userinfo"]["sub"]:  # only the token is signed
                raise Refusal("The provider gave the details of somebody else than who signed in.", 502)
    subject = _text(claims, "sub", 256)
    if subject != str(claims["sub"]) or not 0 < len(subject) < 256:
        raise Refusal("The provider's id for you (sub) is not one that OpenID Connect allows.", 502)
    email = _address(claims)
    name = _text(claims, "name") or f"{_text(claims, 'given_name')} {_text(claims, 'family_name')}".strip()[:150]
    username = _text(claims, "preferred_username") or email
    return Profile(rules.issuer, subject, name, username, email, bool(email) and _is_verified(claims, email, rules))


def _is_verified(claims: dict[str, Any], email: str, rules: SignInRules) -> bool:
    """The provider's word, or where it gives none, whether the administrator trusts it for the address's domain."""
    if (said := claims.get("email_verified")) is not None:
        return said is True or said == "true"
    return email.lower().rpartition("@")[2] in rules.trusted_domains.split()


def _address(claims: dict[str, Any]) -> str:
    email = _text(claims, "email", 255)
    try:
        validate_email(email)
    except ValidationError:
        return ""
    return email if email.isascii() and len(email) < 255 else ""  # other letters could fold into somebody else's


def _text(claims: dict[str, Any], name: str, longest: int = 150) -> str:
    return "".join(filter(str.isprintable, str(claims.get(name) or ""))).strip()[:longest]


@contextmanager
def _asking(rules: SignInRules) -> Iterator[Any]:
    """The provider's client, with its failures in plain words. A slow provider holds up nobody else."""
    try:
        with slots.released():
            yield _client(rules.issuer, rules.client_id, rules.client_secret, time.time() // DISCOVERY_SECONDS)
    except (AuthlibBaseError, JoseError) as error:
        # An error may come from the address bar, so only its code is shown.
        code = re.sub(r"[^a-z_].*", "", error.error or "", flags=re.DOTALL)[:40]
        raise Refusal(CAUSES.get(code, f"The provider's answer could not be used ({code})."), 400) from None
    except (KeyError, ValueError, TypeError, AttributeError, RuntimeError, requests.HTTPError):
        raise Refusal(f"{rules.issuer} did not answer as an OpenID Connect provider does.", 502) from None
    except requests.RequestException:
        raise Refusal(f"{rules.issuer} could not be reached, or its certificate is not trusted.", 502) from None


@lru_cache(1)
def _client(issuer: str, client_id: str, secret: str, hour: float) -> Any:
    """A client keeps the provider's addresses and keys, so a new one is made each hour."""
    return OAuth().register(
        "campus",
        client_id=client_id,
        client_secret=secret,
        server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid email profile",
            "code_challenge_method": "S256",
            "default_timeout": TIMEOUT_SECONDS,
        },
    )
