"""The CPU that it takes to check a working, in floors: `python -m benchmarks.working`.

Each labelled working is checked once, so none of its steps is known beforehand, and its time is scaled to ten lines.
"""

import json
import statistics
import time
from pathlib import Path
from typing import Any

from benchmarks.cycle import floor
from exercises.checker import Spec, check
from exercises.checker.working import Task, check_working
from tests.exercises.checker.working.costly import TASKS, WORKINGS
from tests.exercises.checker.working.labelled import load

CASES = Path(__file__).parents[1] / "tests" / "cases"
GOAL = 5  # floors
TEN_LINES = """= 1/n sum((y_i - h)^2)
= 1/n sum(((y_i - ybar) + (ybar - h))^2)
= 1/n sum((y_i - ybar)^2 + 2(ybar - h)(y_i - ybar) + (ybar - h)^2)
= 1/n sum((y_i - ybar)^2) + 2(ybar - h) sum(y_i - ybar)/n + 1/n sum((ybar - h)^2)
= 1/n sum((y_i - ybar)^2) + 2(ybar - h) sum(y_i - ybar)/n + (ybar - h)^2
= 1/n sum((y_i - ybar)^2) + 2(ybar - h)(sum(y_i) - n ybar)/n + (ybar - h)^2
= 1/n sum((y_i - ybar)^2) + 2(ybar - h)(n ybar - n ybar)/n + (ybar - h)^2
= 1/n sum((y_i - ybar)^2) + (ybar - h)^2
= var(y) + (ybar - h)^2
= var(y) + (h - ybar)^2"""


def shared(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def milliseconds(task: Task, response: str) -> float:
    start = time.process_time()
    check_working(task, response)
    return (time.process_time() - start) * 1000


def afresh(fields: dict[str, Any], count: int) -> Task:
    """The task with a spare letter, so that no cache knows it."""
    return Task.of(fields | {"symbols": fields["symbols"] | {f"spare{count}": "real"}})


def right_answers_with_sums() -> str:
    cases = [case for case in shared("check.jsonl") if case["group"] == "sums" and case["expect"] == ["correct"]]
    times, proved = [], 0
    for case in cases:
        spec, start = Spec.of(case), time.process_time()
        proved += check(spec, case["response"]).proved
        times.append((time.process_time() - start) * 1000)
    return f"{statistics.median(times):6.2f} ms, {proved} of {len(cases)} proved"


def main() -> None:
    yardstick = floor()

    def say(name: str, times: list[float]) -> None:
        middle = statistics.median(times)
        print(f"{name:44}{middle:6.1f} ms, {middle / yardstick:4.1f} floors")

    print(f"A floor is {yardstick:.1f} ms. The goal for ten lines is {GOAL}.")
    for name, cases in {"shared cases": shared("working.jsonl"), "honest proofs and leaps": load("proofs")}.items():
        tasks = [(afresh(case, count), case["response"]) for count, case in enumerate(cases)]
        say(f"{name}, per ten lines", [10 * milliseconds(*each) / len(each[1].splitlines()) for each in tasks])
    proofs = [afresh(TASKS["chain"], count) for count in range(20)]
    say("a ten-line proof", [milliseconds(task, TEN_LINES) for task in proofs])
    changed = TEN_LINES.replace("(n ybar - n ybar)", "(ybar n - n ybar)")
    say("the same with one line changed", [milliseconds(task, changed) for task in proofs])
    print(f"{'a right answer with sums':44}{right_answers_with_sums()}")
    for shape, (name, response) in WORKINGS.items():
        say(f"built to be costly: {shape}", [milliseconds(Task.of(TASKS[name]), response)])


if __name__ == "__main__":
    main()
