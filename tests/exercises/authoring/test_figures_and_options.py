"""Graphs that authors draw, and options that are figures or keep their order."""

import json

import numpy as np
import pytest

from exercises.authoring.family import family_of
from exercises.authoring.faults import Fault, Faults
from exercises.authoring.selftest import try_version
from exercises.kinds import kind_of
from exercises.questions.model import without_key
from tests.exercises.authoring.making import template, verdicts, version

VALUES = {"a": "from 1 to 3", "f(x)": "(x - a)^2", "y": "[1, 4]"}


def graph(draw, name="graph", **fields):
    return {"name": name, "draw": draw, "across": "-2, 6", **fields}


def drawn(draw, **fields):
    (figure,) = version(template(VALUES | {"a": "2"}, figures=[graph(draw, **fields)]))["figures"]
    return figure


def test_a_graph_has_what_its_lines_list():
    figure = drawn(
        "curve f(x) # least at {{a}}\npoint (a, f(a)) # A\nring (y, 2 y)\nsegment (0, 4), (3, 1)\nvertical a + 1\n"
        "shade f(x), 5 from 0 to a\n{{if a > 2}}vertical 0{{end}}",
        y_label="risk",
    )
    curve, chord = figure["curves"]
    x, y = np.array(curve["points"]).T
    assert (curve["label"], x[0], x[-1]) == ("least at 2", -2, 6)
    assert y == pytest.approx((x - 2) ** 2)
    assert (figure["points"], figure["rings"], chord["points"]) == ([[2, 0]], [[1, 2], [4, 8]], [[0, 4], [3, 1]])
    assert (figure["notes"], figure["pins"]) == ([{"text": "A", "at": [2, 0]}], [{"label": "", "x": 3}])
    x, y = np.array(*figure["regions"]).T
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(10 - 8 / 3, abs=0.001)
    assert "A graph of risk against $x$. A curve, least at 2, through (-2, 16), (-1.2, 10.24)" in figure["description"]


@pytest.mark.parametrize(
    ("formula", "stretches"),
    [
        ("x", [(-2, 4)]),
        ("x^2", [(-2, 2)]),
        ("(x > 1.01)", [(-2, 1.01), (1.01, 6)]),
        ("1/(x - 1.01)", [(-2, 0.76), (1.26, 6)]),
        ("sqrt(x)", [(0, 6)]),
        ("4 tanh(40 x)", [(-2, 6)]),
    ],
)
def test_a_curve_stays_within_the_axes_and_breaks_only_where_it_jumps(formula, stretches):
    curves = drawn(f"curve {formula}", up="-4, 4")["curves"]
    ends = [(each["points"][0][0], each["points"][-1][0]) for each in curves]
    assert np.array(ends) == pytest.approx(np.array(stretches), abs=0.01)


OPTIONS = [graph(f"curve {each}", name, shown="option") for name, each in [("good", "f(x)"), ("bad", "-f(x)")]]


@pytest.mark.parametrize(
    "part",
    [
        {"kind": "choice", "key": "{{good}}", "mistakes": [{"answer": "{{bad}}", "feedback": "No."}]},
        {"kind": "choice", "key": "", "options": "{{bad}}\n{{good}} [right]\nNeither"},
        {"kind": "multi", "key": "", "options": "{{bad}}\n{{good}} [right]"},
    ],
)
def test_figures_are_options_whose_names_stay_secret(part):
    written, letters = template(VALUES, part=part, figures=OPTIONS), set()
    for seed in range(1, 7):
        made, faults = try_version(family_of("own", written, None), written, seed)
        shown = without_key(made["parts"][0])
        (convex,) = (each for each in kind_of(shown).figures if each["curves"][0]["points"][0][1] > 0)
        letters.add(letter := convex["title"].removeprefix("Figure "))
        assert (faults, made["figures"], verdicts(made, answer=letter)) == ([], [], ["correct"])
        assert "good" not in json.dumps([shown, made["given"]])
    assert len(letters) > 1


def test_a_solutions_figure_may_name_a_key_and_only_the_others_are_given():
    def made(asked, solved):
        figures = [graph(f"vertical {asked}"), graph(f"vertical answer + {solved}", "worked", shown="solution")]
        return version(template(key="3", figures=figures))

    assert [each["pins"][0]["x"] for each in made(1, 1)["solution_figures"]] == [4]
    assert made(1, 1)["given"] == made(1, 2)["given"] != made(2, 1)["given"]


def test_options_keep_their_order_and_the_values_pick_the_right_one():
    options = "\n".join(f"It is {each} [right if a = {each}]" for each in range(1, 21))
    part = {"kind": "choice", "options": options, "keep_order": True, "mistakes": [{"answer": "2", "feedback": "No."}]}
    for a, said in ("20", "mistake-1"), ("2", "correct"):
        made = version(template({"a": a}, "", part))
        assert [each["text"] for each in made["parts"][0]["choices"]] == [f"It is {each}" for each in range(1, 21)]
        assert verdicts(made, answer="b") == [said]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"figures": [graph("circle 3")]}, "Write something like"),
        ({"figures": [graph("curve z")]}, "In `curve z`"),
        ({"figures": [graph("curve sqrt(-1 - x^2)")]}, "no value between"),
        ({"figures": [graph("point (7, 1)")]}, "outside the axes"),
        ({"figures": [graph("point 1")]}, "Write a point"),
        ({"figures": [graph("vertical 1", across="3, 3")]}, "two ends"),
        ({"figures": [graph(r"vertical 1 # $\lambda$")]}, "not LaTeX"),
        ({"figures": [graph("vertical 1")] * 2}, "name is taken"),
        ({"figures": [{"name": "photo", "image": "a.png"}]}, "Say what the image shows"),
        ({"figures": OPTIONS, "text": "See {{good}}."}, "only as a whole option"),
        ({"key": "", "part": {"kind": "choice", "options": "a [right]\nb [right]"}}, "One option must be right"),
        (
            {
                "figures": [graph("curve x", name, shown="option") for name in ("one", "other")],
                "key": "",
                "part": {"kind": "choice", "options": "{{one}} [right]\n{{other}}"},
            },
            "two options are the same",
        ),
    ],
)
def test_a_fault_names_its_cause(fields, words):
    with pytest.raises((Fault, Faults), match=words):
        version(template(VALUES, **fields))
