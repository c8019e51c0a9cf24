"""What can be said of an answer. Stored JSON and the API hold these strings."""

from enum import StrEnum


class Verdict(StrEnum):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    INVALID = "invalid"  # it cannot be read, and costs no attempt
    UNMARKED = "unmarked"  # it waits for the staff
    WITHHELD = "withheld"  # the student may not know yet
