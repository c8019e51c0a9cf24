from fractions import Fraction as F

import pytest

from exercises.families.shared.writing import equals, terms, tex


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (terms((F(15, 2), "w^2"), (-21, "w"), (15, "")), "7.5w^2 - 21w + 15"),
        (terms((-1, "w^2"), (1, "w"), (-1, "")), "-w^2 + w - 1"),
        (terms((F(10, 3), "w"), (0, "")), r"\frac{10}{3}w"),
        (terms((0, "w")), "0"),
        (tex(F(-29, 14)), r"-\frac{29}{14}"),
        (tex(F(3, 10)), "0.3"),
        (equals(F(142, 55)), r"\approx 2.58"),
        (equals(F(42, 30)), "= 1.4"),
        (equals(100), "= 100"),
    ],
)
def test_numbers_are_written_as_a_person_would(written, expected):
    assert written == expected
