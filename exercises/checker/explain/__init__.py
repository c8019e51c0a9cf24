"""Step three: why an answer is incorrect, in words that do not give the key away."""

from typing import NamedTuple


class Feedback(NamedTuple):
    message: str
    revealed: str = ""  # holds values of the key
