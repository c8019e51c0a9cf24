import re
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.cards.writing import to_anki
from exercises.exports.linear import latex_as_text
from exercises.markup import fault_in, to_html, to_mathml

CORE = {"math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle", "mtable", "mtr"}
CORE |= {"mtd", "msub", "msup", "msubsup", "munder", "mover", "munderover"}


def typeset(latex):
    math = fromstring(to_mathml(latex))
    assert {each.tag for each in math.iter()} <= CORE
    assert {each.get("mathvariant") for each in math.iter()} <= {None, "normal"}
    return math


def text(element):
    return "".join(element.itertext()).replace("\xa0", " ").replace("\u2009", " ")


def cells(latex):
    return [[text(cell) for cell in row] for row in typeset(latex).iter("mtr")]


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\mathbf{Xw}\mathbf 1\mathbf{\theta}{\bf x}", "𝐗𝐰𝟏𝛉𝐱"),
        (r"\boldsymbol{\theta_1}\bm\beta\boldsymbol\epsilon", "𝜽𝟏𝜷𝝐"),
        (r"\mathbb{1}\mathbbm{1}\mathds 1\mathbb R\R\E\mathscr{L}\mathfrak{R}", "𝟙𝟙𝟙ℝℝ𝔼ℒℜ"),
        (r"\norm{w}\abs{x}\bigl\lVert y\bigr\rVert", "‖w‖|x|‖y‖"),
        (r"\left{ x \right} \big{(} \left< y \right>", "{x}(⟨y⟩"),
        (r"\text{if $x^2$, 5\% \{a\} & \textbf{b} &lt;}", "if x2, 5% {a} & 𝐛 &lt;"),
        (r"\arg\min\operatorname*{arg\,max}\mathop{\mathrm{sup}}\limits_k", "arg minarg maxsupk"),
        (r"x \sim y \not= z := 1 \label{a} \tag{2}", "x∼y≠z≔1(2)"),
    ],
)
def test_the_characters_are_those_that_were_meant(latex, shown):
    assert text(typeset(latex)) == shown


@pytest.mark.parametrize("name", ["aligned", "align", "align*", "split", "gather", "cases", "dcases", "bmatrix", ""])
def test_rows_and_columns_are_kept(name):
    body = r"a &= [1] \\[4pt] [2] & \nonumber \\ c & \\ "
    assert cells(rf"\begin{{{name}}}{body}\end{{{name}}}" if name else body) == [["a", "=[1]"], ["[2]", ""], ["c", ""]]


@pytest.mark.parametrize(
    ("latex", "classes"),
    [
        (r"\begin{alignat}{2}a&b&c\end{alignat}", ["right pair", "left joined", "right pair"]),
        (r"\begin{cases}a&b\end{cases}", ["left", "left"]),
        (r"\begin{bmatrix*}[r]a\end{bmatrix*}", ["right"]),
        (r"\begin{array}{l|r}a&b\\\hline c\end{array}", ["left after", "right", "left after above", "right above"]),
    ],
)
def test_cells_are_aligned_and_ruled(latex, classes):
    assert [cell.get("class") for cell in typeset(latex).iter("mtd")] == classes


def test_a_matrix_has_its_power_outside_brackets_that_stretch_to_it_alone():
    base, _ = typeset(r"\begin{pmatrix}1\\2\end{pmatrix}^\top x").find(".//msup")
    assert [each.get("stretchy") for each in base.iter("mo")] == ["true", "true"]
    assert text(base) == "(12)"


def test_marks_limits_and_upright_letters():
    assert typeset(r"\boxed{x}").find(".//mrow[@class='box']") is not None
    assert typeset(r"\cancel{x}").find(".//mrow[@class='updiagonalstrike']") is not None
    assert typeset(r"\mathrm{d}").find(".//mi").get("mathvariant") == "normal"
    for latex, movable in (r"\min_w", "true"), (r"\operatorname*{argmin}_w", "true"), (r"\sum\limits_i", "false"):
        assert typeset(latex).find(".//munder/mo").get("movablelimits") == movable


@pytest.mark.parametrize(
    ("latex", "spoken", "plain"),
    [
        (r"\mathbf{w}^\top \vec x", "bold w transpose x vector", "𝐰^(⊤) x⃗"),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "[ 2 rows: 1, 2; 3, 4, end rows ]", "[1, 2; 3, 4]"),
        (r"\cancel{2}x", "cancelled 2, end cancelled x", "cancelled(2)x"),
        (r"\sum_{i=1}^n y", "∑ from i = 1 to n, of y", "∑ᵢ₌₁ⁿy"),
    ],
)
def test_speech_and_plain_text_keep_the_meaning(latex, spoken, plain):
    assert (typeset(latex).get("aria-label"), latex_as_text(latex)) == (spoken, plain)


def test_a_long_formula_breaks_between_its_terms():
    terms = [f"({k}-h)^2" for k in range(8)]
    pieces = [text(piece) for piece in typeset("R = -" + " + ".join(terms))]
    assert pieces == ["R=", "−(0−h)2+", *(f"({k}−h)2+" for k in range(1, 7)), "(7−h)2"]
    assert "scrolls" in to_html(rf"so $\frac{{{'+'.join(terms)}}}{{8}}$")


@pytest.mark.parametrize(
    ("typed", "displays"),
    [
        ("So $$a = b$$ holds, for $$x$$.", ["block", "inline"]),
        ("So\n$$\na\n- b\n+ c\n$$\nholds", ["block"]),
        ("So\n\\[\na\n- b\n\\]\nand \\(x\\)", ["block", "inline"]),
        ("- So\n  \\begin{align*}\n  a &= b \\\\\n  + c &\n  \\end{align*}", ["block"]),
        ("$$\na\n\n= \\text{if $b$}\n$$", ["block"]),
    ],
)
def test_a_display_may_stand_anywhere(typed, displays):
    page = fromstring(f"<div>{to_html(typed)}</div>")
    assert [math.get("display") for math in page.iter("math")] == displays
    assert not set(text(page)) & set("$\\&")
    assert len(page.findall(".//li")) == typed.startswith("-")
    assert to_anki(typed).count(r"\[") == 1


def test_an_export_gets_standard_latex():
    assert to_anki(r"$\norm{\bm w} \\ \R$") == (
        r"\(\begin{gathered}{\left\|\boldsymbol{w}\right\|} \\ {\mathbb{R}}\end{gathered}\)"
    )


def test_code_is_kept_as_typed():
    code = "if a < b:\n    c = $$x|y\n- 1$$ * *d*\n"
    assert fromstring(f"<div>{to_html(f'Run{chr(10)}```python{chr(10)}{code}```')}</div>").find("pre/code").text == code
    assert "= 3" in to_html("```x = 3\ny\n```")


PIECES = r"7 7 x { } ^ _ & \\ $ \left( \right) \text \mathbf \hat \frac \norm \operatorname \substack \hline [ ]"
PIECES += r" \begin{cases} \end{cases} \begin{aligned} \end{aligned} \cancelto \tag \big \lvert + ="


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=10).map(" ".join))
def test_any_latex_renders_and_loses_no_number(latex):
    shown = text(fromstring(to_mathml(latex)))
    assert len(re.findall("[7𝟕]", shown)) == latex.count("7")
    assert fault_in(f"$${latex}$$") or "<code>" not in to_html(f"$${latex}$$")


@pytest.mark.parametrize(("name", "base", "is_wide"), [("hat", "ab", True), ("tilde", "ab", True), ("hat", "a", False)])
def test_an_accent_stretches_over_several_letters(name, base, is_wide):
    math = typeset(latex := rf"\wide{name}{{{base}}}")
    assert (math.find(".//mo").get("stretchy") == "true") == is_wide
    assert math.get("aria-label").endswith(name)
    assert latex_as_text(latex) == (f"{name}(ab)" if is_wide else "â")
