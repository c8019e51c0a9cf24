"""Verdicts and latency of `lossquiz check` beside other checkers, all in one run.

    python -m venv ../peers && ../peers/bin/pip install -r benchmarks/peers/checkers.txt
    python benchmarks/checker.py --peers-python ../peers/bin/python

Every checker is a process that is asked each case once, over a pipe. Latency is its CPU time on the algebra cases,
which all of them can read. The checkers take turns, each starting afresh. A figure is the median of five.
"""

import argparse
import json
import statistics
import subprocess
import sysconfig
import time
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
CASES = HERE.parent / "tests" / "cases" / "check.jsonl"
PEERS = ("openedx-calc", "sympy", "math-verify")
WARM_UP = {"kind": "expression", "key": "(t + 1)^2", "response": "t^2 + exp(t)", "symbols": {"t": "real"}}
TURNS = 5
LABELS = ("id", "group", "expect", "source")
COLUMNS = ("checker", "median ms", "99th ms", "right: algebra", "right: sums", "right: all", "wrong verdicts")


class Reply(NamedTuple):
    case: dict[str, Any]
    verdict: str
    milliseconds: float

    @property
    def is_right(self) -> bool:
        return self.verdict in self.case["expect"]


def ask(command: list[str], cases: list[dict[str, Any]]) -> list[Reply]:
    replies = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as checker:
        assert checker.stdin
        assert checker.stdout
        clock = ~checker.pid << 3 | 2  # Linux's number for the CPU clock of that process
        for case in [WARM_UP, *cases]:
            line = json.dumps({field: value for field, value in case.items() if field not in LABELS})
            start = time.clock_gettime(clock)
            print(line, file=checker.stdin, flush=True)
            verdict = json.loads(checker.stdout.readline()).get("verdict")
            replies.append(Reply(case, verdict, (time.clock_gettime(clock) - start) * 1000))
    return replies[1:]


def latency(replies: list[Reply]) -> tuple[float, float]:
    """The median and the 99th percentile."""
    times = [reply.milliseconds for reply in replies if reply.case["group"] == "algebra"]
    return statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[-1]


def row(name: str, turns: list[list[Reply]]) -> list[str]:
    replies = turns[0]
    algebra, sums = ([reply for reply in replies if reply.case["group"] == group] for group in ("algebra", "sums"))
    middle, slowest = map(statistics.median, zip(*map(latency, turns), strict=True))
    shares = [f"{sum(reply.is_right for reply in group)} of {len(group)}" for group in (algebra, sums, replies)]
    wrong = sum(not reply.is_right and reply.verdict in ("correct", "incorrect") for reply in replies)
    return [name, f"{middle:.2f}", f"{slowest:.2f}", *shares, str(wrong)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peers-python", help="a Python that has the peers; without it only LossQuiz is measured")
    python = parser.parse_args().peers_python
    commands = {"LossQuiz": [str(Path(sysconfig.get_path("scripts"), "lossquiz")), "check", "--jsonl"]}
    if python:
        commands |= {peer: [python, str(HERE / "peers" / "checkers.py"), peer] for peer in PEERS}
    cases = [json.loads(line) for line in CASES.read_text("utf-8").splitlines()]
    cases.sort(key=lambda case: case["group"] != "algebra")  # timed before anything else can warm a cache
    algebra = [case for case in cases if case["group"] == "algebra"]
    turns = [
        {name: ask(command, algebra if turn else cases) for name, command in commands.items()} for turn in range(TURNS)
    ]
    print("|", " | ".join(COLUMNS), "|")
    print("|" + "---|" * len(COLUMNS))
    for name in commands:
        print("|", " | ".join(row(name, [turn[name] for turn in turns])), "|")
    if python:
        ratios = sorted(latency(turn["openedx-calc"])[0] / latency(turn["LossQuiz"])[0] for turn in turns)
        each = ", ".join(f"{ratio:.1f}" for ratio in ratios)
        print(f"\nTimes as fast as openedx-calc: {statistics.median(ratios):.1f} ({each}). The goal is 20.")


if __name__ == "__main__":
    main()
