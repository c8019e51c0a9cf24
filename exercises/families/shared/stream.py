"""Random numbers that a seed will give for ever, since a regrade makes a stored question again from its seed.

No library promises that of its sampling. The algorithms are O'Neill's PCG64 and seed mixing, the Fisher-Yates shuffle,
and Marsaglia and Tsang's ziggurat, arranged to draw what NumPy 2.4's `default_rng` does, as release 0.1.0 used it.
"""

from collections.abc import Callable, Iterator
from itertools import permutations
from math import erfc, exp, log, log1p, pi, sqrt

_LOW_32, _LOW_64, _LOW_128 = 2**32 - 1, 2**64 - 1, 2**128 - 1
_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
_TAIL, _LAYERS = 3.6541528853610088, 256  # where the bell's tail starts, if it is cut into that many equal areas


class Stream:
    def __init__(self, seed: int) -> None:
        if seed < 0:
            raise ValueError("A seed cannot be negative.")
        self._words = _pcg64(*_mixed(seed))
        self._halves = (half for word in self._words for half in (word & _LOW_32, word >> 32))

    def uniform(self) -> float:
        """From 0 up to, and without, 1."""
        return (next(self._words) >> 11) * 2.0**-53

    def permutation(self, size: int) -> list[int]:
        order = list(range(size))
        for last in range(size - 1, 0, -1):
            mask = (1 << last.bit_length()) - 1
            for half in self._halves:
                if (other := half & mask) <= last:
                    break
            order[last], order[other] = order[other], order[last]
        return order

    def normal(self) -> float:
        """A point in a random layer of the bell's cover, kept if it is under the bell."""
        while True:
            word = next(self._words)
            layer, is_negative, across = word & 0xFF, word >> 8 & 1, (word >> 9 & 2**52 - 1) * 2.0**-52
            x = across * _WIDTHS[layer]
            inner = _WIDTHS[layer - 1] if layer != 1 else 0
            if x >= inner and layer == 0:
                return self._in_the_tail() * (-1 if word >> 17 & 1 else 1)
            if x < inner or self._between(_bell(_WIDTHS[layer]), _bell(inner)) < _bell(x):
                return -x if is_negative else x

    def _between(self, low: float, high: float) -> float:
        return low + (high - low) * self.uniform()

    def _in_the_tail(self) -> float:
        while True:
            beyond = -log1p(-self.uniform()) / _TAIL
            if -2 * log1p(-self.uniform()) > beyond**2:
                return _TAIL + beyond


def _pcg64(start: int, sequence: int) -> Iterator[int]:
    step = (2 * sequence + 1) & _LOW_128
    state = (step + start) * _MULTIPLIER + step
    while True:
        state = (state * _MULTIPLIER + step) & _LOW_128
        folded = (state >> 64 ^ state) & _LOW_64
        yield (folded << 64 | folded) >> (state >> 122) & _LOW_64


def _mixed(seed: int) -> tuple[int, int]:
    """Two numbers of 128 bits, each bit of which depends on all of the seed."""
    words = [seed >> shift & _LOW_32 for shift in range(0, max(seed.bit_length(), 128), 32)]
    hashed = _hasher(0x43B0D7E5, 0x931E8875)
    pool = list(map(hashed, words[:4]))

    def stir(place: int, word: int) -> None:
        blend = (0xCA01F9DD * pool[place] - 0x4973F715 * hashed(word)) & _LOW_32
        pool[place] = blend ^ blend >> 16

    for source, place in permutations(range(4), 2):
        stir(place, pool[source])
    for word in words[4:]:
        for place in range(4):
            stir(place, word)
    a, b, c, d, e, f, g, h = map(_hasher(0x8B51F9DD, 0x58F38DED), pool * 2)
    return b << 96 | a << 64 | d << 32 | c, f << 96 | e << 64 | h << 32 | g


def _hasher(salt: int, multiplier: int) -> Callable[[int], int]:
    """A hash of 32 bits whose salt moves on with each use."""

    def hashed(word: int) -> int:
        nonlocal salt
        word, salt = word ^ salt, salt * multiplier & _LOW_32
        word = word * salt & _LOW_32
        return word ^ word >> 16

    return hashed


def _bell(x: float) -> float:
    return exp(-x * x / 2)


def _widths() -> list[float]:
    """Of the base, which stands for the tail too, and then of the other layers from the top down."""
    area = _TAIL * _bell(_TAIL) + sqrt(pi / 2) * erfc(_TAIL / sqrt(2))
    upwards = [_TAIL]
    while len(upwards) < _LAYERS - 1:
        upwards.append(sqrt(-2 * log(_bell(upwards[-1]) + area / upwards[-1])))
    return [area / _bell(_TAIL), *reversed(upwards)]


_WIDTHS = _widths()
