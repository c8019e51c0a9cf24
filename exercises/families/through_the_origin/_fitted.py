"""Readings whose best slope is a whole number, for questions in which fitting is only the first step."""

from exercises.families.shared.draw import Draw, require
from exercises.families.shared.parts import NumberMistake
from exercises.families.shared.stories import LineStory
from exercises.families.through_the_origin.best_slope import wrong_slopes


def with_whole_slope(draw: Draw, story: LineStory, n: int) -> tuple[list[int], list[int], int]:
    """The inputs, the outputs and their best slope."""
    x, w = draw.unsorted(draw.distinct(story.inputs, n)), draw.pick([2, 3, 4])
    misses = draw.several([-3, -2, -1, 1, 2, 3], n - 1)
    # The last miss balances the others.
    last, left_over = divmod(-sum(a * e for a, e in zip(x, misses, strict=False)), x[-1])
    y = [w * a + e for a, e in zip(x, [*misses, last], strict=True)]
    require(not left_over and abs(last) <= 3 and story.allows(y))
    return x, y, w


def fitting_mistakes(x: list[int], y: list[int]) -> list[NumberMistake]:
    """So near a line, dividing by the squares of y gives much the same number as the fraction upside down."""
    return [mistake for mistake in wrong_slopes(x, y) if mistake[0] != "divided-by-y-squares"]
