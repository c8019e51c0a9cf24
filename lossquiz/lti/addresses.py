from urllib.parse import urlencode, urlsplit

from lossquiz.core.ui.links import public_url


def of_tool(*platform_id: int) -> dict[str, str]:
    """Our addresses, as an LMS's registration form asks for them."""
    return {
        "login": public_url("lti_login", *platform_id),
        "launch": public_url("lti_launch"),
        "keys": public_url("lti_keys"),
    }


def extended(url: str, step: str = "", /, **query: str) -> str:
    """Adds a step to an LMS's address, or parameters. Its own query stays as the LMS wrote it."""
    parts = urlsplit(url)
    path = f"{parts.path.rstrip('/')}/{step}" if step else parts.path
    return parts._replace(path=path, query="&".join(filter(None, [parts.query, urlencode(query)]))).geturl()
