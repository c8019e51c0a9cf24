import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

from exercises.checker.working import Task, check_working
from tests.exercises.checker.working.labelled import load

SHARED = Path(__file__).parents[3] / "cases" / "working.jsonl"
CASES = [
    *[json.loads(line) for line in SHARED.read_text("utf-8").splitlines()],
    *[
        case
        for name in ("chains", "solutions", "algebra", "vectors", "proofs", "textbook_proofs", "terse_proofs")
        for case in load(name)
    ],
]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_working_gets_its_verdict_at_its_line(case, caplog):
    report = check_working(Task.of(case), case["response"])
    assert report.verdict in case["expect"], report.message
    assert report.fault == case.get("expect_fault", report.fault), report.message
    assert report.line == case.get("expect_line", report.line)
    if case.get("expect_slip"):
        assert report.rows[report.line - 1].slip == case["expect_slip"]
    assert not caplog.records
    for row in filter(lambda row: row.latex, report.rows):
        assert "\\" not in "".join(ElementTree.fromstring(convert(row.latex)).itertext())
