import base64
import hmac
import time


def code_of(key, moment=None):
    """What an authenticator app shows, by RFC 6238."""
    digest = hmac.digest(base64.b32decode(key), int((moment or time.time()) // 30).to_bytes(8), "sha1")
    start = digest[-1] & 15
    return f"{int.from_bytes(digest[start : start + 4]) % 2**31 % 10**6:06}"
