"""A family of the catalogue, asked of a sample of an instructor's own rows."""

import re
from contextlib import suppress
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from exercises.authoring.definitions import OnData
from exercises.authoring.faults import Fault
from exercises.authoring.numbers import askable
from exercises.authoring.streams import MOST_DRAWS, Streams
from exercises.families import catalogue
from exercises.families.constant_model import best_constant
from exercises.families.models_and_loss import loss_at_w
from exercises.families.regression import fit_line
from exercises.families.shared.draw import Draw, Redraw, require
from exercises.families.shared.stories import ConstantStory, LineStory
from exercises.families.through_the_origin import best_slope, risk_parabola
from exercises.questions.model import Content

KEPT_DIGITS = 6
_EXACT = Context(prec=100)
_OF_PAIRS = {"best-slope": best_slope, "loss-at-w": loss_at_w, "risk-parabola": risk_parabola, "fit-line": fit_line}


def make(definition: OnData, streams: Streams) -> Content:
    draw = streams.named("rows", offered=catalogue()[definition.family].options)
    for _ in range(MOST_DRAWS):
        with suppress(Redraw):
            content = _asked(definition, draw, draw.distinct(range(len(definition.y)), definition.readings))
            try:
                return {**content, "parts": [askable(part) for part in content["parts"]]}
            except ValueError as error:
                raise Fault(f"{error} Give the readings in another unit.", "y") from None
    raise Fault(
        f"None of {MOST_DRAWS} samples made a question. The readings hardly vary once they are rounded, so keep more "
        "decimal places or choose other columns.",
        "decimals",
    )


def _asked(definition: OnData, draw: Draw, rows: list[int]) -> Content:
    def sample(column: tuple[Decimal, ...]) -> list[Fraction]:
        values = _rounded([column[row] for row in rows], definition.decimals)
        require(min(values) < max(values))
        return values

    x, y = definition.x_heading or "input", definition.y_heading or "reading"
    is_constant = definition.family not in _OF_PAIRS
    measured = f" of {_literal(y if is_constant else f'{y} against {x}')}" if definition.y_heading else ""
    setting = definition.setting or f"Here are {len(rows)} readings{measured}, drawn from {len(definition.y):,}."
    if is_constant:
        return best_constant.ask(draw, ConstantStory(setting, y), sample(definition.y))
    content: Content = _OF_PAIRS[definition.family].ask(
        draw, LineStory(setting, x, y), sample(definition.x), sample(definition.y)
    )
    return content


def _rounded(readings: list[Decimal], places: int | None) -> list[Fraction]:
    """Rounds readings. Unasked, it keeps six digits of each, and of what they differ by."""

    def kept(reading: Decimal) -> int:
        return max(2, KEPT_DIGITS - 1 - min(abs(reading), max(readings) - min(readings)).adjusted())

    units = [Decimal(10) ** -(kept(reading) if places is None else places) for reading in readings]
    return [Fraction(each.quantize(unit, ROUND_HALF_UP, _EXACT)) for each, unit in zip(readings, units, strict=True)]


def _literal(text: str) -> str:
    """Escapes a heading, so that the dollar signs of two headings do not open and close maths."""
    return re.sub(r"[\\$*_`]", r"\\\g<0>", text)
