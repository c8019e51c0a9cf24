"""The CPU that it takes to generate a question, in floors: `python -m benchmarks.families [FAMILY…]`."""

import sys
import time

from benchmarks.cycle import floor
from exercises.families import LEVELS, catalogue

SEEDS = range(1000, 1100)


def milliseconds(family: str, level: int) -> float:
    start = time.process_time()
    for seed in SEEDS:
        catalogue()[family].generate(seed, level)
    return (time.process_time() - start) / len(SEEDS) * 1000


def main(families: list[str]) -> None:
    yardstick = floor()
    print(f"A floor is {yardstick:.1f} ms. Floors for one question, at each level:")
    for family in families or catalogue():
        print(f"{family:26}", *(f"{milliseconds(family, level) / yardstick:5.2f}" for level in LEVELS))


if __name__ == "__main__":
    main(sys.argv[1:])
