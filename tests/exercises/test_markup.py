import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.cards.writing import to_anki
from exercises.checker import Spec, check
from exercises.exports import canvas_items, moodle
from exercises.exports.lms import LmsWriter
from exercises.markup import fault_in, to_html, to_inline_html, to_mathml
from tests.support.typed_text import typed_text

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def read(html):
    """The text, with «each formula» and <the tags> of anything else. It must be well formed."""

    def said(element):
        if element.tag == "math":
            return f"«{''.join(element.itertext())}»"
        inside = (element.text or "") + "".join(said(child) + (child.tail or "") for child in element)
        is_plain = element.tag in ("div", "p", "span", "table", "thead", "tbody", "tr")
        return inside if is_plain else f"<{element.tag}>{inside}</>"

    return " ".join(said(ElementTree.fromstring(f"<div>{html}</div>")).split())


@pytest.mark.parametrize(
    "text",
    [
        *["$x_i_2$", "$w^$", "$$w^$$", r"$$\frac{1}$$", "$*a* ^$", r"\(w^\)", "$", "$$", "$ $", "$$$$", "$x"],
        *["2*3*4", "2**3**4", "a*b + c*d", "(a)*(b)*(c)", "2 * 3 * 4", "2 *x + 3*y", "|x|*|y|*2", "5* or 4*"],
        *["w^*, h^*,", "R(w*) < R(h*)", "(*) and (*)", "x_i + y_i", "f(x)_i and g(x)_j", "(___) or (___)", "a/*b*/c"],
        *["$5 and $6", "$5-$6", "$5/$6", "$5, $6.", "5$ and 6$", "5$/6$", "$ 5, $ 6", "US$5 or US$6", "$5k to $6k"],
        *["$-5 or $-6", "price ($) and cost ($)", "in $ or in $", "$5 a kilo (in US$)", "$A$1", "$HOME and $PATH"],
        *["# of readings", "-", "+", "*", "#", "a < b & c", "&amp;", "50% of 3^2", "|a|b|\n|-|-|\n||x||2|"],
    ],
)
def test_what_is_not_markup_is_shown_as_typed(text):
    writers = [writer() for writer in LmsWriter.__subclasses__()]
    assert {type(each).__module__ for each in writers} == {canvas_items.__name__, moodle.__name__}
    for render in to_html, to_inline_html, *(each.block for each in writers), *(each.inline for each in writers):
        assert read(render(text)) == " ".join(text.split())
    assert read(to_anki(text).replace("<br>", " ")) == " ".join(text.split())


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("*a*, **b c** and (_d_)", "<em>a</>, <strong>b c</> and (<em>d</>)"),
        ("***a*** *$x$*-like **_b_**", "<em><strong>a</></> <em>«x»</>-like <strong><em>b</></>"),
        ("un**bias**ed, 这是*重点*内容", "un<strong>bias</>ed, 这是<em>重点</>内容"),
        ("*Is 2*3*4 even?*", "<em>Is 2*3*4 even?</>"),
        ("$5 for $x$, or $6 ($y$)", "$5 for «x», or $6 («y»)"),
        ("$w^$ but $w^2$", "$w^$ but «w2»"),
        ("$ y = wx + b $, $h =$ 5, $5$, 2$x$, the $n$th", "«y=wx+b», «h=» 5, «5», 2«x», the «n»th"),
        (r"2$\times$3 and 10$^2$ and \$x\$", "2«×»3 and 10«2» and $x$"),
        (r"\(x\), \[y = 1\], \[0, 1\] and $$z$$", "«x», «y=1,» [0, 1] and «z»"),
        ("$$a$$ and $$b$$", "«a» and «b»"),
        (r"$50% + x$ and $\text{5\% or 6%}$", "«50%+x» and «5% or 6%»"),
        ("|a|b|\n|-|-|\n|$|y-h|$|$5|", "<th>a</> <th>b</> <td>«|y−h|»</> <td>$5</>"),
    ],
)
def test_markup_is_read_as_it_was_meant(text, shown):
    assert read(to_html(text)) == shown


def test_a_column_is_aligned_without_a_style_that_the_page_would_refuse():
    cells = re.findall("<td.*?>", to_html("|a|b|c|\n|:-|:-:|-|\n|1|2|3|"))
    assert cells == ['<td class="to-left">', '<td class="to-center">', "<td>"]


@pytest.mark.parametrize(("typed", "meant"), [("x^10", "x^{10}"), ("x^-1", "x^{-1}"), ("y_12^0.5", "y_{12}^{0.5}")])
def test_a_power_is_its_whole_number(typed, meant):
    assert to_html(f"${typed}$") == to_html(f"${meant}$")
    assert to_anki(f"${typed}$") == rf"\({meant}\)"


def test_a_list_keeps_its_numbers():
    assert re.findall(r'(?:start|value)="(\d)"', to_html("3. a\n4. b\n7. c")) == ["3", "7"]
    assert "value" not in to_html("1. a\n1. b\n1. c")


@SEEDED
@given(typed_text() | st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"])))
def test_any_text_renders_and_loses_no_number(text):
    marked = re.sub("10", lambda found: str(3 + found.start() % 7), text)
    for html in to_html(marked), to_inline_html(marked), to_mathml(marked), to_anki(marked):
        shown = read(html.replace("<br>", " ")) + "".join(re.findall(r'<(?:ol start|li value)="\d+', html))
        assert "<b>" not in html
        assert set(re.findall("[3-9]", marked)) <= set(shown)


def sums(depth):
    atom = st.sampled_from(["2", "30", "1.5", "x", "y_i", "w^*", "w*", "$5", "$6.50", "|h|", "n"])
    if not depth:
        return atom
    inner, sign = sums(depth - 1), st.sampled_from(["*", "**", " * ", "+", " - ", "/", "^", " = ", ", ", " and "])
    return atom | inner.map("({})".format) | st.tuples(inner, sign, inner).map("".join)


@SEEDED
@given(sums(3))
def test_arithmetic_and_prices_are_never_markup(text):
    assert read(to_html(text)) == read(to_inline_html(text)) == text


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
        assert not shown.startswith("<code>")
        assert not fault_in(result.message)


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
        pytest.param(r"\sideset{}{}{" * 40 + "x" + "}" * 40, "at most 4 times", id="doubling"),
        pytest.param("{" * 5000, "incomplete", id="deep"),
    ],
)
def test_bad_maths_is_shown_as_typed_and_its_writer_can_learn_why(latex, cause):
    assert read(to_html(f"${latex}$")) == f"${latex}$"
    assert cause in fault_in(f"${latex}$")
    assert cause in fault_in(f"$${latex}$$")


def test_a_box_brings_no_style_of_its_own():
    assert not any(
        "style" in element.attrib for element in ElementTree.fromstring(to_mathml(r"\fcolorbox{red}{blue}{x}")).iter()
    )
