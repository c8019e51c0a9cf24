import csv
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.cards import Card, Deck, built_in_decks
from exercises.cards.formulas import as_written, formula_on, typed_fields
from exercises.cards.reading import read_cards
from exercises.cards.writing import anki_text
from exercises.markup import to_html

TWO = [("slope", "rise, over run"), ("mean", "sum; by count")]


def sides(text, **options):
    return [(card.front, card.back) for card in read_cards(text, **options).cards]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("slope\trise, over run\nmean\tsum; by count", {}),
        ("\ufeffslope\trise, over run\r\n\r\nmean\tsum; by count\t\t\r\n", {}),
        ("My deck\nTerm\tDefinition\nslope\trise, over run\n\t\nmean\tsum; by count", {}),
        ("Week 1\t2027\nDefinition\tTerm\nrise,\xa0over run\tslope\nsum; by count\tmean", {}),
        ("```\nslope\trise, over run\nmean\tsum; by count\n```", {}),
        ("slope,rise, over run\nmean,sum; by count", {}),
        ('slope,"rise, over run"\rmean,"sum; by count"', {}),
        ('slope;rise, over run\nmean;"sum; by count"', {}),
        ("slope - rise, over run\nmean - sum; by count", {}),
        ("slope\trise, over run\n\nmean\tsum; by count", {"between_cards": r"\n\n"}),
        ("slope::rise, over run@@mean::sum; by count@@", {"between_sides": "::", "between_cards": "@@"}),
        ('#separator:Semicolon\n#html:false\nslope;rise, over run\n# a comment;"\nmean;"sum; by count"', {}),
        (
            "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:6\n"
            '"#a1"\tBasic\tRisk\tslope\t<div>rise,&nbsp;over run</div>\tweek1\nb2\tBasic\tRisk\tmean\tsum; by count\t',
            {},
        ),
    ],
)
def test_each_way_of_exporting_gives_the_same_cards(text, options):
    assert sides(text, **options) == TWO


@pytest.mark.parametrize(
    ("text", "front", "back"),
    [
        ('"Loss" means\tthe "cost"', '"Loss" means', 'the "cost"'),
        ('a\t"two\n# lines ""here"""', "a", 'two\n\\# lines "here"'),
        ("steps\tfirst\nsecond", "steps", "first\nsecond"),
        ("a\tone\na\ttwo\na\tone", "a", "one\n\ntwo"),
        ("cost\t$5 or $6, a*b*c", "cost", r"\$5 or \$6, a\*b\*c"),
        ("#html:true\n\\(a<b\\) &amp; \\[c &gt; d\\]\t[$]x_1[/$] or $y$", "$a<b$ & $c > d$", "$x_1$ or $y$"),
        ("#html:true\n<b>bold </b>x<sup>2</sup>\t<ul><li>a</li><li>b</li></ul>", "**bold** x^(2)", "- a\n- b"),
        ("#html:true\nun<i>bias</i>ed\t2<b>x</b> <i>y</i>", "unbiased", "2x *y*"),
        ("#html:false\n<b>tag</b>\ta < b", "<b>tag</b>", "a < b"),
        ("#html:true\nThe {{c1::mean}} or {{c2::mode::other}}\t", "The […] or [other]", "The mean or mode"),
    ],
)
def test_a_card_keeps_its_meaning(text, front, back):
    assert sides(text) == [(front, back)]


def test_whatever_is_left_out_is_named_by_its_line():
    found = read_cards('#html:true\ngood\tcard\textra\nplot\t<img src="a.png">\nbad\t\\(x^\\)\nalone')
    assert [card.front for card in found.cards] == ["good"]
    assert sorted(found.notes) == [
        "Line 2: only its first two fields are used.",
        "Line 3 is left out. The back is empty.",
        "Line 3: its picture or sound is left out.",
        "Line 4 is left out. The back cannot be shown. The maths between dollar signs is incomplete. "
        "Check its braces, ^ and _.",
        "Line 5 is left out. It has no separator.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No card was found"),
        ("only words", "Line 1 is left out. It has no separator"),
        ('#separator:tab\na\tb\nc\t"open\nd\te', "Line 3 has a field that starts with a quotation mark"),
        ("#separator:Tabs\na\tb", "separator is one character"),
        ("a\t" + "b" * 2001, "more than 2,000 characters"),
        ("a\tb\x00", "not text"),
        ("a\t\\(\\href{javascript:go()}{x}\\)", "href cannot be used"),
        ("a\tb\n" * 2001, "at most 2,000 cards"),
        ("a" * 1_000_001, "Split it up"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_cards(text)


PIECES = ["\t", "\n", '"', "a", "#html:true\n", "<script>x</script>", "<img src=x onerror=go()>", "&lt;i&gt;", "<b>"]
PIECES += ["</b>", '<a href="javascript:go()">', "\\(", "\\)", "$", "\\", "{", "}", "\\text{<u>}", "{{c1::", "^", ","]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_refused_or_gives_harmless_cards(text):
    try:
        cards = read_cards(f"a\t{text}").cards
    except ValueError:
        return
    shown = "".join(to_html(card.front) + to_html(card.back) for card in cards)
    for page in shown, anki_text(Deck("d", "D", cards)):
        assert not re.search(r"<(script|img|a|u|i)\b", page)


def test_an_export_is_what_anki_reads():
    cards = [Card("# Is $a<b$?", 'Say "yes"\tor\n**no** & <b>'), Card("Costs \\$5", "Steps\n\n1. one\n\n$$x\n^2$$")]
    lines = anki_text(Deck("1", "Week\n1", cards)).splitlines()
    assert lines[:3] == ["#separator:Tab", "#html:true", "#deck:Week 1"]
    assert list(csv.reader(lines[3:], delimiter="\t")) == [
        [r"<h1>Is \(a&lt;b\)?</h1>", "Say &quot;yes&quot; or<br><strong>no</strong> &amp; &lt;b&gt;"],
        ["Costs $5", r"<p>Steps</p><ol><li>one</li></ol>\[x ^2\]"],
    ]


def test_the_built_in_cards_come_back_from_their_export():
    deck = built_in_decks()["loss-and-risk"]
    found = read_cards(anki_text(deck))
    assert not found.notes
    for card, read in zip(deck.cards, found.cards, strict=True):
        assert to_html(read.front) == to_html(card.front)
        assert re.findall("[a-z]+", read.back) == re.findall("[a-z]+", card.back)


@pytest.mark.parametrize(
    ("back", "right", "wrong"),
    [
        ("$3x^2$", "3 x x", "x^3"),
        ("H(x) = w0 + w1x", "x w_1 + w_0", "w0 x + w1"),
        (r"$\frac{1}{n}\sum_{i=1}^n (y_i-h)^2$", "var(y) + (h - ybar)^2", "sum((y_i - h)^2)"),
        (r"$$r \sigma_y/\sigma_x$$", "σy r/σx", "r σx/σy"),
        ("(yi - h)²", "(h - y_i)^2", "y_i - h"),
        (r"$w^* = \frac{\sum x_i y_i}{\sum x_i^2}$", "mean(x_i y_i)/mean(x_i^2)", "ybar/xbar"),
        (r"$\hat y = w_0 + w_1 x$", "w0 + w1 x", "w1 x"),
        ("$e^{-x}$", "1/exp(x)", "exp(x)"),
        (r"$\frac{7}{2}$", "3.5", "3"),
    ],
)
def test_a_back_that_is_one_formula_is_typed(back, right, wrong):
    card = Card("?", back, formula_on(back))
    assert (card.mark(right).verdict, card.mark(wrong).verdict) == ("correct", "incorrect")


@pytest.mark.parametrize("back", ["km/h", "to-do", "1939 - 45", "$x$", "$x^2 = 4$", "mean + noise", "$x+1$ or so"])
def test_any_other_back_is_self_rated(back):
    assert formula_on(back) is None


@pytest.mark.parametrize(
    ("formula", "right", "wrong"),
    [("sum(y_i - h) = 0", "n h = sum(y_i)", "h = sum(y_i)"), ("#(y_i = h)/n", "1 - #(y_i != h)/n", "#(y_i = h)")],
)
def test_an_author_may_ask_for_an_equation_or_a_count(formula, right, wrong):
    card = Card("?", "!", typed_fields(formula))
    assert (card.mark(right).verdict, card.mark(wrong).verdict) == ("correct", "incorrect")


def test_letters_can_be_added_and_restricted():
    typed = typed_fields("2 ln(w1)", "w1=positive, x")
    card = Card("?", "!", typed)
    assert [card.mark(answer).verdict for answer in ("ln(w1^2)", "x")] == ["correct", "incorrect"]
    assert typed_fields(*list(as_written(card).values())[2:]) == typed


@pytest.mark.parametrize("text", ['Front,Back,Remarks\na,"b, c",seen\nd,e,\n', 'a,"b,\tc"\nd,e\n'])
def test_a_further_column_or_a_quoted_tab_leaves_the_sides_apart(text):
    assert [(card.front, card.back.split()) for card in read_cards(text).cards] == [("a", ["b,", "c"]), ("d", ["e"])]


def test_one_stray_tab_does_not_become_the_separator():
    assert [card.front for card in read_cards("a,b\nc,d\tmore\ne,f\n").cards] == ["a", "c", "e"]
