"""Times the solver through the installed command, on random readings. Pass a seed to repeat a run."""

import json
import os
import platform
import random
import statistics
import subprocess
import sys
import sysconfig
import time
import timeit
from pathlib import Path

from exercises.solver import Problem, minimise

COMMAND = [str(Path(sysconfig.get_path("scripts"), "lossquiz")), "solve"]
SIZES = {"constant": (10_000, 100_000), "origin": (10_000, 100_000), "line": (1000, 10_000)}
LOSSES: dict[str, dict[str, object]] = {
    "squared": {"loss": "squared"},
    "absolute": {"loss": "absolute"},
    "pinball, tau 0.9": {"loss": "pinball", "tau": 0.9},
    "huber, delta 1.5": {"loss": "huber", "delta": 1.5},
    "max": {"loss": "max"},
    "lp, p 3": {"loss": "lp", "p": 3},
    "lp, p 1.5": {"loss": "lp", "p": 1.5},
}


def seconds(arguments: list[str], given: str) -> float:
    start = time.perf_counter()
    done = subprocess.run(COMMAND + arguments, input=given, capture_output=True, text=True, check=True)
    if '"error"' in done.stdout:
        sys.exit(done.stdout)
    return time.perf_counter() - start


def readings(rng: random.Random, n: int) -> dict[str, list[float]]:
    """A noisy line in four decimal places, with one wild reading in twenty."""
    x = [round(rng.uniform(-50, 150), 4) for _ in range(n)]
    return {"x": x, "y": [round(3 + 0.7 * u + rng.gauss(0, 40 if rng.random() < 0.05 else 2), 4) for u in x]}


def main(seed: int) -> None:
    rng = random.Random(seed)
    print(f"Seed {seed}; {os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    columns = [(model, n) for model, sizes in SIZES.items() for n in sizes]
    print("| loss |", " | ".join(f"{model}, {n:,}" for model, n in columns), "|\n" + "|---" * (len(columns) + 1) + "|")
    for name, loss in LOSSES.items():
        requests = (json.dumps({"model": model} | loss | readings(rng, n)) for model, n in columns)
        print(f"| {name} |", " | ".join(f"{seconds(['--jsonl'], line):.1f}" for line in requests), "|", flush=True)

    formula = {"model": "constant", "loss": "log(1 + (y - h)^2)", "y": readings(rng, 5)["y"]}
    small = {"a small file": (["-"], "y\n1\n2\n6\n"), "a formula on five readings": (["--jsonl"], json.dumps(formula))}
    print()
    for name, run in small.items():
        print(f"From start to answer, {name}: {statistics.median(seconds(*run) for _ in range(5)):.2f} s")
    x, y = rng.sample(range(1, 10), 5), rng.sample(range(1, 30), 5)
    each = timeit.timeit(lambda: minimise(Problem("origin", "absolute", y, x)), number=5000) / 5000
    print(f"In one process, absolute loss on five readings: {each * 1e6:.0f} µs")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else random.randrange(10**6))
