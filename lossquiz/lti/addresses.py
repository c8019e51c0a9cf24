from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.urls import reverse


def of(route: str, *arguments: object) -> str:
    return f"{settings.PUBLIC_URL}{reverse(route, args=arguments)}"


def of_tool(*platform_id: int) -> dict[str, str]:
    """What an LMS's own form asks for."""
    return {"login": of("lti_login", *platform_id), "launch": of("lti_launch"), "keys": of("lti_keys")}


def extended(url: str, step: str = "", /, **query: str) -> str:
    """With a further step in its path, or further parameters. Its own query stays as the LMS wrote it."""
    parts = urlsplit(url)
    path = f"{parts.path.rstrip('/')}/{step}" if step else parts.path
    return parts._replace(path=path, query="&".join(filter(None, [parts.query, urlencode(query)]))).geturl()
