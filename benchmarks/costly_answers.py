"""The processor time of answers that are built to be costly: `python -m benchmarks.costly_answers`."""

import time
from collections.abc import Callable
from typing import Any

from exercises.checker import Spec, check
from exercises.checker.working import Task, check_working
from tests.exercises.checker.costly import ARRAY_FORMULAS, ARRAY_SYMBOLS, FORMULAS
from tests.exercises.checker.working.costly import TASKS, WORKINGS


def say(kind: str, shape: str, judge: Callable[[Any, str], Any], asked: Spec | Task, response: str) -> None:
    start = time.process_time()
    verdict = judge(asked, response).verdict
    print(f"{kind:12}{shape:34}{verdict:10}{(time.process_time() - start) * 1000:5.0f} ms")


def main() -> None:
    for kind, ending in ("expression", ""), ("equation", " = 1"):
        spec = Spec.of({"kind": kind, "key": f"h{ending}", "symbols": {"h": "real", "y": "data"}})
        for shape, formula in FORMULAS.items():
            say(kind, shape, check, spec, formula + ending)
    for shape, formula in ARRAY_FORMULAS.items():
        say("matrices", shape, check, Spec.of({"kind": "expression", "key": "w", "symbols": ARRAY_SYMBOLS}), formula)
    for shape, (task, lines) in WORKINGS.items():
        say("working", shape, check_working, Task.of(TASKS[task]), lines)


if __name__ == "__main__":
    main()
