"""The kinds that have fields of their own, written with random values."""

from statistics import mean, median

import pytest

from exercises.authoring.faults import Fault, Faults
from exercises.authoring.text.reading import read_document
from exercises.authoring.text.writing import write_document
from exercises.kinds import kind_of
from exercises.questions.selftest import faults
from tests.exercises.authoring.making import data_of, template, verdicts, version

Y = {"y": "3 different numbers among 1, 2, 4, 8, 9"}
XY = {"x": "3 different numbers from 1 to 6", "y": "3 numbers from 1 to 9"}
MISTAKE = {"feedback": "No.", "id": "slip"}
PARTS = {
    "multi": {
        "options": "It lies in $[0, {{max(y)}}]$ [right]\nIt is higher [right if mean(y) > median(y)]\nIt is 0",
        "mistakes": [{"answer": "3", **MISTAKE}],
    },
    "order": {
        "sequence": "Mean [by mean(y)]\nMedian [by median(y)]\nFive [by 5.1]",
        "mistakes": [{"answer": "1, 2, 3", **MISTAKE}],
    },
    "list": {
        "key": "0, 0, 3 max(y)",
        "length": "3, 4",
        "requires": "mean(y) = top # Not {{top}}.\nmedian(y) < mean(y)",
    },
    "drag": {"key": "mean(y)", "reach": "0, 10, 0.25", "mistakes": [{"answer": "max(y)", **MISTAKE}]},
    "matrix": {"key": "columns(1, y)", "hide_size": True, "mistakes": [{"answer": "y", **MISTAKE}]},
    "sketch": {
        "key": "mean(abs(y_i - h))",
        "across": "0, 10",
        "up": "0, 10",
        "mistakes": [{"answer": "abs(h - median(y))", **MISTAKE}],
    },
}


def written(kind, values=Y | {"top": "max(y)"}, **changes):
    return template(values, key="", part={"kind": kind, **PARTS[kind], **changes})


def versions(kind):
    for seed in range(8):
        made = version(written(kind), seed)
        assert faults(made) == []
        yield made, data_of(made)[0]


def letters(made, *openings):
    options = kind_of(made["parts"][0]).options
    return ", ".join(each["id"] for opening in openings for each in options if each["text"].startswith(opening))


def test_an_option_is_right_or_not_by_the_values():
    skews = set()
    for made, y in versions("multi"):
        skews.add(is_skewed := mean(y) > median(y))
        assert verdicts(made, answer=letters(made, "It lies")) == ["incorrect" if is_skewed else "correct"]
        assert verdicts(made, answer=letters(made, "It")) == ["slip"]
        assert made["parts"][0]["prompt"] == "Well? Tick all that apply."
    assert skews == {True, False}


def test_the_values_decide_an_order():
    for made, y in versions("order"):
        values = {"Mean": mean(y), "Median": median(y), "Five": 5.1}
        assert verdicts(made, answer=letters(made, *sorted(values, key=values.get))) == ["correct"]
        assert verdicts(made, answer=letters(made, *sorted(values, key=values.get)[::-1])) != ["correct"]


def test_any_list_that_meets_the_conditions_is_right():
    for made, y in versions("list"):
        top = max(y)
        said = [
            verdicts(made, answer=each)[0] for each in (f"1, 1, 1, {4 * top - 3}", "0, 0, 1", f"{top} " * 3, "none")
        ]
        assert said == ["correct", "condition-1", "condition-2", "incorrect"]


def test_conditions_may_name_other_datasets_or_be_beyond_meeting():
    made = version(written("list", XY, key="x", length="", requires="sum(x_i y_i) = sum(x_i^2)\ny_1 > 0"))
    x = data_of(made)[0]
    assert verdicts(made, answer=f"{sum(each**2 for each in x) / x[0]}, 0, 0") == ["correct"]
    assert verdicts(made, answer="0, 0, 0") == ["condition-1"]
    made = version(written("list", key="None", requires="mean(y) > max(y)"))
    assert verdicts(made, answer="impossible") + verdicts(made, answer="1, 2, 3") == ["correct", "condition-1"]


def test_a_place_is_dragged_on_the_data():
    for made, y in versions("drag"):
        said = [verdicts(made, answer=each)[0] for each in (round(mean(y) * 4) / 4, max(y), mean(y) - 1)]
        assert said == ["correct", "slip", "incorrect"]
        assert sorted(x for x, _ in kind_of(made["parts"][0]).figures[0]["points"]) == sorted(y)


def test_a_slope_is_dragged_about_a_pivot():
    made = version(written("drag", XY, key="best_w(squared, x, y)", reach="0, 9, 0.1", pivot="0, 0", mistakes=[]))
    x, y = data_of(made)
    best = sum(a * b for a, b in zip(x, y, strict=True)) / sum(a * a for a in x)
    assert verdicts(made, answer=f"{float(best):.1f}") + verdicts(made, answer=best + 1) == ["correct", "incorrect"]


def test_a_matrix_is_made_of_datasets_or_of_formulas():
    for made, y in versions("matrix"):
        assert verdicts(made, answer="; ".join(f"1 {each}" for each in y)) == ["correct"]
        assert verdicts(made, answer=", ".join(map(str, y))) == ["slip"]
    made = version(written("matrix", key="[[n, -sum(y_i)], [0, mean(y) w - 1]]", symbols="w", mistakes=[]))
    total = sum(data_of(made)[0])
    assert verdicts(made, answer=f"[[3, -{total}], [0, {total}w/3 - 1]]") == ["correct"]


def test_a_risk_is_sketched_on_the_students_own_data():
    for made, y in versions("sketch"):
        points = (f"({h}, {mean(abs(h - each) for each in y)}){' corner' * (h in y)}" for h in [0, *y, 10])
        assert verdicts(made, answer=", ".join(points)) == ["correct"]
        assert verdicts(made, answer=f"(0, 9), ({median(y)}, 1) corner, (10, 9)") == ["slip"]
        assert [figure["title"] for figure in made["solution_figures"]] == ["A right sketch"]


def test_a_wrong_curve_is_left_out_of_a_version_whose_axes_it_misses():
    mistakes = [{"answer": "(h - 5)^2 + 20", **MISTAKE}]
    made = version(written("sketch", mistakes=mistakes))
    assert (made["parts"][0]["mistakes"], faults(made)) == ([], [])


def test_the_keys_stand_in_for_a_solution_that_was_not_written():
    parts = [{"id": "why", "kind": "written", "prompt": "?"}, {"id": "six", "prompt": "?", "key": "2*3", "label": "h"}]
    assert version(template(parts=parts))["solution"] == r"**(b)** $h =$ $6 \pm 0.005$"


def test_a_lists_key_may_be_a_formula_that_gives_several_numbers():
    made = version(template({"y": "[5, 1, 3]"}, "sorted(y), 2 y, 7", {"kind": "list"}))
    assert made["parts"][0]["key"] == "1, 3, 5, 10, 2, 6, 7"


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        ({"kind": "list", "key": "2 first, 7"}, "12, 7"),
        ({"kind": "matrix", "key": "[[2 first, 7], [first - 1, 0]]"}, "[12 7; 5 0]"),
        ({"kind": "drag", "key": "first + 1", "reach": "0, 10, 0.25"}, "7"),
        ({"kind": "sketch", "key": "abs(h - first)", "across": "0, 10", "up": "0, 8"}, "(0, 6), (6, 0) corner, (9, 3)"),
    ],
)
def test_it_follows_from_an_earlier_number(part, answer):
    made = version(template(parts=[{"id": "first", "prompt": "?", "key": "5"}, {"id": "then", "prompt": "?", **part}]))
    assert faults(made) == []
    assert verdicts(made, first=6, then=answer) == ["incorrect", "correct"]
    assert verdicts(made, first=5, then=answer)[1] != "correct"


@pytest.mark.parametrize("kind", PARTS)
def test_the_text_format_keeps_every_field(kind):
    assert read_document(write_document({"one": written(kind)})).questions == {"one": written(kind)}


@pytest.mark.parametrize(
    ("kind", "field", "text", "words"),
    [
        ("multi", "options", "One", "from 2 to 20"),
        ("multi", "options", "One\nTwo\nThree", "No option is right"),
        ("multi", "options", "One [right]\n{{1}}\n1", "the same"),
        ("multi", "options", "One [right when 1]\nTwo", "may end with"),
        ("multi", "options", "$\\nonsense$ [right]\nTwo", "not a LaTeX command"),
        ("multi", "mistakes", [{"answer": "4", **MISTAKE}], "not the number of a line"),
        ("order", "sequence", "A [by 1]\nB\nC", "every line"),
        ("order", "sequence", "A [by 1]\nB [by 2/2]\nC [by 3]", "one value"),
        ("order", "mistakes", [{"answer": "1, 1, 2", **MISTAKE}], "each line once"),
        ("list", "length", "4, 3", "the fewest and the most"),
        ("list", "key", "1, 1, 1", "marked incorrect"),
        ("list", "key", "1), (2", "not opened"),
        ("list", "requires", "mean(y) = z", "`z`"),
        ("list", "requires", "mean(y)", "one comparison"),
        ("list", "requires", "y_1 > 0 and y_2 > 0", "one comparison"),
        ("drag", "reach", "", "least value"),
        ("drag", "reach", "0, 10, 5", "8 to 200 steps"),
        ("drag", "key", "11", "beyond"),
        ("drag", "pivot", "0, 0", "two datasets"),
        ("matrix", "key", "1, 2", "not a list"),
        ("matrix", "key", "[[1, 2], [3]]", "equally long"),
        ("matrix", "key", "[1]", "two entries or more"),
        ("matrix", "key", "[]", "empty"),
        ("matrix", "key", "[1, z]", "`z`"),
        ("sketch", "across", "10, 0", "two ends"),
        ("sketch", "judged", "colour", "is none of"),
        ("sketch", "symbols", "h, w", "one letter"),
        ("sketch", "key", "1/(h - 5)", "no value at 5"),
        ("sketch", "key", "h - 5", "below the axes"),
        ("sketch", "key", "h + 50", "cannot be marked"),
    ],
)
def test_a_fault_is_laid_to_its_field(kind, field, text, words):
    with pytest.raises(Fault, match=words) as raised:
        version(written(kind, **{field: text}))
    assert raised.value.path[:3] == ("parts", 0, field)


def test_a_key_is_refused_where_it_would_be_ignored():
    with pytest.raises(Faults, match="leave this out"):
        written("order", key="1, 2, 3")
