"""What is known of one step."""

from typing import NamedTuple


class Judgement(NamedTuple):
    holds: bool
    is_proved: bool = False
    example: str = ""  # Markdown, for a step that is false
    slip: str = ""


PROVED, HOLDS = Judgement(True, True), Judgement(True)
SIGNS_THAT_HOLD = {"=": {0}, "≠": {-1, 1}, "<": {-1}, "≤": {-1, 0}, ">": {1}, "≥": {0, 1}}  # of left less right
TURNED = {"=": "=", "≠": "≠", "<": ">", "≤": "≥", ">": "<", "≥": "≤"}
