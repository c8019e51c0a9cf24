"""Feedback on an expression: a kind of slip that holds everywhere, and a small example."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from gmpy2 import mpq
from sympy import Expr, Rational, S

from exercises.checker.compare.comparison import Comparison, Sample
from exercises.checker.compare.expressions import counterexample, is_on_data, refutes
from exercises.checker.compare.matrices import Rows
from exercises.checker.explain import Feedback
from exercises.checker.explain.examples import (
    described,
    described_with_arrays,
    roundings,
    shown,
    shown_rows,
    small_points,
)
from exercises.checker.read.syntax import Node
from exercises.checker.wording import InvalidAnswer
from exercises.maths.arithmetic import Ball, Exact, Gap, rational_near
from exercises.maths.arrays import Array, Inverse, scaled
from exercises.maths.nodes import SIZE, add, divide, invert
from exercises.maths.numbers import fraction

_SMALL_TRIES = 8
_CLOSE = mpq(1, 2**200)


def explain_expression(
    comparison: Comparison, found: Sample, tree: Node, n: str, *, off_data: bool, array_slip: Callable[[], str] = str
) -> Feedback:
    """`array_slip` names a slip that only vectors and matrices allow."""
    example, slip = found, ""
    with suppress(InvalidAnswer):  # the verdict stands even if the work allowed runs out here
        example = _small_example(comparison, found, off_data)
        slip = _slip(comparison, found, example, tree, off_data).format(n=n)
        slip = slip or (array_slip() if found.pair.layout else "")
    layout = example.pair.layout
    setting = described_with_arrays(example, comparison.symbols, layout.sizes) if layout else described(example, n)
    key_rows, my_rows = (layout.key, layout.response) if layout else ([[example.pair.key]], [[example.pair.response]])

    def values(rows: Rows) -> str:
        return shown_rows([[example.values[slot] for slot in row] for row in rows])

    lead = f"For {setting} yours" if setting else "Yours"
    if type(example.key) is Gap:
        return Feedback(f"{lead} has a value, though the right answer has none. Check its roots and logarithms.")
    if type(example.response) is Gap:
        failure = f"{lead} has no value, though the right answer has one."
        failure += " It may invert a singular matrix." if layout and comparison.response.has(Inverse) else ""
    else:
        failure = f"{lead} gives {values(my_rows)}, which is not right."
    right = values(key_rows)
    if type(example.difference) is not Gap and right == shown(example.response):
        right += f", from which yours differs by {shown(example.difference)}"
    return Feedback(f"{slip} {failure}".strip(), f"There the right answer gives {right}.")


def _small_example(comparison: Comparison, found: Sample, off_data: bool) -> Sample:
    def fails(sample: Sample) -> bool:
        return not (off_data and is_on_data(sample)) and refutes(sample, comparison.sampler)

    pair = found.pair
    small = next(filter(fails, map(pair.at, small_points(pair, _SMALL_TRIES))), None)
    if small:
        return small
    for place in range(len(found.point)):
        found = next(filter(fails, map(pair.at, roundings(found, place))), found)
    return found


def _slip(comparison: Comparison, found: Sample, example: Sample, tree: Node, off_data: bool) -> str:
    """The kind of slip, guessed from two points, and named only if the mended response is shown to be the key."""
    if any(type(sample.difference) is Gap for sample in (found, example)):
        return ""
    values = [rational_near(value) for sample in (found, example) for value in (sample.key, sample.response)]
    exact = [value for value in values if value is not None]
    if len(exact) < len(values):
        return ""
    pairs = list(zip(exact[::2], exact[1::2], strict=True))
    has_decimals = any(node.kind == "number" and len(node.text.partition(".")[2]) > 1 for node in tree.walk())
    if has_decimals and all(abs(response - key) <= abs(key) / 50 for key, response in pairs):
        return "If you rounded, give exact values instead, such as `1/3` for `0.33`."
    is_exact = Ball not in map(type, (example.key, example.response))
    for slip, mended in _guesses(comparison.response, pairs, found.size, is_exact):
        retried = Comparison(comparison.key, mended, comparison.symbols, comparison.seed, comparison.budget)
        if counterexample(retried, off_data=off_data, tries_proof=True) is None:
            return slip
    return ""


def _guesses(
    response: Expr, pairs: list[tuple[Exact, Exact]], size: Exact | None, is_exact: bool
) -> Iterator[tuple[str, Expr]]:
    (key, mine), (small_key, small_mine) = pairs

    def is_near(left: Exact, right: Exact) -> bool:
        return bool(abs(left - right) <= abs(right) * _CLOSE)

    if is_near(-mine, key):
        yield "Yours has the opposite sign.", scaled(S.NegativeOne, response)
    if size is not None and size > 1:
        unbiased = divide(add(SIZE, S.NegativeOne), SIZE)
        for slip, factor, value in [
            ("Yours is off by a factor of `{n}`: a sum is not a mean.", SIZE, size),
            ("Yours mixes up `{n}` and `{n} - 1`.", unbiased, (size - 1) / size),
        ]:
            if is_near(mine * value, key):
                yield slip, scaled(factor, response)
            if is_near(mine / value, key):
                yield slip, scaled(invert(factor), response)
    if not is_exact or pairs[0] == pairs[1] or key == small_key:
        return
    if small_key and small_mine and is_near(mine * small_key / small_mine, key):
        yield "Yours is off by a constant factor.", scaled(Rational(fraction(small_key / small_mine)), response)
    if not isinstance(response, Array) and is_near(mine + small_key - small_mine, key):
        yield "Only the constant term is off.", add(Rational(fraction(small_key - small_mine)), response)
