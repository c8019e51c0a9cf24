"""The processor time of answers that are built to be costly: `python -m benchmarks.costly_answers`."""

import time

from exercises.checker import Spec, check
from tests.exercises.checker.costly import FORMULAS


def main() -> None:
    for kind, ending in ("expression", ""), ("equation", " = 1"):
        spec = Spec.of({"kind": kind, "key": f"h{ending}", "symbols": {"h": "real", "y": "data"}})
        for shape, formula in FORMULAS.items():
            start = time.process_time()
            verdict = check(spec, formula + ending).verdict
            print(f"{kind:12}{shape:34}{verdict:10}{(time.process_time() - start) * 1000:5.0f} ms")


if __name__ == "__main__":
    main()
