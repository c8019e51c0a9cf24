"""Calls to an LMS's gradebook and roster, with the access token that each needs."""

from hashlib import sha256
from typing import Annotated, Any

from django.core.cache import cache
from pydantic import StringConstraints

from lossquiz.core.refusal import Refusal
from lossquiz.lti import keys, outbound
from lossquiz.lti.models import Platform, Scope
from lossquiz.lti.reading import Message

MARGIN_SECONDS = 60


class Grant(Message):
    access_token: Annotated[str, StringConstraints(pattern=r"^[!-~]+$")]
    expires_in: float = 3600


def call(
    platform: Platform, scope: Scope, url: str, media_type: str, body: Any = None, method: str = "POST"
) -> outbound.Reply:
    """Calls one of the LMS's services with an access token. With no body, it is a GET."""
    # Schools share an issuer and a token address, so the client id is part of the key.
    owner = (platform.issuer, platform.client_id, platform.token_url, scope)
    key = f"lti-token-{sha256(repr(owner).encode()).hexdigest()}"
    headers = {"Authorization": f"Bearer {cache.get(key) or _new_token(platform, scope, key)}"}
    try:
        if body is None:
            return outbound.call("GET", url, platform.trusted, headers | {"Accept": media_type})
        headers |= {"Content-Type": media_type, "Accept": "*/*"}
        return outbound.call(method, url, platform.trusted, headers, json=body)
    except outbound.LmsError as fault:
        if fault.answer in (401, 403):
            cache.delete(key)
        raise


def _new_token(platform: Platform, scope: Scope, key: str) -> str:
    assertion = {"iss": platform.client_id, "sub": platform.client_id, "aud": platform.audience or platform.token_url}
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": keys.sign(assertion),
        "scope": scope.value,
    }
    try:
        reply = outbound.call("POST", platform.token_url, platform.trusted, {}, data=form)
        grant = Grant.read(reply.json(), "Its reply")
    except Refusal as refusal:
        # Always worth another try: it is no fault of one score, and an administrator may put it right.
        wait = refusal.wait if isinstance(refusal, outbound.LmsError) else 0
        message = f"The LMS gave no permission to {scope.label}. {refusal}"
        raise outbound.LmsError(message, is_transient=True, wait=wait) from None
    cache.set(key, grant.access_token, min(3600, grant.expires_in) - MARGIN_SECONDS)
    return grant.access_token
