"""The kind `working`: its part credit, its own mistakes, course notation, and how authors write one."""

import pytest

from exercises.families import catalogue
from exercises.families.shared.proofs import shown, working
from exercises.kinds import kind_of
from exercises.markup import fault_in
from exercises.questions.marking import mark
from exercises.questions.model import without_key
from exercises.questions.notation import in_notation
from exercises.questions.selftest import faults, faults_in_part
from tests.exercises.authoring.making import template, version
from tests.support.proofs import BY_CENTRING, BY_EXPANDING, GIVENS, LEAP, WITH_A_SLIP

DATA = GIVENS["symbols"]
SOLVING = ["sum(y_i - h) = 0", "sum(y_i) - nh = 0  # h is added n times", "Then divide by n", "h = sum(y_i)/n"]
START = "1/n sum((y_i - h)^2)"
IDLE = [f"= {START}", f"= {START} + 0", f"= 1 * {START}", "= sum((h - y_i)^2)/n", f"= {START} + h - h", "= R(h)"]


def splitting(**fields):
    return working("proof", "", "R(h)", BY_CENTRING, **GIVENS, **fields)


def solving(**fields):
    return working("proof", "", "-2/n sum(y_i - h) = 0", SOLVING, DATA, unknowns=["h"], **fields)


def marked(part, lines):
    return mark([part], {"proof": "\n".join(lines)})["proof"].as_final()


def test_one_slip_costs_one_step_on_any_route():
    slipped = [*BY_EXPANDING[:3], BY_EXPANDING[3].replace("- ybar^2", "+ ybar^2"), "= var(y) + 2ybar^2 + (h - ybar)^2"]
    assert marked(splitting(), BY_EXPANDING).verdict == "correct"
    assert marked(splitting(), WITH_A_SLIP).partial == 80
    assert marked(splitting(), slipped).partial >= 60
    assert marked(solving(), ["sum(y_i - h) = 0", "sum(y_i) - h = 0", "h = sum(y_i)"]).partial == 66


def test_the_further_sound_work_goes_the_more_it_earns():
    assert [marked(splitting(), BY_CENTRING[:count]).partial for count in range(1, 5)] == [20, 40, 60, 80]


@pytest.mark.parametrize(
    ("make", "lines"),
    [
        (splitting, LEAP),
        (splitting, ["= 0"]),
        (splitting, [*IDLE * 3, "= 0"]),
        (splitting, [*IDLE, *LEAP]),
        (splitting, [BY_EXPANDING[0], BY_EXPANDING[1], BY_EXPANDING[0], f"= {START}", "= 0", *LEAP]),
        (splitting, ["= 0", "= h - h", "= 2h - h - h", "= (h + 1)^2 - h^2 - 2h - 1", *LEAP]),
        (solving, [*(f"-{times}/n sum(y_i - h) = 0" for times in range(3, 12)), "h = 0"]),
        (solving, ["h - 1 = 0", "h = 1"]),
    ],
)
def test_padding_and_detours_earn_nothing(make, lines):
    assert marked(make(), lines).earned == 0


def test_a_slip_is_named_by_the_family_however_it_is_written_and_otherwise_by_the_checker():
    part = solving(mistakes=[("once", ["sum(y_i) - h = 0"], "You added $h$ once.")])
    assert faults_in_part(part, []) == []
    own = marked(part, ["sum(y_i - h) = 0", "h = n ybar"])
    assert (own.mistake, own.message, own.marks) == ("once", "Line 2: You added $h$ once.", "+x")
    assert marked(part, ["h = 2 ybar"]).mistake != "once"
    assert marked(solving(), ["sum(y_i - h) = 0", "sum(y_i) - h = 0"]).mistake == "sum-of-constant"


def test_an_end_that_is_known_only_by_its_form_stays_secret():
    part = working(
        "proof", "", "(h + 1)(h + 2)", ["= h(h + 2) + h + 2", "= h^2 + 3h + 2"], {"h": "real"}, form="expanded"
    )
    assert faults_in_part(part, []) == []
    assert "3h" not in str(without_key(part)).replace(" ", "")
    assert marked(part, ["= h^2 + 2h + h + 2", "= 2 + 3h + h^2"]).verdict == "correct"
    with pytest.raises(ValueError, match="needs a goal"):
        working("proof", "", "h", ["= h"], {"h": "real"})


def test_the_hint_goes_on_from_the_students_own_line():
    marking = marked(solving(), ["sum(h - y_i) = 0"])
    assert marking.hint.startswith("Split the sum")
    assert marking.next_line == kind_of(solving()).lines(SOLVING[1])[0].latex


@pytest.mark.parametrize("make", [splitting, solving])
def test_a_courses_letters_reach_every_line(make):
    part = make(mistakes=[("no-h", ["= 2h"] if make is splitting else ["h = n"], "Look at $h$.")])
    assert not fault_in(shown(part))
    question = in_notation(
        {**catalogue()["best-slope"].generate(1), "parts": [part], "solution": shown(part)}, "J, m, c"
    )
    (renamed,) = question["parts"]
    assert faults(question) == []
    assert renamed["mistakes"][0]["feedback"] == "Look at $c$."
    if make is splitting:
        assert (renamed["start"], renamed["let"]) == ("J(c)", [["J(c)", "1/m sum((y_i - c)^2)"]])
    else:
        assert renamed["key"].split("\n")[1:3] == ["sum(y_i) - mc = 0  # c is added m times", "Then divide by m"]


def test_the_hint_names_the_point_of_the_step():
    hints = [marked(splitting(), BY_CENTRING[:count]).hint.split()[0] for count in range(1, 5)]
    assert hints == ["Multiply", "Split", "Split", "Use"]


def test_a_hint_keeps_to_the_students_own_route():
    markings = [marked(splitting(), BY_EXPANDING[:count]) for count in range(1, 5)]
    assert [each.hint.split()[0] for each in markings] == ["Split", "Use", "Use", "Use"]
    assert not any(each.next_line for each in markings)


def test_two_means_are_not_typeset_as_one():
    part = working("proof", "", "xbar ybar", ["= ybar xbar"], {"x": "data", "y": "data"}, goal="ybar xbar")
    assert r"\bar{y} \cdot \bar{x}" in shown(part)


def test_an_authors_values_go_in_exactly():
    written = {"kind": "working", "symbols": "h", "start": "2{{a}}h = {{b}}", "solve_for": "h", "may_leap": True}
    (part,) = version(template({"a": "3", "b": "-1/3"}, "", written | {"lines": "h = {{b/6}}"}))["parts"]
    assert (part["start"], part["key"]) == ("2(3)h = (-1/3)", "h = (-1/18)")
    with pytest.raises(ValueError, match="Line 1: ") as raised:
        version(template({"a": "3", "b": "1"}, "", written | {"lines": "h = 1"}))
    assert raised.value.path == ("parts", 0, "lines")
