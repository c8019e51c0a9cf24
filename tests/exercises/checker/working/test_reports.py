import pytest

from exercises.checker.working import SLIPS, Idea, Task, check_working, next_step, read_working
from exercises.checker.working.progress.ideas import ideas_of
from exercises.checker.working.steps.deciding import decide

RISK = {
    "symbols": {"h": "real", "y": "data"},
    "let": {"R(h)": "1/n sum((y_i - h)^2)"},
    "start": "R(h)",
    "key": "var(y) + (h - ybar)^2",
    "every_step": True,
}
MODEL = [
    "= 1/n sum(y_i^2 - 2 h y_i + h^2)",
    "= mean(y_i^2) - 2 h ybar + h^2",
    "= var(y) + ybar^2 - 2 h ybar + h^2",
    "= var(y) + (h - ybar)^2",
]
MEAN = {"symbols": RISK["symbols"], "start": "-2/n sum(y_i - h) = 0", "unknowns": ["h"]}


def report_on(fields, *lines):
    return check_working(Task.of(fields), "\n".join(lines))


def test_each_row_gets_a_mark_and_one_slip_costs_one_row():
    report = report_on(
        RISK,
        "Expand it first\r",
        "",
        "= mean(y_i^2) - 2 h ybar + h^2/n  # split it",
        "= var(y) + ybar^2 - 2 h ybar + h^2/n",
    )
    assert [row.mark for row in report.rows] == ["remark", "empty", "false", "proved"]
    assert [row.remark for row in report.rows] == ["Expand it first", "", "split it", ""]
    assert report.rows[3].latex.startswith(r"= \operatorname{var}")
    assert (report.line, report.rows[2].slip, report.reached) == (3, "sum-of-constant", False)
    assert report.message.startswith(SLIPS["sum-of-constant"].advice)


def test_an_example_shows_the_values_on_both_sides():
    message = report_on({"symbols": {"y": "data"}, "start": "(sum(y_i))^2"}, "= sum(y_i^2)").message
    assert message.endswith("For `y = 1, 2`, what stands before the sign is `9`, and what follows it is `5`.")


def test_a_lost_solution_is_named():
    message = report_on({"symbols": {"h": "real"}, "start": "h^2 = 3h"}, "h = 3").message
    assert message == "This step loses a solution. For `h = 0`, the line before holds, but this one does not."


def test_the_goal_can_be_reached_despite_a_false_step():
    report = report_on(RISK, MODEL[0], "= mean(y_i^2) - h ybar + h^2", MODEL[-1])
    assert (report.verdict, report.reached, report.proved) == ("incorrect", True, False)


def test_padding_uses_no_idea():
    report = report_on(RISK, "= R(h) + 0", "= 1 R(h)", *MODEL)
    ideas = [ideas_of(Task.of(RISK).setting, step.before, step.sign, step.after) for step in report.path]
    assert (report.verdict, report.proved) == ("correct", True)
    assert [bool(each) for each in ideas] == [False, False, True, True, True, True]
    assert [Idea.LINEARITY in each for each in ideas[3:]] == [True, False, False]


def test_a_searched_step_is_not_called_proved():
    report = report_on({"symbols": {"h": "real"}, "start": "1 + h"}, "<= e^h")
    assert (report.verdict, report.proved, report.rows[0].mark) == ("correct", False, "holds")


def test_reading_alone_judges_nothing():
    rows = read_working(Task.of(RISK), "= 7\n= (\nSo much for that\n= var(y) + (h - ybar)^2")
    assert [row.mark for row in rows] == ["read", "unreadable", "remark", "read"]
    assert [bool(row.message) for row in rows] == [False, True, False, False]


def test_only_the_steps_beside_a_changed_line_are_judged_again():
    report_on(RISK, *MODEL)
    before = decide.cache_info().misses
    assert report_on(RISK, MODEL[0], "= h^2 + mean(y_j^2) - 2 ybar h", *MODEL[2:]).verdict == "correct"
    assert decide.cache_info().misses == before + 2


def test_hints_lead_from_the_students_own_line_to_the_goal():
    lines = ["= mean(h^2 + y_i^2 - 2 y_i h)"]
    while hint := next_step(Task.of(RISK), "\n".join(lines), "\n".join(MODEL)):
        lines.append(hint.line)
        assert len(lines) <= len(MODEL)
    assert lines[1:] == MODEL[1:]


def test_a_hint_goes_on_from_before_the_first_fault():
    hint = next_step(
        Task.of(MEAN), "sum(y_i - h) = 0\nsum(y_i) = h\nh = sum(y_i)", "sum(h - y_i) = 0\nn h = sum(y_i)\nh = ybar"
    )
    assert (hint.line, hint.latex) == ("n h = sum(y_i)", r"n h = \sum y_{i}")


@pytest.mark.parametrize(
    ("fields", "response", "advice"),
    [
        (RISK, "", "definition"),
        (RISK, "= mean((y_i - h)^2)", "Multiply out"),
        (MEAN, "", "Split"),
        (MEAN, "n h = sum(y)", "alone"),
    ],
)
def test_without_a_model_a_hint_names_a_move(fields, response, advice):
    hint = next_step(Task.of(fields), response)
    assert (hint.line, advice in hint.message) == ("", True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": None}, "`start` takes text"),
        ({"start": "R(q)"}, "`start` cannot be read"),
        ({"key": "1 +"}, "`key` cannot be read"),
        ({"let": {"h": "1"}}, "taken"),
        ({"let": {"R(h)": "R(h) + 1"}}, "`let` cannot be read"),
        ({"let": ["R"]}, "`let` must map"),
        ({"assume": ["h = 1"]}, "inequalities"),
        ({"assume": "h < 1"}, "must be a list"),
        ({"relation": "!="}, "`relation` must be"),
        ({"unknowns": ["h"]}, "must be an equation"),
        ({"unknowns": ["q"]}, "`unknowns` must be among"),
        ({"start": "h = 1"}, "are for a chain"),
        ({"every_step": "yes"}, "true or false"),
    ],
)
def test_a_bad_field_is_named(change, cause):
    with pytest.raises(ValueError, match=cause):
        Task.of(RISK | change)
