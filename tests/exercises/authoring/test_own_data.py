import random
import re
import statistics
from fractions import Fraction

import pytest

from exercises.authoring.definitions import read_definition
from exercises.authoring.family import family_of
from exercises.authoring.faults import Fault
from exercises.authoring.selftest import try_version
from tests.exercises.authoring.making import data_of, verdicts, version

_random = random.Random(8)
TABLES = {
    "houses": [
        (area := _random.randrange(400, 2500) / 10, round(area * 4100 + _random.gauss(0, 9e4))) for _ in range(40)
    ],
    "tiny": [(round(_random.gauss(0, 0.1), 4), round(_random.gauss(0, 0.002), 4)) for _ in range(40)],
    "exact": [(dose, 2 * dose) for dose in [1, 2, 3, 4, 5] * 3],
}


def on_data(family, rows, **fields):
    x, y = ([str(value) for value in column] for column in zip(*rows, strict=True))
    return read_definition({"kind": "data", "title": "T", "family": family, "x": x, "y": y, "decimals": 4, **fields})


def by_hand(family, given, x, y):
    pairs = list(zip(x, y, strict=True))
    through_origin = sum(a * b for a, b in pairs) / sum(a * a for a in x)
    match family:
        case "best-slope":
            return {"slope": through_origin, "risk": statistics.mean((b - through_origin * a) ** 2 for a, b in pairs)}
        case "loss-at-w":
            power = 2 if given["loss"] == "squared" else 1
            return {"loss": statistics.mean(abs(b - Fraction(given["w"]) * a) ** power for a, b in pairs)}
        case "risk-parabola":
            return {
                "formula": f"({'+'.join(f'({b} - ({a}) w)^2' for a, b in pairs)})/{len(x)}",
                "vertex": through_origin,
            }
        case "best-constant":
            return {"constant": (statistics.mean if given["loss"] == "squared" else statistics.median)(y)}
    slope = statistics.mean(a * b for a, b in pairs) - statistics.mean(x) * statistics.mean(y)
    slope /= statistics.pvariance(x)
    return {"slope": slope, "intercept": statistics.mean(y) - slope * statistics.mean(x)}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("family", ["best-slope", "loss-at-w", "risk-parabola", "best-constant", "fit-line"])
def test_each_student_is_asked_about_a_sample_of_the_rows(family, table):
    rows = [tuple(Fraction(str(value)) for value in row) for row in TABLES[table]]
    definition, samples = on_data(family, TABLES[table], readings=6), set()
    for seed in range(4):
        made, faults = try_version(family_of("own", definition, None), definition, seed)
        *x, y = data_of(made)
        assert not faults
        assert len(y) == 6
        assert set(zip(*x, y, strict=True)) <= {row[-1 - len(x) :] for row in rows}
        for id, answer in by_hand(family, made["given"], x[0] if x else y, y).items():
            assert verdicts(made, **{id: answer}) == ["correct"]
            assert id == "formula" or answer == 0 or verdicts(made, **{id: 0}) != ["correct"]
        samples.add(tuple(y))
    assert len(samples) == 4


def test_the_wording_is_made_from_the_headings():
    made = version(on_data("fit-line", TABLES["houses"], x_heading="cost ($)", y_heading="price ($)"))
    assert made["text"].startswith(r"Here are 5 readings of price (\$) against cost (\$), drawn from 40.")
    assert made["headings"] == {"x": "cost ($)", "y": "price ($)"}


def test_the_working_on_measured_readings_has_no_long_fractions():
    solution = version(on_data("fit-line", TABLES["houses"]))["solution"]
    assert r"\ldots" in solution
    assert not re.search(r"\\frac\{\d{7,}\}\{\d{3,}\}", solution)


def test_a_low_outlier_is_said_to_pull_the_mean_down():
    made = version(on_data("best-constant", [(0, y) for y in (-90, -80, 11, 12, 13, 14)]))
    assert "pulls the mean down" in made["solution"]


def test_readings_that_round_to_one_value_are_a_fault():
    with pytest.raises(Fault, match="hardly vary"):
        version(on_data("fit-line", TABLES["tiny"], decimals=0))
