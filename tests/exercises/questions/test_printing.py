import pytest

from exercises.kinds import kind_of


@pytest.mark.parametrize(
    ("key", "places", "ending"),
    [
        ("3/5", 2, " = 0.6"),
        ("1/3", 2, r"\approx 0.333"),
        ("2305277/5", 2, " = 461055.4"),
        ("1/3000", 5, r"\approx 0.000333"),
    ],
)
def test_a_fraction_is_shown_with_its_decimal(key, places, ending):
    assert kind_of({"id": "a", "kind": "number", "prompt": "", "places": places}).typeset(key).endswith(ending)
