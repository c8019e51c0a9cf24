"""Keys that can be read, and yet leave nothing to answer. Too slow to ask while grading, so it is for self-tests."""

from collections.abc import Iterator

from sympy import S

from exercises.checker.budget import Undecided
from exercises.checker.compare.comparison import Comparison
from exercises.checker.compare.expressions import SIZES, samples_of
from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.sets import merged
from exercises.checker.read import Kind
from exercises.checker.spec import Spec
from exercises.maths.arithmetic import Gap, Value, is_undefined, rational_near


def key_fault(spec: Spec) -> str:
    """Why the key leaves nothing to answer, or "" if no reason is certain."""
    if spec.kind is Kind.SET:
        spans = spec.right_answer.spans
        return "is an interval with nothing in it" if spans and not merged(spans) else ""
    if spec.is_of_numbers:
        return ""
    seen = set()
    try:
        for value in _values(spec):
            if spec.kind is not Kind.EQUATION or value is Gap.UNKNOWN:
                return ""
            seen.add(rational_near(value))
            if len(seen) > 1:
                return ""
    except Undecided:
        return ""
    if seen:
        return "is always true or always false, whatever its letters are"
    return "has no value: it divides by zero, or takes a root or a logarithm that has none"


def _values(spec: Spec) -> Iterator[Value]:
    """The key's values on every piece. Those of an equation are the difference of its sides."""
    comparison = Comparison(spec.right_answer.value, S.Zero, spec.symbols, seed=str(spec.key))
    for pair in comparison.pairs(SIZES):
        samples = samples_of(pair, Kinks(pair.program), comparison.sampler)
        yield from (sample.key for sample in samples if not is_undefined(sample.key))
