"""What an author can write, and the catalogue does not."""

import itertools
from decimal import Decimal
from fractions import Fraction

import pytest

from exercises.authoring.examples import examples
from exercises.authoring.family import family_of
from exercises.exports.formats import FORMATS
from exercises.exports.linear import latex_as_text
from exercises.exports.paper import tidy_code
from exercises.exports.quiz import Entry, Quiz, different_versions, fingerprint_of
from exercises.families import catalogue
from exercises.figures import scatter
from exercises.kinds import kind_of
from exercises.questions.marking import mark
from tests.support.lms_files import EMOTICONS, READERS, words

every_format = pytest.mark.parametrize("format", FORMATS)


def part(kind, key, **fields):
    return {"id": kind, "kind": kind, "prompt": "Which?", "key": key, "mistakes": [], **fields}


def question(*parts, **fields):
    return {**catalogue()["best-slope"].generate(1), "parts": list(parts), **fields}


def exported(format, *versions, title="Quiz"):
    quiz = Quiz(title, [Entry(1, title, Decimal(1), versions)], [title])
    notes = FORMATS[format].notes(quiz)
    return READERS[format](FORMATS[format].write(quiz, notes)), notes


@every_format
@pytest.mark.parametrize(
    ("asked", "right", "wrong"),
    [
        (part("number", "73/8", places=2), "9.12 9.125 9.13", "9.1199 9.1301"),
        (part("number", "-sqrt(2)", places=3), "-1.414 -1.4147", "-1.41 -1.415 1.414"),
        (part("number", "5/2", places=0), "2 3", "1.99 3.01"),
        (part("number", "1/300"), "0.0033", "0 0.003 0.0034"),
        (part("number", "10^20 + 1/3", places=2), "100000000000000000000.33", "100000000000000000000.34"),
        (part("number", "1/8", places="exact"), "0.125", "0.13 0.12501"),
        (part("number", "1/3", places="exact"), "0.3333 0.333333", "0.333"),
        (part("set", "[7/3, 8]", match="any", places=2), "2.33 5 8.005", "2.32 8.01"),
        (part("set", "{2, 8}", match="any", places=2), "2 8", "5"),
        (part("set", "(2, 3) or [5, inf)", match="any"), "2.0001 2.5 5 90000", "2 3 4"),
    ],
)
def test_a_tolerance_is_the_checkers(format, asked, right, wrong):
    ((box,),) = exported(format, question(asked))[0][0].parts.values()
    assert all(map(box.accepts, right.split()))
    assert not any(map(box.accepts, wrong.split()))


@every_format
@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (part("written", ""), "mark by hand"),
        (part("expression", "2w", symbols={"w": "real"}), "mark by hand"),
        (part("set", "[1, 2]", mistakes=[{"id": "m", "answer": "1", "feedback": "More."}]), "pick it from"),
        (part("number", "1/3", places="exact"), "taken to 4 places"),
        (part("set", "[1, inf)", match="any"), "endless stretch"),
        (part("number", "1", follows=[{"answer": "<number>"}]), "no follow-through"),
    ],
)
def test_a_change_is_noted_with_its_part(format, asked, said):
    read, notes = exported(format, question(part("number", "1"), asked))
    assert [note.applies_to for note in notes if said in note.text] == [("1. Quiz (b)",)]
    assert sorted(letter for each in read for letter in each.parts) == ["a", "b"]


@every_format
@pytest.mark.parametrize("name", [name for name, example in examples().items() if example.kind == "template"])
def test_a_templates_right_answers_are_right_to_the_checker(format, name):
    version = family_of(name, examples()[name], None).generate(1)
    inputs = {letter: box for asked in exported(format, version)[0] for letter, (box,) in asked.parts.items()}
    for box, asked in zip(inputs.values(), version["parts"], strict=True):
        (right,) = box.right
        if "choices" in asked:
            typed = next(each["id"] for each in asked["choices"] if each["text"] == right)
        else:
            typed = str(sum(right) / 2) if box.kind == "number" else right.strip("$")
        assert mark([asked], {asked["id"]: typed})[asked["id"]].verdict == "correct"


@every_format
def test_versions_may_differ_in_their_parts(format):
    number, written = part("number", "1"), part("written", "")
    read, _ = exported(format, question(written, number, number), question(number, number))
    found = sorted((each.place[1], letter) for each in read for letter in each.parts)
    assert found == [(1, "a"), (1, "b"), (1, "c"), (2, "a"), (2, "b")]


@every_format
def test_an_authors_text_stays_text(format):
    text = "=%50% <script> &amp; ]]> --> {1:NUMERICAL:=1} {#1} a~b # $\\{x\\} < \\frac{1}{2}$ C:\\"
    typed = text.replace("&", "\\&") + "\\"
    choices = [{"id": "a", "text": typed}, {"id": "b", "text": f"{typed} too"}]
    asked = part("choice", "b", prompt=typed, choices=choices, mistakes=[{"id": "m", "answer": "a", "feedback": typed}])
    (read,), _ = exported(format, question(asked, text=typed), title="a/b <i> -- \x0b ---> \ud800")
    assert read.parts["a"][0].answers == [(text, False, text), (f"{text} too", True, "")]
    assert words(read.html).count(text) == 2
    assert "<script" not in read.html
    assert format == "qti" or read.group.count("/") == 2


@every_format
def test_long_data_goes_on_in_further_tables(format):
    data = {"x": [str(number) for number in range(-50, 50)], "y": ["1.5", "2"]}
    (read,), _ = exported(format, question(part("number", "1"), data=data))
    assert read.data == data
    assert max(row.count("<td>") for row in read.html.split("<tr>")) <= 12


def test_canvas_warns_of_a_key_that_four_places_cannot_reach():
    _, notes = exported("qti", question(part("number", "1/3", places=4), part("number", "1/3", places=6)))
    assert [note.applies_to for note in notes if "four decimal places" in note.text] == [("1. Quiz (b)",)]


def test_moodles_weights_add_up_to_the_points_where_they_can():
    quiz = Quiz("Quiz", [Entry(1, "Best slope", Decimal(12), [catalogue()["best-slope"].generate(1)])])
    (read,) = READERS["moodle"](FORMATS["moodle"].write(quiz, []))
    assert (read.group, read.weights) == ("$course$/Quiz/1. Best slope (12 points)", dict.fromkeys("abcd", Fraction(3)))


def test_the_right_formula_stands_anywhere_among_the_options():
    read, _ = exported("qti", *map(catalogue()["risk-parabola"].generate, range(20)))
    boxes = [box for each in read for (box,) in each.parts.values() if box.kind == "one"]
    assert len({[right for _, right, _ in box.answers].index(True) for box in boxes}) >= 4


def test_versions_repeat_only_when_they_must_and_that_is_noted():
    def make(seed):
        return question(part("number", "1"), text=str(seed // 2 % 3))

    versions = different_versions(make, itertools.count(), 4, unlike={fingerprint_of(make(0))})
    assert [version["text"] for version in versions[:2]] == ["1", "2"]
    assert "Some versions repeat" in str(exported("moodle", *versions)[1][1])


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        (part("number", "29/14", label="w", places=2), r"$w =$ $\frac{29}{14}$, or $2.0714 \pm 0.005$"),
        (part("number", "3", places=2), r"$3 \pm 0.005$"),
        (part("set", "{2, 8}", match="any"), r"Any one value in $\left\{2, 8\right\}$."),
        (part("order", "b, a", choices=[]), "B, A"),
        (part("list", "1, 2", length=[2, 2], conditions=[]), r"Any list that does what is asked, such as $1,\ 2$."),
        (part("written", ""), "Mark this by hand."),
    ],
)
def test_a_key_says_what_to_accept(asked, written):
    assert kind_of(asked).key_in_words() == written


@pytest.mark.parametrize("typed", ["01KM-2XP1", " oikm 2xpl\n", "０１ＫＭ–2XP1", "01KM2XP1"])
def test_a_code_is_read_however_it_was_copied(typed):
    assert tidy_code(typed) == "01KM-2XP1"


def test_moodle_shows_no_emoticon_and_the_same_text():
    said = " and ".join(EMOTICONS)
    mistakes = [{"id": "slip", "answer": "2", "feedback": said}]
    figure = scatter([1], [2], "x", "y") | {"description": "R(h) against h"}
    (asked,), _ = exported("moodle", question(part("number", "1", mistakes=mistakes), text=said, figures=[figure]))
    assert said in words(asked.html)
    assert 'alt="R&#40;h) against h"' in asked.html
    assert asked.parts["a"][0].answers[1][2] == said


def test_moodle_shows_no_heart_for_an_eighth_part_in_the_notes():
    parts = [part("number", "1", id=f"p{place}", places=2) for place in range(7)]
    _, notes = exported("moodle", question(*parts, part("number", "1/3", places="exact")))
    assert any("(h)" in each for note in notes for each in note.applies_to)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{1}{n}\sum_{i=1}^n (y_i - \bar y)^2", "1/n · ∑ᵢ₌₁ⁿ(yᵢ − ȳ)²"),
        (r"2\frac{1}{3}x", "2 · 1/3 · x"),
        (r"\frac{a + b}{2c}", "(a + b)/(2c)"),
        (r"\left(\frac{-3}{4}\right)^2 - \ln h", "((−3)/4)² − ln h"),
        (r"\sqrt{2}x + e^{-wx}y", "√2 · x + e^(−wx) y"),
    ],
)
def test_maths_as_text_keeps_its_meaning(latex, text):
    assert latex_as_text(latex) == text


@pytest.mark.parametrize(("steps", "is_whole"), [(40, True), (400, False)])
def test_a_long_solution_fits_canvass_comment(steps, is_whole):
    solution = "\n\n".join(rf"Step {step} gives $\frac{{{step}}}{{n}}$." for step in range(steps))
    (asked,), _ = exported("qti", question(part("number", "1"), solution=solution, solution_figures=[]))
    assert "Step 0 gives 0/n." in words(asked.feedback)
    assert (f"Step {steps - 1} " in asked.feedback, "longer than Canvas" in asked.feedback) == (is_whole, not is_whole)
