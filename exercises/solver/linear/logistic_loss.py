"""The logistic loss and the sigmoid, at the precision of gmpy2's context."""

from gmpy2 import exp, log1p, mpfr, mpq

_FAR = 10_000  # exp(-_FAR) stands for anything smaller, whose fraction could fill the memory


def logistic_loss(margin: mpq | mpfr) -> mpfr:
    return max(-margin, 0) + log1p(_tail(margin))


def sigmoid(score: mpq | mpfr) -> mpfr:
    tail = _tail(score)
    return (1 if score > 0 else tail) / (1 + tail)


def _tail(score: mpq | mpfr) -> mpfr:
    return exp(-min(abs(score), _FAR))
