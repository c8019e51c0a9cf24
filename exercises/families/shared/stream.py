"""Random numbers that a seed will give for ever, since a regrade makes a stored question again from its seed.

NumPy promises that of PCG64's raw words, but not of its sampling. So the Fisher-Yates shuffle and Marsaglia and Tsang's
ziggurat are written here, arranged to draw what NumPy 2.4's `default_rng` does, as release 0.1.0 used it.
"""

from collections.abc import Iterator
from itertools import chain
from math import erfc, exp, log, log1p, pi, sqrt

from numpy.random import PCG64

_LOW_32, _WORDS_A_BATCH = 2**32 - 1, 128
_TAIL, _LAYERS = 3.6541528853610088, 256  # where the bell's tail starts, if it is cut into that many equal areas


class Stream:
    def __init__(self, seed: int) -> None:
        if seed < 0:
            raise ValueError("A seed cannot be negative.")
        generator = PCG64(seed)
        batches = iter(lambda: generator.random_raw(_WORDS_A_BATCH).tolist(), None)
        self._words: Iterator[int] = chain.from_iterable(batches)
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
