"""What a marker's "next" costs with 400 answers waiting, and two assistants marking them all at once.

Run it with `python -m benchmarks.marking`, and with `--scaled` for PostgreSQL and Redis.
"""

import sys
import time

from benchmarks.cycle import floor
from benchmarks.deployment import deployment
from tests.support.marking import answers_written, as_assistants, mark_at_once, marked
from tests.support.servers import eventually

ANSWERS, NEXTS, GOAL = 400, 50, 10


def measure(scaled: bool) -> None:
    with deployment(ANSWERS + 2, scaled) as (site, servers):

        def milliseconds() -> float:
            return 1000 * sum(server.cpu_seconds() for server in servers)

        browsers = [site.signed_in(each) for each in as_assistants(site, site.students[-2:])]
        (item,) = answers_written(site, site.students[:ANSWERS])
        eventually(lambda: site.api(site.instructor, f"/items/{item}/marking/next", {})["count"] == ANSWERS)
        site.sql("DELETE FROM marking_lease")
        questions = site.api(site.instructor, f"/courses/{site.course}/marking?limit=1000")["items"]
        ids = [each["question"] for each in questions if each["item"] == item]
        before = milliseconds()
        for id in ids[:NEXTS]:
            browsers[0].get(f"{site.url}/items/{item}/marking/?from={id}").raise_for_status()
        handing, before, start = (milliseconds() - before) / NEXTS, milliseconds(), time.perf_counter()
        one, other = mark_at_once(site, browsers, [item])
        marking, seconds = (milliseconds() - before) / ANSWERS, time.perf_counter() - start
        assert (
            sorted(one + other)
            == marked(site)
            == sorted(each["submission"] for each in questions if each["item"] == item)
        )
        print(f"Two assistants marked {len(one)} + {len(other)} in {seconds:.0f} s, none twice", flush=True)
    yardstick = floor()
    print(f"Next: {handing:.1f} ms, floor {yardstick:.1f} ms: {handing / yardstick:.1f} floors (goal {GOAL})")
    print(f"A mark and the next: {marking:.1f} ms, {marking / yardstick:.1f} floors")


if __name__ == "__main__":
    measure(scaled="--scaled" in sys.argv)
