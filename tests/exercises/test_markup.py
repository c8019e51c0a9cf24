from xml.etree import ElementTree

import pytest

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
