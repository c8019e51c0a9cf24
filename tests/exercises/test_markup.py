import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from exercises.answers import Spec, check
from exercises.markup import to_html, to_mathml


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script>", r"$\text{<script>x</script>}$", "[a](javascript:x) ![b](c)", "`<img src=x>`"]
)
def test_markup_in_the_text_stays_text(text):
    tags = {element.tag for element in ElementTree.fromstring(to_html(text)).iter()}
    assert not tags & {"script", "a", "img"}


@pytest.mark.parametrize(
    ("latex", "spoken"),
    [
        ("x_i^2", "x sub i squared"),
        (r"\hat y = wx", "y hat = w x"),
        (r"\frac{1}{n}", "the fraction 1 over n, end fraction"),
        ("w^*", "w star"),
    ],
)
def test_inline_maths_has_a_name_in_words(latex, spoken):
    assert ElementTree.fromstring(to_mathml(latex)).get("aria-label") == spoken


def test_whatever_the_checker_says_of_an_answer_renders():
    lines = (Path(__file__).parents[1] / "cases" / "check.jsonl").read_text("utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    for depth in range(1, 60, 4):
        nested = ["1/(" * depth + "w" + ")" * depth, "sqrt(" * depth + "w" + ")" * depth, "w^" * depth + "w"]
        cases += [{**cases[0], "response": response} for response in nested]
    for case in cases:
        result = check(Spec.of(case), case["response"])
        shown = (to_mathml(result.read_as) if result.read_as else "") + to_html(result.message)
        assert ElementTree.fromstring(f"<div>{shown}</div>").find(".//merror") is None


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\href{page}{x}", "no macros, links or styles"),
        (r"\style{color:red}{x}", "no macros, links or styles"),
        (r"\newcommand{\a}{x}\a", "no macros, links or styles"),
        (r"\def\a{x}\a", "no macros, links or styles"),
        ("x^", "incomplete"),
        (r"\frac{1}", "incomplete"),
        (" ", "incomplete"),
        pytest.param("{" * 5000, "incomplete", id="deep"),
    ],
)
def test_bad_maths_raises_one_kind_of_error_that_names_the_cause(latex, cause):
    with pytest.raises(ValueError, match=cause):
        to_html(f"${latex}$")


def test_a_box_brings_no_style_of_its_own():
    assert not any(
        "style" in element.attrib for element in ElementTree.fromstring(to_mathml(r"\fcolorbox{red}{blue}{x}")).iter()
    )
