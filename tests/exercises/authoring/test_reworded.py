"""A built-in question in an author's words keeps its numbers, keys, mistakes and follow-through."""

from fractions import Fraction

import pytest

from exercises.authoring.definitions import read_definition
from exercises.authoring.family import family_of
from exercises.authoring.faults import Fault, Faults
from exercises.authoring.reworded import leaving_out
from exercises.authoring.reworded.pieces import pieces_of
from exercises.authoring.selftest import try_version
from exercises.families import catalogue
from exercises.questions.marking import mark
from exercises.questions.rules import parts_named

SEEDS = range(1, 9)


def definition(family, level=1, **fields):
    return read_definition({"kind": "reworded", "title": "Mine", "family": family, "level": level, **fields})


def versions(family, level=1, notation="R, n, h", **fields):
    made = family_of("own", definition(family, level, **fields), None)
    return [made.version(seed, notation) for seed in SEEDS]


def columns(question):
    return [list(map(Fraction, question["data"][name])) for name in "xy"]


def test_new_words_change_nothing_but_the_words():
    fields = {
        "text": "Ferns grow towards a lamp. {{rest}}",
        "y_heading": "height (cm)",
        "originals": [{"id": "slope", "prompt": "With {{n}} ferns, and $x_1 = {{x_1}}$: {{original}}"}],
        "hints": ["Mine.", "{{hint1}}"],
        "solution": "It is ${{slope}}$.",
    }
    for was, now in zip(versions("best-slope"), versions("best-slope", **fields), strict=True):
        x = was["data"]["x"]
        assert now["text"] == "Ferns grow towards a lamp. " + was["text"].partition(". ")[2]
        assert now["parts"][2]["prompt"] == f"With {len(x)} ferns, and $x_1 = {{{x[0]}}}$: {was['parts'][2]['prompt']}"
        assert [part | {"prompt": ""} for part in now["parts"]] == [part | {"prompt": ""} for part in was["parts"]]
        assert (now["data"], now["hints"]) == (was["data"], ["Mine.", was["hints"][0]])
        assert now["figures"][0]["y_label"] == now["headings"]["y"] == "height (cm)"


def test_the_courses_letters_and_words_still_apply():
    asked = versions("best-slope", notation="J, m, c; mean squared error", text="Ferns. {{rest}}")[0]
    assert "J(w)" in asked["text"]
    assert "mean squared error" in asked["text"]


def test_follow_through_passes_over_a_part_that_is_left_out_and_reaches_an_added_one():
    fields = {
        "originals": [{"id": "sum-xx", "left_out": True}],
        "parts": [{"id": "more", "prompt": "Add 100 to that sum.", "key": "sumxy + 100"}],
    }
    for asked in versions("best-slope", **fields):
        x, y = columns(asked)
        slip = sum(a * b for a, b in zip(x, y, strict=True)) + 1
        answers = {"sum-xy": str(slip), "slope": str(slip / sum(a * a for a in x)), "more": str(slip + 100)}
        assert [part["id"] for part in asked["parts"]] == ["sum-xy", "slope", "risk", "more"]
        assert [each.verdict for each in mark(asked["parts"], answers).values()] == ["incorrect", "correct", "correct"]
        assert Fraction(asked["parts"][-1]["key"]) == slip + 99


@pytest.mark.parametrize(
    ("family", "fields", "cause"),
    [
        ("ridge-fit", {"originals": [{"id": "intercept", "prompt": r"Find it at $\lambda = 2$."}]}, "The original has"),
        ("best-constant", {"originals": [{"id": "constant", "prompt": "Minimise the squared loss."}]}, "original says"),
        ("best-slope", {"text": "{{maths40}}"}, "has no `maths40`"),
        ("best-slope", {"originals": [{"id": "slop", "left_out": True}]}, "the parts are"),
        ("best-slope", {"parts": [{"id": "slope", "prompt": "Why?", "key": "1"}]}, "has a part with this id"),
    ],
)
def test_wording_that_would_not_fit_every_version_is_refused(family, fields, cause):
    with pytest.raises(Fault, match=cause):
        versions(family, 2, **fields)


def test_wording_may_be_fixed_where_an_option_is():
    prompt = [{"id": "constant", "prompt": "Minimise the squared loss."}]
    asked = versions("best-constant", 2, options={"loss": "squared"}, originals=prompt)
    assert {each["given"]["loss"] for each in asked} == {"squared"}


@pytest.mark.parametrize("fields", [{"family": "none"}, {"level": 9}, {"options": {"colour": "red"}}])
def test_the_family_must_have_the_level_and_options(fields):
    with pytest.raises(Faults):
        definition(**{"family": "best-slope"} | fields)


def test_an_added_part_is_self_tested():
    own = definition(
        "best-slope", parts=[{"id": "two", "prompt": "?", "key": "2", "mistakes": [{"answer": "2", "feedback": "No."}]}]
    )
    _, (fault,) = try_version(family_of("", own, None), own, 1)
    assert fault.path == ("parts", 0, "mistakes", 0, "answer")


def test_a_mention_of_a_part_follows_its_letter():
    drawn = catalogue()["best-slope"].drawn(1, 1, {}) | {"solution": "Part (a) leads to part (c)."}
    assert leaving_out.without(drawn, {"sum-xy"})["solution"] == "A part that is left out leads to part (b)."


@pytest.mark.parametrize("family", catalogue())
def test_every_family_falls_into_pieces_and_can_lose_any_part(family):
    drawn = catalogue()[family].drawn(1, 2, {})
    sentences = [piece for name, piece in pieces_of(drawn["text"]).items() if name.startswith("sentence")]
    assert " ".join(sentences).split() == drawn["text"].split()
    for gone in drawn["parts"]:
        kept = leaving_out.without(drawn, {gone["id"]})["parts"]
        assert not any(gone["id"] in parts_named(rule) for part in kept for rule in part.get("follows", []))
