"""Every request to an LMS. Its addresses come from outside, so each is checked before anything connects to it."""

import ipaddress
import json
import re
import socket
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3
from django.conf import settings
from django.utils.html import strip_tags
from requests.adapters import HTTPAdapter

from lossquiz.core.refusal import Refusal

CONNECT_SECONDS, REPLY_SECONDS = 4, 10
MOST_BYTES = 20_000_000
LONGEST_WAIT_SECONDS = 3600
MESSAGE = re.compile(r'"(?:message|errorMessage|error_description|reason)":\s*"((?:[^"\\]|\\.)*)"')


class LmsError(Refusal):
    """A call failed. If it `is_transient`, it is worth another try. `answer` is the LMS's status, if it gave one."""

    def __init__(self, message: str, *, is_transient: bool = False, answer: int = 0, wait: float = 0) -> None:
        super().__init__(message, 502)
        self.is_transient, self.answer, self.wait = is_transient, answer, wait


@dataclass(frozen=True)
class Reply:
    body: bytes
    next_page: str

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise LmsError("The LMS's reply is not JSON.", is_transient=True) from None


def scheme_and_host(url: str) -> str:
    """The start of a plain web address, and empty for anything else."""
    with suppress(ValueError):
        parts = urlsplit(url)
        is_plain = url.isprintable() and not {" ", "\\"} & set(url) and "@" not in parts.netloc
        if is_plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.hostname}"
    return ""


def is_public(address: str) -> bool:
    found = ipaddress.ip_address(address)
    if isinstance(found, ipaddress.IPv6Address):
        is_translated = found in ipaddress.ip_network("64:ff9b::/96")
        found = ipaddress.IPv4Address(found.packed[-4:]) if is_translated else found.ipv4_mapped or found
    return found.is_global and not found.is_multicast


def vet(url: str, trusted: Collection[str]) -> str | None:
    """Checks an address. Gives the public IP address to connect to, or none for a host that an administrator typed."""
    origin = scheme_and_host(url)
    if not origin:
        raise LmsError(f"{url[:200]!r} is not a web address.")
    if origin in trusted:
        return None
    only_by_hand = "That is allowed only where an administrator entered the address by hand."
    if not origin.startswith("https:"):
        raise LmsError(f"{origin} uses plain http. {only_by_hand}")
    try:
        found = socket.getaddrinfo(urlsplit(url).hostname, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise LmsError(f"The name in {origin} could not be looked up.", is_transient=True) from None
    addresses = [str(each[4][0]) for each in found]
    if not all(map(is_public, addresses)):
        raise LmsError(f"{origin} is a private address. {only_by_hand}")
    return addresses[0]


def call(method: str, url: str, trusted: Collection[str], headers: dict[str, str], **content: Any) -> Reply:
    """Sends one request to a checked address. Redirects are not followed, since they would pass by the check."""
    address = vet(url, trusted)
    # Canvas refuses a request that has no User-Agent.
    headers = {"User-Agent": f"LossQuiz ({settings.PUBLIC_URL})", "Accept": "application/json", **headers}
    if address:
        headers["Host"] = urlsplit(url).netloc
    session, deadline = requests.Session(), time.monotonic() + REPLY_SECONDS
    session.auth = lambda request: request  # or a .netrc file would replace our token
    for scheme in "http://", "https://":
        session.mount(scheme, _connections_to(address))
    options = {"timeout": (CONNECT_SECONDS, REPLY_SECONDS), "allow_redirects": False, "stream": True, **content}
    try:
        with session.request(method, url, headers=headers, **options) as reply:
            body = _read(reply, deadline)
    except (requests.Timeout, urllib3.exceptions.ReadTimeoutError, TimeoutError):
        raise LmsError(f"{scheme_and_host(url)} did not answer in time.", is_transient=True) from None
    except requests.exceptions.SSLError:
        raise LmsError(f"The certificate of {scheme_and_host(url)} could not be verified.", is_transient=True) from None
    except (requests.RequestException, urllib3.exceptions.HTTPError, UnicodeError):
        raise LmsError(f"{scheme_and_host(url)} could not be reached.", is_transient=True) from None
    if reply.status_code >= 300:
        raise _fault(reply, body)
    return Reply(body, reply.links.get("next", {}).get("url", ""))


@lru_cache(32)
def _connections_to(address: str | None) -> HTTPAdapter:
    """A pool of connections to a host.

    It is kept, since a TLS handshake costs more than the rest of sending a score.
    """
    return _Pinned(address) if address else HTTPAdapter()


class _Pinned(HTTPAdapter):
    """Connects to the address that was checked, as a second look-up of the name could give another."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self.address = address

    def get_connection_with_tls_context(self, request: Any, verify: Any, proxies: Any = None, cert: Any = None) -> Any:
        if requests.utils.select_proxy(request.url, proxies):
            return super().get_connection_with_tls_context(request, verify, proxies, cert)
        where, options = self.build_connection_pool_key_attributes(request, verify, cert)
        named = {**options, "server_hostname": where["host"]}
        return self.poolmanager.connection_from_host(self.address, where["port"], "https", named)


def _read(reply: requests.Response, deadline: float) -> bytes:
    body = bytearray()
    while piece := reply.raw.read1(65536, decode_content=True):
        body += piece
        if len(body) > MOST_BYTES:
            raise LmsError(f"The LMS's reply is larger than {MOST_BYTES // 10**6} MB.")
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)


def _fault(reply: requests.Response, body: bytes) -> LmsError:
    status = reply.status_code
    text = body[:2000].decode(errors="replace").replace("\0", "")
    said = " ".join(strip_tags(" ".join(MESSAGE.findall(text)) or text).split())[:300]
    # Canvas has throttled with 403. A timestamp that is not later than the last is 400 or, in Moodle, 409.
    is_transient = status >= 500 or status in (401, 408, 409, 429) or "rate limit" in text.lower()
    is_transient |= status == 400 and "timestamp" in text.lower()
    message = f"The LMS answered {status}{f', “{said}”' if said else ''}."
    return LmsError(
        message, is_transient=is_transient, answer=status, wait=_seconds(reply.headers.get("Retry-After", ""))
    )


def _seconds(retry_after: str) -> float:
    with suppress(ValueError, OverflowError):
        is_number = retry_after.replace(".", "", 1).isdecimal()
        seconds = float(retry_after) if is_number else parsedate_to_datetime(retry_after).timestamp() - time.time()
        return min(max(seconds, 0), LONGEST_WAIT_SECONDS)
    return 0
