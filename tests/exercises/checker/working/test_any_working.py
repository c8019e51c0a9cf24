import re
from unittest import TestCase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exercises.checker.working import LONGEST_LINE, MOST_LINES, Task, check_working, next_step
from tests.exercises.checker.promises import MARKDOWN
from tests.exercises.checker.working.costly import TASKS, WORKINGS

NAMES = "h y_i y_j x_i ybar n e_i e 0 1 2 1/2 1e900 R R( R'( f( d/dh dR/dh ∂/∂h ∇ ∇_h sum( Σ mean( var( max( ln( sqrt("
MARKS = "+ - - * / ^ ^2 ( ( ) ) [ ] | | = = = < >= != ± , # & => ' or and so in { } none all <b> `"
PIECES = [*NAMES.split(), *MARKS.split(), "\n", "\n"]
SHAPES = ["{} + {}", "{} - {}", "({}) * ({})", "({})/({})", "({})^({})", "sum({} + {})", "mean({}) - var({})"]
SHAPES += ["d/dh [{} - {}]", "R({}) + R'({})", "f({}, {})", "|{}| - sqrt({})", "max({}, {})", "ln({}) ± exp({})"]
FORMULAS = st.recursive(
    st.sampled_from(["h", "y_i", "ybar", "n", "0", "1", "2", "e_i", "y_1", "R"]),
    lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner),
    max_leaves=4,
)
LINES = st.builds("{} {} {}".format, FORMULAS, st.sampled_from(["=", "=", "<", ">="]), FORMULAS)
WORKING = st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join) | st.lists(LINES, max_size=2).map("\n".join)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.sampled_from(list(TASKS)), WORKING)
def test_any_text_gets_a_report(name, response):
    with TestCase().assertNoLogs("exercises.checker"):  # a fault is logged, and not raised
        report = check_working(Task.of(TASKS[name]), response)
        assert (next_step(Task.of(TASKS[name]), response) is None) == (report.verdict == "correct")
    assert len(report.rows) == response.count("\n") + 1
    assert bool(report.message) == (report.verdict != "correct")
    for row in report.rows:
        assert row.message.isprintable()
        assert not re.search(r"</?(?!p>|code>)\w", MARKDOWN.render(row.message))


def test_lines_past_a_limit_are_refused_unread():
    task = Task.of(TASKS["chain"])
    many, long = (check_working(task, text) for text in ("= R(h)\n" * (MOST_LINES + 1), "1" * (LONGEST_LINE + 1)))
    assert (many.fault, many.line, long.fault, long.line) == ("unreadable", MOST_LINES + 1, "unreadable", 1)
    assert all("at most" in report.message for report in (many, long))


@pytest.mark.parametrize("shape", ["nested functions", "nested derivatives", "huge powers", "many cases"])
def test_what_would_grow_without_bound_is_refused(shape):
    name, response = WORKINGS[shape]
    assert check_working(Task.of(TASKS[name]), response).fault == "unreadable"
