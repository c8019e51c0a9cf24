import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.exercises.checker.promises import KEYS, assert_promises_kept

FOUND_BY_FUZZING = [
    ("number", "10^100000"),
    ("number", "+ 1e-1000"),
    ("expression", "sum(min(i, 50))"),
    ("expression", "mean(min(|y_i -h|y_ 1e0))"),
    ("expression", "sum_{i=0}^{n-1} y_{i+i=0}^{n-1} y_{i+1}"),
    ("expression", "corr(4h / 1, y)"),
    ("expression", r"\sqrt[3]" * 35 + "h"),
    ("expression", "bartau"),
    ("expression", "|barx|"),
    ("expression", r"-1\barn sum(- yi <h)"),
    ("expression", r"\sum^n_{i=1e31} y_i"),
    ("equation", "h^3 ȳȳȳȳ/4^500000=ȳ"),
    ("equation", "h^3 ȳȳ4ȳ/ȳ^500000=w0"),
    ("equation", "count(y_i < h)==sigma_yn/0"),
    ("set", "l =h = 2"),
]
PAST_A_LIMIT_OR_NEAR_IT = [
    "-" * 1900 + "h",
    "h^" * 900 + "h",
    "ln " * 600 + "h",
    "sinh(" * 29 + "h" + ")" * 29,
    "(" * 29 + "h" + "/2)" * 29,
    "|" * 99 + "h" + "|" * 99,
    "Σ" * 1000 + "y_i",
    "ﷺ" * 1999,
    "1e1000^8*" * 200 + "h",
    "(1 + 1e-1000)^(1e1000)",
    "corr(corr(corr(corr(x, y) x, y) x, y) x, y)",
    "sum(sum(sum(i j k h, i, 1, 999), j, 1, 999), k, 1, 999)",
]


@pytest.mark.parametrize(("kind", "text"), FOUND_BY_FUZZING)
def test_what_the_fuzzer_found(kind, text):
    assert_promises_kept(kind, text)


@pytest.mark.parametrize("kind", KEYS)
@pytest.mark.parametrize("text", PAST_A_LIMIT_OR_NEAR_IT, ids=lambda text: text[:20])
def test_text_built_to_be_costly(kind, text):
    assert_promises_kept(kind, text)


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(list(KEYS)), st.text(st.characters() | st.sampled_from("hy_i12+-*/^()[]{}|,=<>`\\ ")))
def test_arbitrary_text(kind, text):
    assert_promises_kept(kind, text)
