import math
import statistics
from fractions import Fraction

import pytest

from exercises.authoring.family import family_of
from exercises.authoring.faults import Fault, Faults
from exercises.markup import to_html
from tests.exercises.authoring.making import data_of, template, verdicts, version

XY = {"x": "4 different numbers from 1 to 9", "y": "n numbers from -5 to 5 in steps of 0.5"}


def key_of(definition, seed=1):
    return version(definition, seed)["parts"][0]["key"]


@pytest.mark.parametrize(
    ("formula", "possible"),
    [
        ("from 2 to 5", {"2", "3", "4", "5"}),
        ("From -1 to 0.2 in steps of 0.5", {"-1", "-1/2", "0"}),
        ("one of 1/3, max(2, 4) or 25%", {"1/3", "4", "1/4"}),
        ("round(-2.5) + round(2/3, 2)", {"-233/100"}),
    ],
)
def test_a_value_is_drawn_from_all_that_it_names_and_nothing_else(formula, possible):
    assert {key_of(template({"a": formula}, "a"), seed) for seed in range(40)} == possible


def test_datasets_have_their_size_and_meet_their_conditions():
    values = {
        "n": "one of 3, 6",
        "x": "n different numbers among 1, 2, 2, 3, 4, 5, 6",
        "y_i": "round(x_i/3 - mean(x), 1)",
    }
    definition, sizes = template(values, conditions=["x_1 > x_n and sum(x_i) != 6", "n = 6 or x_1 = 6"]), set()
    for seed in range(30):
        x, y = data_of(version(definition, seed))
        sizes.add(len(x))
        assert len(set(x)) == len(x)
        assert x[0] > x[-1]
        assert len(x) == 6 or x[0] == 6
        assert all(abs(b - (a / 3 - statistics.mean(x))) <= Fraction(1, 20) for a, b in zip(x, y, strict=True))
    assert sizes == {3, 6}


@pytest.mark.parametrize("seed", range(5))
def test_the_solvers_functions_agree_with_brute_force(seed):
    def found(key):
        return Fraction(key_of(template(XY, key), seed))

    x, y = data_of(version(template(XY), seed))
    slope, intercept = statistics.linear_regression(x, y)
    assert found("best_w1(squared, x, y)") == pytest.approx(slope)
    assert found("2 best_w0(squared, x, y)") == pytest.approx(2 * intercept)
    assert found("best_h(max, y)") == (min(y) + max(y)) / 2
    assert found("best_h(pinball(0.6), y)") == sorted(y)[2]
    kinks = [b / a for a, b in zip(x, y, strict=True)]
    least = min(sum(abs(b - w * a) for a, b in zip(x, y, strict=True)) for w in kinks)
    assert found("least_risk_w(absolute, x, y)") == least / 4
    cubic = min((step / 1000 for step in range(-5000, 5001)), key=lambda h: sum(abs(float(b) - h) ** 3 for b in y))
    assert found("best_h(lp(3), y)") == pytest.approx(cubic, abs=1e-3)


def test_where_several_are_best_a_set_takes_any_and_a_number_is_refused():
    values = {"y": "4 different numbers from 1 to 30"}
    made = version(template(values, "best_h(absolute, y)", {"kind": "set", "any_member": True}))
    _, low, high, _ = sorted(data_of(made)[0])
    assert [verdicts(made, answer=h)[0] for h in (low, (low + high) / 2, high + 1)] == [
        "correct",
        "correct",
        "incorrect",
    ]
    with pytest.raises(Fault, match="Several values are best"):
        version(template(values, "best_h(absolute, y)"))


@pytest.mark.parametrize(
    ("key", "by_hand"),
    [
        (
            "mean((y_i - w x_i)^2)",
            lambda x, y: "(" + "+".join(f"({b} - {a} w)^2" for a, b in zip(x, y, strict=True)) + ")/4",
        ),
        ("Σ_{i=1}^n |y_i - w| - n", lambda x, y: "+".join(f"abs({b} - w)" for b in y) + " - 4"),
        ("sum(w) + sum(2)", lambda x, y: "4w + 8"),
        ("max(x_i w)", lambda x, y: f"max({min(x)} w, {max(x)} w)"),
        ("count(x_i < w)", lambda x, y: "+".join(f"({a} < w)" for a in x)),
        ("w^(-x_1) - a^2 - a", lambda x, y: f"1/w^{x[0]} - 6"),
        ("w sd(x) + sqrt(-a)", lambda x, y: f"w sqrt({statistics.pvariance(x)}) + sqrt(3)"),
        ("w sum(ln(x_i))", lambda x, y: f"w ln({math.prod(x)})"),
        ("sum(x_i (y_i - ybar)) w", lambda x, y: f"w ({sum(a * (b - sum(y) / 4) for a, b in zip(x, y, strict=True))})"),
    ],
)
def test_a_formula_is_given_the_drawn_values_exactly(key, by_hand):
    for seed in range(3):
        made = version(template({**XY, "a": "-3"}, key, {"kind": "expression", "symbols": "w"}), seed)
        right = by_hand(*data_of(made))
        assert verdicts(made, answer=right) + verdicts(made, answer=f"{right} + 1e-20") == ["correct", "incorrect"]


def test_a_students_own_series_stands_for_any_data():
    made = version(template({**XY, "a": "3"}, "sum(y_i) = n a h", {"kind": "equation", "symbols": "h, y data"}))
    assert verdicts(made, answer="h = ybar/3") == ["correct"]


def test_a_set_takes_values_at_its_ends():
    made = version(template({"a": "-3"}, "(a, a + 1] or {sqrt(-a)}", {"kind": "set"}))
    assert verdicts(made, answer="-3 < h <= -2 or h = 1.73") + verdicts(made, answer="[-3, -2] or 1.73") == [
        "correct",
        "incorrect",
    ]


def test_a_small_key_is_asked_to_enough_places():
    made = version(template(key="sqrt(2)/1000"))
    assert "to 4 decimal places" in made["text"]
    assert verdicts(made, answer="0") + verdicts(made, answer="0.0014") == ["incorrect", "correct"]
    stretch = version(template({"a": "0.001"}, "[a, 2a]", {"kind": "set", "any_member": True}))
    assert verdicts(stretch, answer="0") + verdicts(stretch, answer="0.0015") == ["incorrect", "correct"]


def test_a_zero_that_is_worked_out_from_rounded_values_is_zero():
    assert key_of(template({"s": "sqrt(3)"}, "s^2 - 3")) == "0"


def test_a_key_that_names_an_earlier_part_follows_the_students_answer():
    parts = [
        {"id": "centre", "prompt": "?", "key": "mean(x)"},
        {"id": "spread", "prompt": "?", "key": "mean((x_i - centre)^2)"},
    ]
    made = version(template(XY, parts=parts))
    x, _ = data_of(made)
    slip = (sum(x) + 1) / 4
    about_slip, about_20 = (sum((a - centre) ** 2 for a in x) / 4 for centre in (slip, 20))
    assert verdicts(made, centre=slip, spread=about_slip) == ["incorrect", "correct"]
    assert verdicts(made, centre=sum(x) / 4, spread=about_slip) == ["correct", "incorrect"]
    assert verdicts(made, centre=20, spread=about_20) == ["incorrect", "incorrect"]
    assert verdicts(made, centre=20, spread=statistics.pvariance(x)) == ["incorrect", "correct"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{{a}} and {{ 1/3 }} and {{round(sqrt(2), 3)}}", "−3 and 1/3 and 1.414"),
        ("$w - {{a}} = {{a}}$", "$w - {(-3)} = {-3}$"),
        ("${{a}}^2 + 2{{b}}$", "${(-3)}^2 + 2{(5)}$"),
        (r"$\frac{{a}}{{b}} x^{{a}}$", r"$\frac{-3}{5} x^{-3}$"),
        (r"\$ {{b}} or \$ {{b}}", r"\$ 5 or \$ 5"),
    ],
)
def test_values_are_put_into_wording_as_a_person_would_write_them(text, shown):
    assert version(template({"a": "-3", "b": "5"}, text=text))["text"].startswith(f"{shown}\n")


def test_an_irrational_value_is_rounded_in_a_solution():
    assert version(template(solution="{{sqrt(2)}}"))["solution"] == "1.4142"


def test_only_what_the_student_is_shown_is_given():
    made = version(template({"a": "2", "secret": "7"}, text="{{a}} {{secret + a}}", solution="{{secret}}"))
    assert made["given"] == {"a": "2", "also shown": "9"}


def test_an_edit_of_keys_mistakes_or_wording_keeps_each_seeds_numbers_and_options():
    def pick(key, other):
        return {
            "id": "pick",
            "kind": "choice",
            "prompt": "?",
            "key": key,
            "mistakes": [{"answer": other, "feedback": "No"}],
        }

    number = {"id": "slope", "prompt": "?", "key": "sum(y_i)"}
    mended = {**number, "prompt": "Well?", "key": "x_1", "mistakes": [{"answer": "x_1 + y_1", "feedback": "No"}]}
    before = template(XY, conditions=["x_1 > 4"], parts=[number, pick("Up", "Down")])
    after = template(
        {"more": "from 1 to 9", **XY}, conditions=["x_1 > 4"], text="New", parts=[mended, pick("Down", "Up")]
    )
    for seed in range(20):
        old, new = version(before, seed), version(after, seed)
        assert (old["data"], old["given"]) == (new["data"], new["given"])
        assert old["parts"][1]["choices"] == new["parts"][1]["choices"]
        assert old["parts"][1]["key"] != new["parts"][1]["key"]


def test_a_student_whose_seed_fails_gets_a_tested_version():
    family, failing = family_of("own", template({"a": "from 0 to 300"}, "1/a", text="{{a}}"), None), []
    for seed in range(1000, 2000):
        try:
            family.version(seed)
        except Fault:
            failing.append(seed)
    assert failing
    for made in map(family.generate, failing):
        assert Fraction(made["parts"][0]["key"]) == 1 / Fraction(made["given"]["a"])


def test_a_condition_guards_a_value_that_would_divide_by_zero():
    guarded = template({"a": "from 0 to 1", "b": "2/a"}, "b", conditions=["a != 0", "b > 1"])
    assert {key_of(guarded, seed) for seed in range(10)} == {"2"}


def test_a_template_keeps_its_authors_letters_in_any_notation():
    family = family_of("own", template({"c": "2"}, "c h", {"kind": "expression", "symbols": "h"}, text="$R(h)$"), None)
    assert family.generate(1, notation="J, m, c") == family.generate(1)


@pytest.mark.parametrize(
    ("fields", "path", "cause"),
    [
        ({"key": "__import__('os').system('x')"}, ("parts", 0, "key"), "not a name"),
        ({"key": "9^9^9"}, ("parts", 0, "key"), "too large"),
        ({"key": "1e-12"}, ("parts", 0, "key"), "in size"),
        ({"key": "best_h(cubic, y)", "values": XY}, ("parts", 0, "key"), "not a loss"),
        ({"key": "best_w(squared, y)", "values": XY}, ("parts", 0, "key"), "names of datasets"),
        ({"key": "round(" * 80 + "1", "values": XY}, ("parts", 0, "key"), "not closed"),
        (
            {"values": {"s": "sqrt(2)"}, "key": "s w", "part": {"kind": "expression", "symbols": "w"}},
            ("parts", 0, "key"),
            "no exact",
        ),
        (
            {"values": XY, "key": "median(y_i w)", "part": {"kind": "expression", "symbols": "w"}},
            ("parts", 0, "key"),
            "written out",
        ),
        ({"part": {"kind": "expression", "symbols": "w h"}}, ("parts", 0, "symbols"), "commas"),
        ({"values": {**XY, "y1": "1"}}, ("values", 2, "name"), "taken"),
        ({"values": {"mean": "1"}}, ("values", 0, "name"), "taken"),
        ({"values": {"a": "random between 1 and 5"}}, ("values", 0, "formula"), "To draw at random"),
        ({"values": {"a": "from 0.1 to 0.9"}}, ("values", 0, "formula"), "how fine"),
        ({"values": {"y": "31 numbers from 1 to 2"}}, ("values", 0, "formula"), "30 readings"),
        ({"values": {"y": "4 different numbers from 1 to 3"}}, ("values", 0, "formula"), "only 3"),
        ({"values": {"x": XY["x"], "y_i": "ln(x_i)"}}, ("values", 1, "formula"), "round"),
        ({"values": XY, "conditions": ["x_1 > 0", "x_1 = 10"]}, ("conditions", 1), "hardly be met"),
        ({"values": XY, "conditions": ["x_1 + 1"]}, ("conditions", 0), "comparison"),
        ({"text": "{{q}}"}, ("text",), "`{{q}}`"),
        ({"values": {"a": "sqrt(2)"}, "text": "{{a}}", "key": "1000 a"}, ("text",), "cannot be shown exactly"),
        ({"values": {"a": "one of 1,000, 2,500"}}, ("values", 0, "formula"), "no comma inside a number"),
        ({"values": {"a": "one of 0,5 or 1,5"}}, ("values", 0, "formula"), "no comma inside a number"),
        ({"plot": True}, ("plot",), "nothing to plot"),
    ],
)
def test_a_fault_names_its_field(fields, path, cause):
    with pytest.raises(Fault) as raised:
        version(template(**fields))
    assert raised.value.path == path
    assert cause in str(raised.value)


def test_the_work_on_a_version_is_bounded():
    values = {"y": "30 numbers from 1 to 99", "z_i": "y_i sum_{j=1}^n sum_{k=1}^n abs(y_j - y_k)"}
    with pytest.raises(Fault, match="too much work"):
        version(template(values, conditions=["y_1 > 100"]))


@pytest.mark.parametrize(
    "text",
    [
        r"$\href{javascript:alert(1)}{x}$",
        r"$\style{color:red}{x}$",
        r"$\def\a{\a\a}\a$",
        r"$\nonsense$",
        "a\0b",
        "x" * 8001,
    ],
    ids=lambda text: repr(text[:12]),
)
def test_wording_that_is_unsafe_or_cannot_be_shown_is_refused(text):
    with pytest.raises(Faults) as raised:
        template(text=text)
    assert [fault.path for fault in raised.value.found] == [("text",)]


def test_html_and_links_in_wording_stay_text():
    text = r'<script>alert(1)</script> <img src=x onerror=alert(1)> [a](javascript:b) $\text{<b onclick="x">}$'
    page = to_html(version(template(text=text))["text"])
    assert not any(tag in page for tag in ("<script", "<img", "<a ", "<b "))
