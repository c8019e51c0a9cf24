"""Checks that a launch's token comes from its platform, is meant for us, and is fresh."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Annotated, Any

import jwt
from django.core.cache import cache
from django.utils import timezone
from pydantic import StringConstraints

from lossquiz.core.refusal import Refusal
from lossquiz.lti import outbound
from lossquiz.lti.models import Platform
from lossquiz.lti.reading import Id, Message

LEEWAY_SECONDS = 60
KEYS_LAST, TURN = timedelta(hours=1), timedelta(minutes=5)
MOST_READS, READS_SECONDS = 5, 10  # so that made-up key ids cannot turn us against the LMS
CAUSES: dict[type[Exception], str] = {
    jwt.InvalidSignatureError: "The token's signature is wrong.",
    jwt.ExpiredSignatureError: "The token has expired (exp). If that keeps happening, a server's clock is wrong.",
    jwt.ImmatureSignatureError: "The token is dated in the future (iat). A server's clock is wrong.",
    jwt.InvalidIssuerError: "The token's issuer (iss) is not the LMS that began this launch.",
    jwt.InvalidAudienceError: "The token's audience (aud) does not include this tool's client id.",
}


class Key(Message):
    kid: Id
    n: Annotated[str, StringConstraints(pattern=r"^[!-~]+$")]
    e: Id


def verified(platform: Platform, token: str) -> dict[str, Any]:
    try:
        header = jwt.get_unverified_header(token)
    except (jwt.InvalidTokenError, RecursionError):
        raise Refusal("The id_token is missing, or is not a JSON Web Token.", 400) from None
    if header.get("alg") != "RS256":
        raise Refusal("The token's algorithm (alg) is not RS256.", 400)
    if not header.get("kid"):
        raise Refusal("The token names no key (kid).", 400)
    try:
        claims = _decode_with_current_keys(platform, token, header["kid"])
    except (jwt.PyJWTError, ValueError, TypeError, OverflowError) as error:
        raise Refusal(CAUSES.get(type(error), f"The token is not valid: {str(error).rstrip('.')}."), 400) from None
    is_shared = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
    if claims.get("azp", None if is_shared else platform.client_id) != platform.client_id:
        raise Refusal("The token's authorised party (azp) is missing, or is not this tool's client id.", 400)
    return claims


def _decode_with_current_keys(platform: Platform, token: str, kid: str) -> dict[str, Any]:
    if not _takes_turn_to_refresh(platform):
        with suppress(jwt.InvalidKeyError, jwt.InvalidSignatureError):
            return _decode(platform, token, kid)
    try:
        _refresh_keys(platform)
    except outbound.LmsError as fault:
        if not any(key["kid"] == kid for key in platform.keys):  # an old copy serves while the address is down
            raise Refusal(f"The LMS's keys could not be read. {fault}", 400) from None
    return _decode(platform, token, kid)


def _takes_turn_to_refresh(platform: Platform) -> bool:
    """Whether this launch is the one to read old keys again. The rest do not wait for an address that may be down."""
    stale = Platform.objects.filter(pk=platform.pk, keys_last_until__lt=timezone.now())
    return platform.keys_last_until < timezone.now() and bool(stale.update(keys_last_until=timezone.now() + TURN))


def _decode(platform: Platform, token: str, kid: str) -> dict[str, Any]:
    key = next((key for key in platform.keys if key["kid"] == kid), None)
    if key is None:
        raise jwt.InvalidKeyError("the LMS does not publish the key (kid) that it names")
    return jwt.decode(
        token,
        jwt.PyJWK({"kty": "RSA", **key}, "RS256").key,
        algorithms=["RS256"],
        issuer=[platform.issuer],
        audience=platform.client_id,
        leeway=LEEWAY_SECONDS,
        options={"require": ["iss", "aud", "exp", "iat", "nonce"], "verify_sub": False, "verify_jti": False},
    )


def _refresh_keys(platform: Platform) -> None:
    """Reads the platform's keys again.

    A read counts once it has ended, so that a class which arrives at once with a new key is not turned away.
    """
    counter, since = f"lti-key-reads-{platform.pk}", time.time() - READS_SECONDS
    if sum(moment > since for moment in cache.get(counter, [])) >= MOST_READS:
        platform.refresh_from_db(fields=["keys"])
        return
    try:
        _read_keys(platform)
    finally:
        cache.set(counter, [time.time(), *cache.get(counter, [])][:MOST_READS], READS_SECONDS)


def _read_keys(platform: Platform) -> None:
    published = outbound.call("GET", platform.keys_url, platform.trusted, {}).json()
    if not (isinstance(published, dict) and isinstance(published.get("keys"), list)):
        raise outbound.LmsError("Its keys address does not give a key set.")
    platform.keys, platform.keys_last_until = [], timezone.now() + KEYS_LAST
    for key in published["keys"]:
        with suppress(Refusal):  # a key of another kind
            platform.keys.append(Key.read(key, "A key").model_dump())
    platform.save(update_fields=["keys", "keys_last_until"])
