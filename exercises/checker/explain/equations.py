"""Feedback on an equation. A solution of the response may be shown at once; one of the key has to wait."""

from contextlib import suppress

from exercises.checker.compare.comparison import Comparison
from exercises.checker.compare.equations import Fault, Mismatch, fault_at, is_degenerate
from exercises.checker.compare.kinks import Kinks
from exercises.checker.compare.samples import line_samples
from exercises.checker.explain import Feedback
from exercises.checker.explain.examples import described, is_short, small_points
from exercises.checker.wording import InvalidAnswer


def explain_equation(comparison: Comparison, found: Mismatch, n: str) -> Feedback:
    with suppress(InvalidAnswer):  # the verdict stands even if the work allowed runs out here
        found = _clearest(comparison, found)
    setting = described(found.sample, n)
    where = f" for {setting}" if setting else ""
    if found.fault is Fault.EXTRA_ROOT:
        return Feedback(f"Your equation holds{where}, but the right one does not.")
    if found.fault is Fault.MISSING_ROOT:
        return Feedback("Your equation misses a solution.", f"The right one holds{where}.")
    return Feedback(
        "Yours is not the equation asked for: squaring a side, or a factor that can be zero, changes an equation.",
        f"The two vanish at different rates{where}.",
    )


def _clearest(comparison: Comparison, found: Mismatch) -> Mismatch:
    pair = found.sample.pair
    kinks = Kinks(pair.program, roots_of=(pair.key, pair.response))
    variables = pair.program.variables
    candidates = []
    for start in map(pair.at, small_points(pair, 2)):
        moving = [place for place, variable in enumerate(variables) if not variable.position][:2]
        lines = (line_samples(start, kinks, comparison.sampler, place) for place in moving)
        for sample in (start, *[sample for line in lines for sample in line]):
            fault = fault_at(sample, kinks, comparison.sampler)
            if fault and not is_degenerate(sample, kinks, comparison):
                candidates.append(Mismatch(fault, sample))
    return min([*candidates, found], key=lambda one: (one.fault.value, not all(map(is_short, one.sample.point))))
