"""A second factor: codes from an authenticator app (TOTP), and recovery codes for when it is lost."""

import secrets
from datetime import timedelta
from hashlib import sha256
from math import ceil

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from pyotp import TOTP
from pyotp.utils import strings_equal

from lossquiz.accounts import rules
from lossquiz.accounts.models import SecondFactor, User
from lossquiz.core.refusal import Refusal

PASSED = "second_factor"  # in the session, once a code has been given
RECOVERY_CODES, FREE_TRIES, LONGEST_WAIT = 10, 5, timedelta(days=1)
WRONG = "That code is not right. Each works once, so you may need to wait for your app's next."


def is_staff(user: User) -> bool:
    return user.is_admin or user.can_teach or user.memberships.exclude(role="student").exists()


def is_required(user: User) -> bool:
    return rules.requires_second_factor() and is_staff(user)


def owes_code(request: HttpRequest, user: User) -> bool:
    """Whether the session's user has still to give a code, or to set up a second factor."""
    return PASSED not in request.session if user.has_second_factor else is_required(user)


def held_user(request: HttpRequest) -> User | None:
    """Whoever has signed in to this session but for a code. To every other page they are a visitor."""
    user = auth.get_user(request)
    return user if isinstance(user, User) and owes_code(request, user) else None


def admit(request: HttpRequest) -> None:
    request.session.cycle_key()
    request.session[PASSED] = True


@transaction.atomic
def set_up(user: User, secret: str, code: str) -> list[str]:
    """Gives the user a second factor, once a code shows that their app has its secret. Returns the recovery codes."""
    if not (step := _step_of(secret, code)):
        raise Refusal("That code is not right. Check that your phone's clock is, and type the code that it shows now.")
    if not User.objects.filter(pk=user.pk, has_second_factor=False).update(has_second_factor=True):
        raise Refusal("This account has a second factor already.", 409)
    SecondFactor.objects.create(user=user, secret=secret, last_step=step)
    return renew_recovery_codes(user)


def renew_recovery_codes(user: User) -> list[str]:
    codes = ["-".join(secrets.token_hex(2) for _ in range(4)) for _ in range(RECOVERY_CODES)]
    SecondFactor.objects.filter(user=user).update(recovery_codes=[*map(_digest, codes)])
    return codes


@transaction.atomic
def remove(user: User) -> None:
    User.objects.filter(pk=user.pk).update(has_second_factor=False)
    SecondFactor.objects.filter(user=user).delete()


def use_code(user: User, code: str) -> None:
    """Uses up a code of either sort, or refuses it. After a few wrong ones, each doubles the wait for the next try."""
    now = timezone.now()
    with transaction.atomic():
        factor = SecondFactor.objects.select_for_update().get(user=user)
        if factor.waits_until and now < factor.waits_until:
            minutes = ceil((factor.waits_until - now) / timedelta(minutes=1))
            raise Refusal(f"Too many wrong codes were tried. Try again in {minutes} min.", 429)
        is_right = _take(factor, code)
        factor.wrong_codes = 0 if is_right else factor.wrong_codes + 1
        if (excess := factor.wrong_codes - FREE_TRIES) >= 0:
            factor.waits_until = now + min(timedelta(minutes=2 ** min(excess, 20)), LONGEST_WAIT)
        factor.save()
    if not is_right:
        raise Refusal(WRONG)


def _take(factor: SecondFactor, code: str) -> bool:
    if (step := _step_of(factor.secret, code)) > factor.last_step:
        factor.last_step = step
    elif _digest(code) in factor.recovery_codes:
        factor.recovery_codes.remove(_digest(code))
    else:
        return False
    return True


def _step_of(secret: str, code: str) -> int:
    """The half minute whose code this is, or 0. The two beside the present count, since phones' clocks drift."""
    app = TOTP(secret)
    now = app.timecode(timezone.now())
    return next((step for step in (now + 1, now, now - 1) if strings_equal(app.generate_otp(step), _plain(code))), 0)


def _plain(code: str) -> str:
    return "".join(filter(str.isalnum, code)).lower()


def _digest(code: str) -> str:
    return sha256(_plain(code).encode()).hexdigest()
