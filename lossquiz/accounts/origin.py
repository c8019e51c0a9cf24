"""Where a request comes from, as far as an exam cares."""

from typing import NamedTuple


class Origin(NamedTuple):
    address: str = ""
    device: str = ""  # a digest of the sign-in, the launch from an LMS or the API token
    browser_hashes: tuple[str, ...] = ()  # that Safe Exam Browser sent
    url: str = ""  # which those are hashes of
