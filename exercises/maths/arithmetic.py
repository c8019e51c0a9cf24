"""Exact rationals where possible, and otherwise intervals that are sure to hold the true value.

Only one step is not a proof: an interval that straddles zero is taken for zero. It is allowed only at a precision far
beyond every digit that the operands could hide, and gives `Gap.UNKNOWN` until then.
"""

import operator
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from threading import get_ident
from typing import Any, NamedTuple, TypeAlias

import gmpy2
from gmpy2 import get_exp, mpfr, mpq

from exercises.maths.radicals import exact_root

Exact: TypeAlias = Any  # gmpy2.mpq

ZERO, ONE, _TWO = mpq(0), mpq(1), mpq(2)
_NOUGHT = mpfr(0)
LONGEST_EXACT = 2**15  # bits
BLUR_BITS = 360
_LARGEST_MAGNITUDE = 2**27  # a power of two


class Gap(IntEnum):
    """Why there is no value. Of two gaps, the greater prevails."""

    UNKNOWN = 1  # too large or too fine to compute
    POLE = 2  # a division by zero, or the logarithm of zero
    OUTSIDE = 3  # a root or logarithm of a negative number
    ABSENT = 4  # undefined whatever the symbols are, as `y_3` or `1/(n - 2)` with two readings


class Ball(NamedTuple):
    """A non-zero number whose size is between `low` and `high`. `depth` is how many bits down detail may hide."""

    sign: int
    low: Any
    high: Any
    depth: int


# gmpy2 has no type stubs, so these unions can be named but not checked.
Number: TypeAlias = Any  # Exact | Ball
Value: TypeAlias = Any  # Number | Gap


def is_undefined(value: Value) -> bool:
    return type(value) is Gap and value is not Gap.UNKNOWN


def sign_of(number: Number) -> int:
    if type(number) is Ball:
        return number.sign
    return 1 if number > ZERO else -1 if number else 0  # `gmpy2.sign` is ten times slower


def bits_of(number: Number) -> int:
    if type(number) is Ball:
        return number.depth
    return int(max(number.numerator.bit_length(), number.denominator.bit_length()))


def magnitude_of(number: Number) -> int:
    """About the base-2 logarithm of a non-zero number's size."""
    if type(number) is Ball:
        return int(get_exp(number.high))
    return int(number.numerator.bit_length() - number.denominator.bit_length())


def rational_near(number: Number) -> Exact | None:
    """The number, or a rational very near it. `None` if that would be too long."""
    if type(number) is not Ball:
        return number
    return number.sign * mpq(number.high) if abs(magnitude_of(number)) < LONGEST_EXACT else None


@lru_cache(maxsize=256)
def _contexts(precision: int, _thread: int) -> tuple[Any, Any]:
    """MPFR's, to round down and up. Each thread has its own, since an operation sets their flags."""
    down, up = (gmpy2.context(precision=precision, round=way) for way in (gmpy2.RoundDown, gmpy2.RoundUp))
    return down, up


class Arithmetic:
    """Operations on numbers at one precision. It has its own MPFR contexts, so that threads share no precision."""

    def __init__(self, precision: int, *, is_blurred: bool = False) -> None:
        self._is_blurred = is_blurred  # whether the point itself is known only to `BLUR_BITS`
        self.precision = self.precision_needed = precision
        self.effort = 0  # beyond one unit an operation
        self._exps: dict[Number, Ball] = {}  # e^x, sinh(x) and tanh(x) often come together
        self._down, self._up = _contexts(precision, get_ident())

    def add(self, terms: Sequence[Number]) -> Value:
        exact, balls = self._split(terms, ZERO, operator.add)
        if not balls:
            return exact
        if exact:
            balls.append(self._ball(exact))
        if len(balls) == 1:
            return balls[0]
        down, up = self._down, self._up
        low = high = _NOUGHT
        for ball in balls:
            if ball.sign > 0:
                low, high = down.add(low, ball.low), up.add(high, ball.high)
            else:
                low, high = down.sub(low, ball.high), up.sub(high, ball.low)
        top = max(map(magnitude_of, balls))
        return self._between(low, high, max(ball.depth + top - magnitude_of(ball) for ball in balls), top)

    def multiply(self, factors: Sequence[Number]) -> Value:
        exact, balls = self._split(factors, ONE, operator.mul)
        if not balls or not exact:
            return exact
        product: Value = self._ball(exact)
        for ball in balls:
            if type(product) is Ball:
                low, high = self._down.mul(product.low, ball.low), self._up.mul(product.high, ball.high)
                product = self._sized(product.sign * ball.sign, low, high, max(product.depth, ball.depth))
        return product

    def power(self, base: Number, exponent: Number, *, odd_roots: bool) -> Value:
        """A power. With `odd_roots`, a negative base may have a cube root or the like."""
        sign = sign_of(base)
        if not sign:
            return ZERO if sign_of(exponent) > 0 else Gap.POLE
        if type(exponent) is not Ball and exponent.denominator == 1:
            return self._whole_power(base, exponent.numerator)
        if sign < 0:
            if not odd_roots:
                return Gap.OUTSIDE
            if type(exponent) is Ball:
                return Gap.UNKNOWN  # it may be a whole number in disguise
            if exponent.denominator % 2 == 0:
                return Gap.OUTSIDE
            size = self.power(self.absolute(base), exponent, odd_roots=False)
            return size if type(size) is Gap or exponent.numerator % 2 == 0 else self.negate(size)
        if type(exponent) is not Ball and exponent.denominator <= 1000:
            return self._whole_power(self._root(base, int(exponent.denominator)), exponent.numerator)
        logarithm = self.log(base)
        scaled = logarithm if type(logarithm) is Gap else self.multiply([exponent, logarithm])
        return scaled if type(scaled) is Gap else self.exp(scaled)

    def exp(self, number: Number) -> Value:
        if not sign_of(number):
            return ONE
        ball = self._ball(number)
        if magnitude_of(ball) > 26:
            return Gap.UNKNOWN
        if not (result := self._exps.get(number)):
            result = self._exps[number] = Ball(1, *self._image("exp", ball), ball.depth + abs(magnitude_of(ball)))
        return result

    def log(self, number: Number) -> Value:
        if sign_of(number) <= 0:
            return Gap.OUTSIDE if sign_of(number) else Gap.POLE
        return ZERO if number == ONE else self.increasing("log", number)

    def increasing(self, name: str, number: Number) -> Value:
        """MPFR's function of that name, which must increase and have a value here."""
        ball = self._ball(number)
        return self._between(*self._image(name, ball), ball.depth, 0)

    def sinh(self, number: Number) -> Value:
        return self._quotient(self._exponentials(number, -1), _TWO)

    def cosh(self, number: Number) -> Value:
        return self._quotient(self._exponentials(number, 1), _TWO)

    def tanh(self, number: Number) -> Value:
        return self._quotient(self._exponentials(number, -1), self._exponentials(number, 1))

    def sin(self, number: Number) -> Value:
        return self._wave("sin", number) if sign_of(number) else ZERO

    def cos(self, number: Number) -> Value:
        return self._wave("cos", number) if sign_of(number) else ONE

    def tan(self, number: Number) -> Value:
        below = self.cos(number)
        return Gap.POLE if below is ZERO else self._quotient(self.sin(number), below)

    def arctan(self, number: Number) -> Value:
        if not sign_of(number):
            return ZERO
        ball = self._ball(number)
        return self.increasing("atan", ball._replace(depth=ball.depth + abs(magnitude_of(ball))))

    def sign(self, number: Number) -> Exact:
        return mpq(sign_of(number))

    def pi(self) -> Ball:
        return Ball(1, self._down.const_pi(), self._up.const_pi(), 0)

    def absolute(self, number: Number) -> Number:
        return number._replace(sign=1) if type(number) is Ball else abs(number)

    def negate(self, number: Number) -> Number:
        return number._replace(sign=-number.sign) if type(number) is Ball else -number

    def ascending(self, numbers: Sequence[Number]) -> list[Number] | Gap:
        if not any(type(number) is Ball for number in numbers):
            return sorted(numbers)
        ordered = sorted(numbers, key=self._lower_end)
        for below, above in pairwise(ordered):
            if self.add([above, self.negate(below)]) is Gap.UNKNOWN:  # neither apart nor surely equal
                return Gap.UNKNOWN
        return ordered

    def blurred(self, number: Exact) -> Ball:
        """Stands for an irrational number that agrees with `number` to `BLUR_BITS`."""
        size, slack = abs(number), abs(number) / 2**BLUR_BITS
        return Ball(sign_of(number), self._ball(size - slack).low, self._ball(size + slack).high, 0)

    def _image(self, name: str, ball: Ball) -> tuple[Any, Any]:
        self.effort += self._slow_operation()
        low, high = (ball.low, ball.high) if ball.sign > 0 else (self._up.minus(ball.high), self._up.minus(ball.low))
        return getattr(self._down, name)(low), getattr(self._up, name)(high)

    def _wave(self, name: str, number: Number) -> Value:
        """A sine or a cosine, which moves no further than its argument does."""
        ball = self._ball(number)
        if magnitude_of(ball) > self.precision // 4:
            return Gap.UNKNOWN
        width = self._up.sub(ball.high, ball.low)
        low, high = self._image(name, ball._replace(low=ball.high))
        depth = ball.depth + abs(magnitude_of(ball))
        return self._between(self._down.sub(low, width), self._up.add(high, width), depth, 0)

    def _exponentials(self, number: Number, sign: int) -> Value:
        """e^x + sign e^-x. Adding them up keeps track of the digits that the smaller term hides."""
        if type(rising := self.exp(number)) is Gap:
            return rising
        self.effort += 2
        falling = self._whole_power(rising, -1)
        return self.add([rising, falling if sign > 0 else self.negate(falling)])

    def _quotient(self, above: Value, below: Value) -> Value:
        is_known = Gap not in (type(above), type(below))
        return self.multiply([above, self._whole_power(below, -1)]) if is_known else Gap.UNKNOWN

    def _lower_end(self, number: Number) -> Any:
        if type(number) is not Ball:
            return number
        return number.low if number.sign > 0 else self._up.minus(number.high)

    def _split(self, numbers: Sequence[Number], exact: Exact, combine: Any) -> tuple[Exact, list[Ball]]:
        """Combines the exact numbers, for as long as the result stays short enough."""
        balls, neutral = [], exact
        for number in numbers:
            if type(number) is Ball:
                balls.append(number)
                continue
            if exact is neutral:
                exact = number
                continue
            exact = combine(exact, number)
            bits = exact.numerator.bit_length() + exact.denominator.bit_length()
            self.effort += bits >> 9
            if bits > LONGEST_EXACT:
                balls.append(self._ball(exact))
                exact = neutral
        if balls:
            self.effort += len(balls) * (2 + (self.precision >> 10))
        return exact, balls

    def _ball(self, number: Number) -> Ball:
        if type(number) is Ball:
            return number
        size = abs(number)
        low, high = mpfr(size, self.precision, self._down), mpfr(size, self.precision, self._up)
        return Ball(sign_of(number), low, high, bits_of(number))

    def _sized(self, sign: int, low: Any, high: Any, depth: int) -> Value:
        return Ball(sign, low, high, depth) if abs(get_exp(high)) < _LARGEST_MAGNITUDE else Gap.UNKNOWN

    def _between(self, low: Any, high: Any, depth: int, top: int) -> Value:
        """What is left, between `low` and `high`, of operands that were as large as `2^top`."""
        if low > 0 or high < 0:
            sign, low, high = (1, low, high) if low > 0 else (-1, self._up.minus(high), self._up.minus(low))
            return self._sized(sign, low, high, depth + max(0, top - get_exp(low)))
        if self._is_blurred and depth > BLUR_BITS - 160:
            return Gap.UNKNOWN
        needed = 192 + 3 * depth
        self.precision_needed = max(self.precision_needed, needed)
        return ZERO if needed <= self.precision else Gap.UNKNOWN

    def _whole_power(self, base: Number, exponent: Any) -> Value:
        if not exponent:
            return ONE
        is_exact, size = type(base) is not Ball, abs(exponent)
        if is_exact and bits_of(base) * size <= (LONGEST_EXACT if size <= 8 else LONGEST_EXACT // 8):
            return base ** int(exponent)
        sign = sign_of(base) if exponent % 2 else 1
        if is_exact and abs(base) == ONE:
            return mpq(sign)
        ball = self._ball(base)
        if (abs(magnitude_of(ball)) + 1) * abs(exponent) > _LARGEST_MAGNITUDE:
            return Gap.UNKNOWN
        self.effort += exponent.bit_length() * (1 + (self.precision >> 10))
        low, high = (ball.low, ball.high) if exponent > 0 else (ball.high, ball.low)
        depth = ball.depth + exponent.bit_length()
        return self._sized(sign, self._down.pow(low, exponent), self._up.pow(high, exponent), depth)

    def _root(self, base: Number, degree: int) -> Number:
        if type(base) is not Ball:
            self.effort += bits_of(base) >> 8
            if (exact := exact_root(base, degree)) is not None:
                return exact
        ball = self._ball(base)
        self.effort += self._slow_operation() + degree // 50 if degree > 2 else 2 + (self.precision >> 9)
        return Ball(1, self._down.rootn(ball.low, degree), self._up.rootn(ball.high, degree), ball.depth)

    def _slow_operation(self) -> int:
        return 8 + (self.precision >> 9) ** 2
