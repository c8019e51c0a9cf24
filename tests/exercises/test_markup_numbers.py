"""Text that is typeset once for any numbers comes out just as it would by itself."""

import random
import re
from itertools import chain

import pytest

from exercises.families import LEVELS, catalogue
from exercises.markup import markdown, mathml, to_html, to_mathml

NUMBERS = ["0", "1", "2", "3", "7", "12", "23", "305", "1.5", "2.25", "−4", "-2", "1234567"]
LATEX = r"""x w e pt em in + - = . , ( ) [ ] | { } { } ^ ^{ _ _{ ' * & ~ % \\ \, \! \% \frac \frac{ }{ \sqrt \sqrt[
\left( \right) \left. \right. \text{ \quad \displaystyle \cdot \sum \hat \approx \lvert \mathbf \abs \hspace{
\begin{bmatrix} \end{bmatrix} \begin{gathered} \end{gathered} \phantom{x} &#50; ٢""".split()  # noqa: SIM905
MARKDOWN = [
    *"$$$$*_|-+.,()#`\\ \t\r\0٢",
    "$$",
    "**",
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    "\n\n**So",
    "\n\n$$",
    "```",
    "- ",
    ". ",
    ") ",
]
MARKDOWN += [
    "or",
    "The cost",
    "x",
    "^",
    "=",
    r"\frac",
    "\n| a | b |\n| - | - |\n| ",
    " | ",
    "$x^{",
    "}$",
    r"\[",
    r"\]",
    "  ",
]


@pytest.fixture
def by_itself(monkeypatch):
    """Calls a function with no number taken out, and nothing kept from before."""

    def call(function, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr(mathml, "blanked", lambda text, _: (text, []))
            patch.setattr(mathml, "_typeset", mathml._typeset.__wrapped__)
            return function(*arguments)

    return call


def jumbles(pieces, count, longest):
    draw = random.Random(1)
    for _ in range(count):
        yield "".join(
            draw.choice(draw.choice([pieces, pieces, NUMBERS, [" "]])) for _ in range(draw.randint(2, longest))
        )


def test_every_familys_text_and_solution(by_itself):
    for number, family in enumerate(catalogue().values()):
        question = family.generate(number, list(LEVELS)[number % len(LEVELS)])
        for text in question["text"], question["solution"]:
            assert to_html(text) == by_itself(markdown._MARKDOWN.render, text)


def test_any_latex(by_itself):
    powers = (f"x^{{{before}{number}}}" for before in LATEX for number in "235")
    for latex in chain(powers, jumbles(LATEX, 1000, 9)):
        assert to_mathml(latex) == by_itself(to_mathml, latex), latex


def test_any_markdown(by_itself):
    for text in jumbles(MARKDOWN, 1000, 24):
        assert to_html(text) == by_itself(markdown._MARKDOWN.render, text), text


def test_other_numbers_are_neither_parsed_nor_converted(monkeypatch):
    text = "**Sums.** Here are {}.\n\n| $x$ |\n| - |\n| {} |\n\n$$R = \\frac{{{}}}{{5}}$$"
    to_html(text.format(4, 17, 81))
    monkeypatch.delattr(markdown, "_MARKDOWN")
    monkeypatch.delattr(mathml, "_converted")
    assert re.findall(r"12\.5|−3|<mn>64", to_html(text.format(12.5, "−3", 64))) == ["12.5", "−3", "<mn>64"]
