"""The CPU that it takes to check an answer in vectors and matrices, in floors: `python -m benchmarks.vectors`.

Each labelled answer is checked once, with its feedback, so that no cache knows it.
"""

import statistics
import time
from collections import defaultdict
from typing import Any

from benchmarks.cycle import floor
from benchmarks.working import shared
from exercises.checker import Spec, check
from tests.exercises.checker.costly import ARRAY_FORMULAS, ARRAY_SYMBOLS

GOAL = 1  # floor


def milliseconds(case: dict[str, Any]) -> float:
    start = time.process_time()
    check(Spec.of(case), case["response"])
    return (time.process_time() - start) * 1000


def main() -> None:
    yardstick = floor()
    groups = defaultdict(list)
    for case in shared("vectors.jsonl"):
        spent = milliseconds(case)
        for name in ("all", case["group"], *case["expect"]):
            groups[name].append(spent)
    for shape, response in ARRAY_FORMULAS.items():
        case = {"kind": "expression", "key": "w", "symbols": ARRAY_SYMBOLS, "response": response}
        groups[f"built to be costly: {shape}"].append(milliseconds(case))
    print(f"A floor is {yardstick:.1f} ms. The goal for the median answer is {GOAL}.")
    for name, times in groups.items():
        middle = statistics.median(times)
        print(f"{name:44}median {middle:6.1f} ms, {middle / yardstick:5.2f} floors; at most {max(times):4.0f} ms")


if __name__ == "__main__":
    main()
