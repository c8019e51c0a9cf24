"""Sending one message, or saying in plain words why it was not sent."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.mail import get_connection, send_mail

LONGEST_REPLY = 200


class NotSent(Exception):
    """A message could not be sent. The error's text is for staff, and names no password."""

    def __init__(self, cause: str, *, is_final: bool) -> None:
        super().__init__(cause)
        self.is_final = is_final  # another try would end the same way


def send(address: str, subject: str, text: str) -> None:
    with _explained():
        send_mail(" ".join(subject.split()), text, None, [address])


def check_server() -> None:
    """Connects and signs in, and sends nothing."""
    with _explained(), get_connection():
        pass


@contextmanager
def _explained() -> Iterator[None]:
    if not settings.SENDS_EMAIL:  # Django would try this machine's port 25
        raise NotSent("This site sends no email.", is_final=True)
    try:
        yield
    except smtplib.SMTPRecipientsRefused as error:
        (reply,) = error.recipients.values()
        raise _refusal("the address", *reply) from error
    except smtplib.SMTPAuthenticationError as error:
        raise _refusal("this site's sign-in", error.smtp_code, error.smtp_error) from error
    except smtplib.SMTPResponseException as error:
        raise _refusal("the message", error.smtp_code, error.smtp_error) from error
    except ssl.SSLCertVerificationError as error:
        raise NotSent(f"The mail server's certificate is not trusted: {error.verify_message}", is_final=True) from error
    except OSError as error:
        raise NotSent(f"The connection to the mail server failed: {error}", is_final=False) from error
    except ValueError as error:
        raise NotSent(f"The message cannot be addressed: {error}", is_final=True) from error


def _refusal(what: str, code: int, reply: bytes | str) -> NotSent:
    said = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    said = " ".join(said.replace("\0", "").split())[:LONGEST_REPLY]
    return NotSent(f"The mail server refused {what}: {code} {said}", is_final=code >= 500)
