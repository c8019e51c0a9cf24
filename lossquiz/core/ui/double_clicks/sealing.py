"""Encrypts a stored reply under a key that only its form gives, since it can hold a session, token or password link."""

import json
from base64 import b64decode, b64encode, urlsafe_b64encode

from cryptography.fernet import Fernet
from django.http import HttpResponse


def seal(response: HttpResponse, key: bytes) -> bytes:
    fields = {
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [[cookie.key, cookie.value, dict(cookie)] for cookie in response.cookies.values()],
        "policy": {name: value for name, value in vars(response).items() if name.startswith("_csp_")},
        "content": b64encode(response.content).decode(),
    }
    return Fernet(urlsafe_b64encode(key)).encrypt(json.dumps(fields).encode())


def unseal(sealed: bytes, key: bytes) -> HttpResponse:
    fields = json.loads(Fernet(urlsafe_b64encode(key)).decrypt(sealed))
    response = HttpResponse(b64decode(fields["content"]), status=fields["status"], headers=fields["headers"])
    for name, value, attributes in fields["cookies"]:
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    vars(response).update(fields["policy"])
    return response
