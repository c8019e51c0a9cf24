"""What an exam may demand of whoever sits it: a code, a network and Safe Exam Browser."""

import re
from datetime import timedelta
from hashlib import sha256
from hmac import compare_digest
from ipaddress import IPv6Address, ip_address

from django.utils import timezone

from lossquiz.accounts.origin import Origin
from lossquiz.assessment.problemsets.models import Assignment
from lossquiz.assessment.problemsets.policy import browser_keys_in, networks_in
from lossquiz.core.refusal import Refusal

FREE_GUESSES, WAIT = 5, timedelta(minutes=1)
MOST_DEVICES = 10


def code_for(assignment: Assignment) -> str:
    sitting = assignment.sitting
    return (sitting and sitting.access_code) or assignment.problem_set.access_code


def refusal_of_code(assignment: Assignment, typed: str) -> Refusal | None:
    """Why the code does not let the student start. It is returned, since raising would undo the count of guesses."""
    code, now = _plain(code_for(assignment)), timezone.now()
    if not code:
        return None
    if not _plain(typed):
        return Refusal("This exam needs the access code that the invigilator gives out.", 403)
    if assignment.code_waits_until and now < assignment.code_waits_until:
        return Refusal("Too many wrong codes were tried. Wait a minute, then try again.", 429)
    if compare_digest(_plain(typed), code):
        return None
    assignment.wrong_codes += 1
    assignment.code_waits_until = now + WAIT if assignment.wrong_codes >= FREE_GUESSES else None
    assignment.save(update_fields=["wrong_codes", "code_waits_until"])
    return Refusal("That is not the access code.", 403)


def _plain(code: str) -> bytes:
    """A code is read out, so neither case nor spaces matter."""
    return re.sub(r"\s", "", code).casefold().encode(errors="replace")


def is_confined(assignment: Assignment) -> bool:
    """Whether the questions are for the exam room only. They stay so until the last sitting is over."""
    problem_set = assignment.problem_set
    if assignment.member.is_staff or not (problem_set.networks or problem_set.browser_keys):
        return False
    return problem_set.is_still_to_close or not assignment.terms_for().is_closed


def require_in_room(assignment: Assignment, origin: Origin) -> None:
    problem_set = assignment.problem_set
    if not is_confined(assignment):
        return
    if problem_set.networks and not _is_within(origin.address, problem_set.networks):
        raise Refusal(f"This exam opens only on the exam room's network, and you are at {origin.address:.45}.", 403)
    if problem_set.browser_keys and not _is_exam_browser(origin, problem_set.browser_keys):
        raise Refusal("This exam opens only in Safe Exam Browser, with the settings that your instructor gave.", 403)


def _is_within(address: str, networks: str) -> bool:
    try:
        found = ip_address(address)
    except ValueError:
        return False
    found = (isinstance(found, IPv6Address) and found.ipv4_mapped) or found
    return any(found in network for network in networks_in(networks))


def _is_exam_browser(origin: Origin, keys: str) -> bool:
    """Safe Exam Browser sends the SHA-256 of each request's address followed by its key."""
    expected = (sha256(f"{origin.url}{key}".encode()).hexdigest().encode() for key in browser_keys_in(keys))
    return any(compare_digest(each, sent.lower().encode()) for each in expected for sent in origin.browser_hashes)


def note_device(assignment: Assignment, origin: Origin) -> None:
    """Records that a running exam has passed to another device. It costs no query while it stays on one."""
    devices = assignment.devices
    is_new = assignment.started_at and origin.device and devices[-1:] != [origin.device]
    if is_new and not assignment.terms_for().is_closed:
        assignment.devices = [*(each for each in devices if each != origin.device), origin.device][-MOST_DEVICES:]
        assignment.switched_at = timezone.now()
        assignment.save(update_fields=["devices", "switched_at"])


def admit(assignment: Assignment, origin: Origin) -> None:
    """Call it before a student's request reads or answers an exam's questions."""
    require_in_room(assignment, origin)
    note_device(assignment, origin)
