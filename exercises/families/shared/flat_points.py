"""The working that finds the best value of one parameter, from the average loss to the point where its slope is 0."""

from collections.abc import Mapping, Sequence

from exercises.families.shared.parts import TextMistake
from exercises.families.shared.proofs import working
from exercises.questions.model import Part

OWN_ROUTE = "Find the best value by calculus, in your own lines."


def flat_point(
    letter: str, loss: str, lines: Sequence[str], symbols: Mapping[str, str], slips: Sequence[TextMistake]
) -> Part:
    """`loss` is that of reading i. `lines` go on from the chain rule, and a slip is one false line."""
    first = f"1/n sum(d/d{letter} ({loss})) = 0  # differentiate term by term"
    let, mistakes = {f"R({letter})": f"1/n sum({loss})"}, [(id, [line], feedback) for id, line, feedback in slips]
    start = f"R'({letter}) = 0"
    return working("working", OWN_ROUTE, start, [first, *lines], symbols, unknowns=[letter], let=let, mistakes=mistakes)
