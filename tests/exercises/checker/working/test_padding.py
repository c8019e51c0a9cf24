"""No padding of the start or of the goal turns a leap into a proof."""

import pytest

from exercises.checker.working import Task, check_working
from tests.exercises.checker.working.labelled import load

CHAINS = {(case["start"], case["key"]): case for case in load("proofs") + load("textbook_proofs") if "key" in case}
PADDINGS = ["{} + 0", "-(-(1 * ({}) - 0))/1", "({0}) + ({0}) - ({0})"]


@pytest.mark.parametrize("case", CHAINS.values(), ids=[" | ".join(ends) for ends in CHAINS])
def test_a_padded_leap_is_a_leap(case):
    task, start, key, sign = Task.of(case), case["start"], case["key"], case.get("relation", "=")
    workings = [f"= {padding.format(start)}\n{sign} {key}" for padding in PADDINGS]
    workings += [f"{sign} {padding.format(key)}\n= {key}" for padding in PADDINGS]
    assert [working for working in workings if check_working(task, working).fault != "leap"] == []
