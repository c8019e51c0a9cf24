"""How people sign in on this site, as an administrator has set it."""

import time
from functools import lru_cache
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from lossquiz.accounts.models import SignInRules
from lossquiz.core.refusal import Refusal

REMEMBERED_SECONDS = 5  # every request asks, so a change takes this long to reach the other processes


def stored() -> SignInRules:
    return SignInRules.objects.first() or SignInRules(pk=1)


def requires_second_factor() -> bool:
    return _was_required(time.monotonic() // REMEMBERED_SECONDS)


@lru_cache(1)
def _was_required(period: float) -> bool:
    return stored().requires_second_factor


def require_passwords() -> None:
    """Refuses to sign somebody in by a password, or to set one, where the site has none."""
    if not (rules := stored()).allows_passwords:
        raise Refusal(f"This site has no passwords. Sign in with {rules.provider}.", 403)


@receiver(post_save, sender=SignInRules)
def _forget(**_: Any) -> None:
    _was_required.cache_clear()
