"""How long the explorer takes to follow a change, for few readings and for many: `python -m benchmarks.explorer`."""

import random
import statistics

import requests

from benchmarks.deployment import deployment

SIZES, REPEATS = (10, 100, 500), 7
NAMED = {"model": "line", "loss": ["squared", "absolute", "huber"]}
TYPED = NAMED | {"formula": "ln(1 + e^2)"}
CHANGES = {
    "a step of a drag": ("brief/", NAMED),
    "the same, with a typed loss": ("brief/", TYPED),
    "the whole page": ("", NAMED),
    "the same, with a typed loss and descent": ("", TYPED | {"descent": "typed"}),
}


def milliseconds(url: str, fields: dict, size: int, seed: int) -> float:
    """The seed makes the readings differ, so no cache helps."""
    draw = random.Random(seed)
    readings = "".join(f"{(x := draw.uniform(0, 99)):.1f},{draw.gauss(x, 9):.1f}\n" for _ in range(size))
    reply = requests.post(url, fields | {"readings": readings}, headers={"HX-Request": "true"}, timeout=30)
    assert f"fitted to {size} readings" in reply.text
    return reply.elapsed.total_seconds() * 1000


def main() -> None:
    print(f"{'Median ms, by the number of readings':42}" + "".join(f"{size:6}" for size in SIZES))
    with deployment(0, scaled=False) as (site, _):
        for name, (path, fields) in CHANGES.items():
            url = f"{site.url}/explore/{path}"
            waits = ([milliseconds(url, fields, size, seed) for seed in range(REPEATS)] for size in SIZES)
            print(f"{name:42}" + "".join(f"{statistics.median(each):6.0f}" for each in waits), flush=True)


if __name__ == "__main__":
    main()
