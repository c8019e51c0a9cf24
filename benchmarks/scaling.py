"""What a second web process and a second worker add, on two cores: `python -m benchmarks.scaling`."""

import re
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL

from benchmarks.cycle import FAMILIES
from tests.support.servers import LOSSQUIZ, Postgres, Redis, Server, Site, clean_environment, eventually, run

RUNS, STUDENTS = 3, 100


def submissions_a_second(processes: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        options = "--processes", processes, "--students", STUDENTS
        said = run(clean_environment(LOSSQUIZ_DATA=folder), "capacity", *options, check=True).stdout
    return float(re.search(r"(\d+) submissions", said)[1])


def questions_a_second(site: Site, workers: int) -> float:
    """While the class's questions are generated, by that many workers of one process each."""

    def generate(families: list[str]) -> float:
        site.publish(families)
        start = time.perf_counter()
        eventually(lambda: site.sql("SELECT count(*) FROM problemsets_generationjob") == [(0,)], 300)
        return STUDENTS * len(families) / (time.perf_counter() - start)

    command = [LOSSQUIZ, "worker", "--processes", 1]
    started = [Server(command, env=site.environment, stdout=DEVNULL, stderr=DEVNULL) for _ in range(workers)]
    try:
        generate(FAMILIES * 2)  # so that each has started, and is warm
        return generate(FAMILIES * 8)
    finally:
        for each in started:
            each.kill()


def report(name: str, rate: Callable[[int], float], unit: str) -> None:
    pairs = [(rate(1), rate(2)) for _ in range(RUNS)]
    one, gain = statistics.median(one for one, _ in pairs), statistics.median(two / one for one, two in pairs)
    print(f"A second {name}: ×{gain:.2f} (goal above 1), where one does {one:.0f} {unit} a second", flush=True)


def main() -> None:
    report("web process", submissions_a_second, "submissions, with their drafts,")
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres() as postgres,
        Redis() as redis,
        Site(Path(folder, "data"), STUDENTS, DATABASE_URL=postgres.url, REDIS_URL=redis.url) as site,
    ):
        report("worker", lambda workers: questions_a_second(site, workers), "questions")


if __name__ == "__main__":
    main()
