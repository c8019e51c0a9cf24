from base64 import b64encode

from django import template
from django.utils.crypto import salted_hmac

from lossquiz.accounts.models import User

register = template.Library()


@register.simple_tag
def vault_of(user: User) -> dict[str, str]:
    """The name and key under which a browser keeps this person's unsent text, in any session or launch."""
    secret = salted_hmac("lossquiz.vault", str(user.pk), algorithm="sha512").digest()
    return {"key": b64encode(secret[:32]).decode(), "owner": secret[32:40].hex()}
