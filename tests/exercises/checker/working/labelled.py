"""The tables in `cases/`, as lines of `lossquiz check --jsonl`.

A task lists workings under `correct` or under their fault. In a faulty one, `!` starts the line at fault, and the name
of a slip may follow it.
"""

import re
import tomllib
from pathlib import Path

VERDICTS = {
    "correct": "correct",
    "false": "incorrect",
    "leap": "invalid",
    "unfinished": "invalid",
    "unreadable": "invalid",
}
_AT_FAULT = re.compile(r"^!([a-z-]*) ", re.MULTILINE)


def load(name):
    tasks = tomllib.loads((Path(__file__).with_name("cases") / f"{name}.toml").read_text("utf-8"))["task"]
    return [
        _case(task, label, working) | {"every_step": "proofs" in name}
        for task in tasks
        for label in VERDICTS
        for working in task.get(label, [])
    ]


def _case(task, label, working):
    case = {field: value for field, value in task.items() if field not in VERDICTS}
    case |= {"id": f"{task['start']} | {working}", "response": _AT_FAULT.sub("", working), "expect": [VERDICTS[label]]}
    if found := _AT_FAULT.search(working):
        case |= {"expect_line": working.count("\n", 0, found.start()) + 1, "expect_slip": found[1]}
    return case | {"expect_fault": None if label == "correct" else label}
