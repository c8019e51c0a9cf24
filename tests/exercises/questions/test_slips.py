import json
from pathlib import Path

import pytest

from exercises.kinds import KINDS, reading_of
from exercises.questions.following import OwnWork

DATA = {"w": "real", "x": "positive-data", "y": "data"}
W = {"w": "real"}
CUBES = "(abs(7 - w)^3 + abs(2 - w)^3)/2"
SLOPE = "-2/n sum(x_i (y_i - 8 - w x_i))"
PARABOLA = "16.25w^2 - 39w + 29.25"

CASES = [  # the kind, its symbols, the right answer, slips for it, and inventions
    ("number", {}, "146", ["147", "120", "-146", "73", "14.6", "416", "746"], ["0", "1", "100", "200", "1000"]),
    ("number", {}, "73/41", ["1.8", "2", "114/41", "-1.78", "17.8", "3.56"], ["0", "1", "3", "-1", "100"]),
    ("number", {}, "2", ["1", "3", "-2", "2.5", "20"], ["0", "4", "-1", "10"]),
    ("number", {}, "0", ["1", "-1"], ["2", "10"]),
    ("number", {}, "3/8", ["1/2", "1/4", "37.5"], ["0", "1", "2"]),
    ("set", {}, "[12, 14]", ["13", "{12, 14}", "[11, 14]", "15"], ["0", "none", "[0, 14]", "[12, inf)"]),
    ("drag", {}, "[35/4, 37/4]", ["8", "10.5"], ["0", "30"]),
    ("list", {}, "0, 3/2, -1/2", ["0.1, 1.6, -0.4", "0, -3/2, 1/2"], ["1, 1, 1", "0, 0, 0", "4, 5, -1/2"]),
    ("expression", W, PARABOLA, ["16w^2 - 39w + 29", "16.25(w - 1.3)^2 + 6"], ["w^2 - 2w + 4", "16.25w^2", "w^3", "0"]),
    ("expression", W, PARABOLA, ["3.25(5w^2 - 12w)", "65w^2 - 156w + 117"], ["15w^2 - 40w + 30", "1/w", "9^9^9 w"]),
    ("expression", W, "2(w - 6.25)", ["w - 6.25", "2(w + 6.25)", "2w - 13"], ["2(w - 1)", "2w", "w - 1"]),
    ("expression", W, "2", ["-2", "1"], ["w", "7"]),
    ("expression", W, CUBES, [CUBES.replace("7", "1"), CUBES.replace("/2", ""), "abs(7 - w)^3/2"], ["w^3", "abs(w)"]),
    ("expression", DATA, SLOPE, [SLOPE[1:], SLOPE.replace("/n", ""), SLOPE.replace("- 8", "+ 8")], ["w - mean(y)"]),
    ("expression", DATA, SLOPE, ["-2/n sum(y_i - 8 - w x_i)", "2 w mean(x^2) - 2 mean(x y) + 8 mean(x)"], ["w - 1"]),
    ("equation", W, "4w = 25", ["w = 6", "8w + 50 = 0", "5w = 25"], ["w = 1", "4w = 0", "w^2 = 4", "w = w"]),
    ("equation", DATA, "n w = sum(y_i)", ["w = sum(y_i)", "w + mean(y) = 0"], ["w = y_1", "w = 1", "w^2 = x_1"]),
]


def is_slip(kind, symbols, right, response):
    part = {"id": "part", "kind": kind, "prompt": "", "symbols": symbols, "length": [3, 3]}
    return KINDS[kind](part).is_slip_for(response, right)


@pytest.mark.parametrize(("kind", "symbols", "right", "slips", "inventions"), CASES)
def test_slips_are_told_from_inventions(kind, symbols, right, slips, inventions):
    assert [each for each in [*slips, *inventions] if is_slip(kind, symbols, right, each)] == slips


def test_no_readable_answer_makes_the_search_for_a_slip_fail():
    for line in (Path(__file__).parents[2] / "cases/check.jsonl").read_text().splitlines()[::3]:
        case = json.loads(line)
        parts = {"own": {**case, "id": "own", "mistakes": []}}
        if not reading_of(case, case["response"]).message:
            carries = OwnWork(parts, {"own": case["response"]}.get).carries("own")
            assert carries or case["expect"] != ["correct"], case
