"""The link that makes the first administrator. It is void as soon as there is one."""

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

from lossquiz.accounts.models import User
from lossquiz.core.ui.links import public_url


def setup_link() -> str | None:
    if User.objects.filter(is_admin=True).exists():
        return None
    token = salted_hmac(__name__, "setup", algorithm="sha256").hexdigest()[:40]
    return public_url("setup", token)


def is_setup_link(path: str) -> bool:
    link = setup_link()
    return link is not None and constant_time_compare(link, f"{settings.PUBLIC_URL}{path}")
