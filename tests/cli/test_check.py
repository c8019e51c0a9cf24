import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from typer.testing import CliRunner

from lossquiz.ops.cli import app

LOSSQUIZ = Path(sysconfig.get_path("scripts"), "lossquiz")
CASES = [Path(__file__).parents[1] / "cases" / f"{name}.jsonl" for name in ("check", "notation", "vectors")]


def replies_to(lines):
    done = subprocess.run(
        [LOSSQUIZ, "check", "--jsonl"], input="\n".join(lines), capture_output=True, encoding="utf-8", check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_every_case_passes_through_the_installed_command():
    cases = [json.loads(line) for file in CASES for line in file.read_text("utf-8").splitlines()]
    replies = replies_to(json.dumps({**case, "expect": None}) for case in cases)
    missed = [case["id"] for case, reply in zip(cases, replies, strict=True) if reply["verdict"] not in case["expect"]]
    assert missed == []
    listed = [(case, reply) for case, reply in zip(cases, replies, strict=True) if "expect_wrong" in case]
    assert [reply["wrong"] for _, reply in listed] == [case["expect_wrong"] for case, _ in listed]


def test_a_bad_line_gets_an_error_and_the_run_goes_on():
    lines = [
        "not json",
        '{"kind": "number", "key": "1"}',
        '{"kind": "number", "key": "1 +", "response": "1"}',
        '{"kind": "number", "key": 0.1, "places": "exact", "response": "1/10"}',
    ]
    *errors, last = replies_to(lines)
    assert [list(error) for error in errors] == [["error"]] * 3
    assert last == {"verdict": "correct", "read_as": r"\frac{1}{10}", "message": ""}


def test_the_reply_says_whether_a_verdict_is_proved():
    symbols = {"h": "real", "y": "data"}
    cases = [
        {"kind": "expression", "key": "1/n sum((y_i - h)^2)", "response": "var(y) + (h - ybar)^2"},
        {"kind": "expression", "key": "max(h, 0)", "response": "(h + |h|)/2"},
        {"kind": "expression", "key": "sum(y_i - h)", "response": "sum(y_i) - h"},
        {"kind": "working", "start": "sum(y_i - h) = 0", "unknowns": ["h"], "response": "n ybar = n h\nh = ybar"},
        {"kind": "working", "start": "|ybar|", "response": "<= mean(|y_i|)"},
    ]
    replies = replies_to(json.dumps(case | {"symbols": symbols}) for case in cases)
    assert [reply["verdict"] == "correct" for reply in replies] == [True, True, False, True, True]
    assert [reply["proved"] for reply in replies] == [True, False, False, True, False]


def test_checking_needs_no_django():
    script = "import sys, exercises.checker, lossquiz.ops.cli.check; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [
        (["-2/n sum(y_i - h)", "2(h - ybar)", "--symbol", "h", "--symbol", "y=data"], 0, "correct\nRead as: 2"),
        (["w0 + w1", "-w0", "--symbol", "w0,w1"], 1, "There the right answer gives"),
        (["2/3", "0.67", "--places", "3"], 1, "one more decimal place"),
        (["[3, 4]", "3.5", "--kind", "set", "--match", "any"], 0, "correct"),
        (["h = 2", "2h = 4", "--kind", "equation", "--symbol", "h"], 0, "correct"),
        (["7/5", "1 + 2/5", "--form", "plain-number"], 3, "plain number"),
        (["2h", "2h"], 2, "The key cannot be read"),
        ([], 2, "Give a key and a response"),
    ],
)
def test_a_person_gets_the_verdict_in_words_and_in_the_exit_status(arguments, status, shown):
    result = CliRunner().invoke(app, ["check", *arguments])
    assert result.exit_code == status
    assert shown in result.output
