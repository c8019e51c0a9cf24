"""Our signing keys. A new one is published a day before it signs, and the old one for a day after it stops."""

import secrets
import time
from datetime import timedelta
from functools import lru_cache
from typing import Any

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.db import transaction
from django.utils import timezone
from jwt.algorithms import RSAAlgorithm

from lossquiz.lti.models import SigningKey

OVERLAP = timedelta(days=1)
TOKEN_SECONDS = 300


def sign(claims: dict[str, Any]) -> str:
    key, now = _signer(), int(time.time())
    # A little in the past, since an LMS whose clock is behind ours refuses a token from its future.
    times = {"iat": now - 5, "exp": now + TOKEN_SECONDS, "jti": secrets.token_hex(16)}
    return jwt.encode(claims | times, _loaded(key.pem), "RS256", headers={"kid": key.kid})


def published() -> list[SigningKey]:
    _signer()
    keys = SigningKey.objects.order_by("signs_from", "pk")
    settled = keys.filter(signs_from__lte=timezone.now() - OVERLAP).last()
    return list(keys.filter(signs_from__gte=settled.signs_from) if settled else keys)


def key_set() -> dict[str, Any]:
    def public(key: SigningKey) -> dict[str, Any]:
        numbers = RSAAlgorithm.to_jwk(_loaded(key.pem).public_key(), as_dict=True)
        return {"kty": "RSA", "n": numbers["n"], "e": numbers["e"], "kid": key.kid, "alg": "RS256", "use": "sig"}

    return {"keys": [public(key) for key in published()]}


def rotate(*, at_once: bool = False) -> SigningKey:
    """Makes a new signing key.

    `at_once` is for a key that has leaked: calls then fail until each LMS has read the new one.
    """
    kept, pem = [] if at_once else [key.pk for key in published()], _new_pem()
    with transaction.atomic():
        SigningKey.objects.exclude(pk__in=kept).delete()
        return SigningKey.objects.create(pem=pem, signs_from=timezone.now() + (timedelta() if at_once else OVERLAP))


def _signer() -> SigningKey:
    keys = SigningKey.objects.order_by("signs_from", "pk")
    found = keys.filter(signs_from__lte=timezone.now()).last() or keys.first()
    return found or SigningKey.objects.create(pem=_new_pem(), signs_from=timezone.now())


def _new_pem() -> str:
    key, form = rsa.generate_private_key(65537, 2048), serialization.PrivateFormat.PKCS8
    return key.private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption()).decode()


@lru_cache(8)
def _loaded(pem: str) -> rsa.RSAPrivateKey:
    key = serialization.load_pem_private_key(pem.encode(), None, unsafe_skip_rsa_key_validation=True)
    assert isinstance(key, rsa.RSAPrivateKey)
    return key
