"""Throttles password guesses that are spread over many usernames.

A lecture hall shares one address with whoever guesses from inside it, so an address is never shut out. What is refused
is the password that is being tried on everybody, and further guesses at a name that has had its share.
"""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from lossquiz.accounts.models import WrongGuess
from lossquiz.core.refusal import Refusal

MINUTES = 15
NAMES_A_PASSWORD = 10
NAMES_OF_A_CROWD, TRIES_IN_A_CROWD = 100, 2
FEW_TRIES = (
    f"Wrong passwords for many accounts have come from your network, so each has {TRIES_IN_A_CROWD} tries in "
    f"{MINUTES} minutes. A browser in which you last signed in is not affected, and nor is a password link."
)


def guess_of(username: str, password: str, address: str) -> WrongGuess:
    """An unsaved record of a guess. It may be close to a real password, so too little is kept to search for."""
    return WrongGuess(name=_digest(username), password=_digest(password)[:4], address=_digest(address))


def require_allowed(guess: WrongGuess) -> None:
    """Refuses a guess that looks like spraying. Call it before checking the password, so that it tells nothing."""
    if _has_names(_recent().filter(password=guess.password), NAMES_A_PASSWORD):
        raise Refusal(
            f"That password has been tried on many accounts, so it was not checked. If it is yours, wait {MINUTES} "
            "minutes or ask for a password link, and choose another.",
            429,
        )
    if _recent().filter(name=guess.name, address=guess.address).count() >= TRIES_IN_A_CROWD and _is_crowded(guess):
        raise Refusal(f"This account has had its tries for now. {FEW_TRIES}", 429)


def note_wrong(guess: WrongGuess) -> None:
    WrongGuess.objects.filter(at__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
    guess.save()
    if _is_crowded(guess):
        raise Refusal(f"That username and password do not match. {FEW_TRIES}", 429)


def forgive(username: str, address: str) -> None:
    """Forgets a user's wrong guesses from an address once they have signed in there."""
    slips = WrongGuess.objects.filter(name=_digest(username), address=_digest(address))
    if slips.exists():  # which spares most sign-ins a write
        slips.delete()


def _is_crowded(guess: WrongGuess) -> bool:
    return _has_names(_recent().filter(address=guess.address), NAMES_OF_A_CROWD)


def _has_names(guesses: QuerySet[WrongGuess], count: int) -> bool:
    return guesses.values("name").distinct()[:count].count() == count


def _recent() -> QuerySet[WrongGuess]:
    return WrongGuess.objects.filter(at__gte=timezone.now() - timedelta(minutes=MINUTES))


def _digest(text: str) -> str:
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()[:32]
