"""Random choices that depend on a seed and a name, and so not on what else is drawn."""

from collections.abc import Mapping
from hashlib import sha256

from exercises.families.shared.draw import USUAL_LEVEL, Draw, Option

MOST_DRAWS = 500


class Streams:
    def __init__(self, draw: Draw) -> None:
        self._salt = draw.pick(range(2**53))

    def named(self, *name: object, offered: Mapping[str, Option] = {}) -> Draw:
        seed = int.from_bytes(sha256(repr((self._salt, *name)).encode()).digest())
        return Draw(seed, USUAL_LEVEL, offered, {})
