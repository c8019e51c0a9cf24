"""What the families about a best constant under some other loss share: sets of minimisers and the risk's graph."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, SupportsFloat

from exercises.families.shared.draw import require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, Rule, TextMistake, interval, members, set_of
from exercises.families.shared.writing import Number, Real, caption, equals, tex
from exercises.figures import Figure, curve
from exercises.questions.model import Part
from exercises.solver import Problem, minimise

RISK = r"R(h) = \frac{1}{n}\sum_{i=1}^{n} L(y_i, h)"


class Stretch(NamedTuple):
    """The constants from `low` to `high`, which may be one and the same."""

    low: Number
    high: Number

    @property
    def middle(self) -> Fraction:
        return Fraction(self.low + self.high, 2)

    def in_words(self) -> str:
        if self.low == self.high:
            return f"$h^* {equals(self.low)}$"
        return f"every $h$ from ${tex(self.low)}$ to ${tex(self.high)}$"


def best_stretch(problem: Problem) -> Stretch:
    best = minimise(problem).best
    return Stretch(best[0][0], best[-1][0])


def all_between(
    id: str, prompt: str, best: Stretch, mistakes: Sequence[NumberMistake], *, follows: Sequence[Rule] = ()
) -> Part:
    """Every minimiser, where they form a stretch or a single point."""
    low, high = best
    if low == high:
        return all_among(id, prompt, [low], mistakes, follows=follows)
    partial: list[TextMistake] = [
        common("midpoint-only", str(best.middle)),
        *(common("one-of-several", str(end)) for end in best),
        common("ends-only", members(best)),
    ]
    require(not any(low <= float(answer) <= high for _, answer, _ in mistakes))
    return set_of(id, prompt, "", interval(low, high), [*partial, *_single([low, high], mistakes)], follows=follows)


def all_among(
    id: str, prompt: str, best: Sequence[Real], mistakes: Sequence[NumberMistake], *, follows: Sequence[Rule] = ()
) -> Part:
    """Every minimiser, where they are separate points or there is none."""
    partial = [common("one-of-several", str(h)) for h in best if len(best) > 1]
    return set_of(id, prompt, "", members(best), [*partial, *_single(best, mistakes)], follows=follows)


def risk_figure(
    risk: Callable[[Fraction], SupportsFloat], places: Iterable[Number], best: Sequence[Real], label: str
) -> Figure:
    """The graph of `risk` through its heights at `places`, with a line at each of `best`."""
    marks = {caption("$h$", h): float(h) for h in best}
    return {
        "description": f"A graph of the {label} against $h$. It is lowest at {' to '.join(marks)}.",
        "x_label": "constant $h$",
        "y_label": label,
        "curves": [curve("$R(h)$", [(h, round(float(risk(Fraction(h))), 3)) for h in places])],
        "marks": [{"label": name, "x": h} for name, h in marks.items()],
    }


def corners_of(y: Sequence[int]) -> list[int]:
    """Enough places to draw a risk that is straight between the readings."""
    return [min(y) - 1, *sorted(y), max(y) + 1]


def _single(taken: Sequence[Real], mistakes: Sequence[NumberMistake]) -> list[TextMistake]:
    """Mistakes that are one number each, none of which rounds like another or like one of `taken`."""
    answers = [*taken, *(answer for _, answer, _ in mistakes)]
    require(all(abs(float(a) - float(b)) > 0.011 for place, a in enumerate(answers) for b in answers[:place]))
    return [(name, str(answer), feedback) for name, answer, feedback in mistakes]
