"""What an own question costs: its self-test once, and then each student's version."""

import os
import random
import time

from exercises.authoring.definitions import MOST_ROWS, read_definition
from exercises.authoring.examples import examples
from exercises.authoring.family import family_of
from exercises.authoring.selftest import advance, is_finished, new_report

VERSIONS = 200


def seconds_used():
    """Of processor time, with that of the solver's processes."""
    return sum(os.times()[:4])


def on_rows(count):
    x = [round(random.uniform(40, 250), 1) for _ in range(count)]
    y = [round(4 * value + random.gauss(0, 90), 1) for value in x]
    return read_definition(
        {"kind": "data", "title": f"Fit a line, from {count:,} rows", "family": "fit-line", "x": x, "y": y}
    )


print("| question | self-test, s | one version, ms |\n|---|---|---|")
for definition in [*examples().values(), on_rows(20), on_rows(MOST_ROWS)]:
    report, start = new_report(), seconds_used()
    while not is_finished(report):
        advance(report, definition, None, 2)
    assert not report["failures"], report["failures"]
    testing = seconds_used() - start
    family, start = family_of("own", definition, report["working"]), time.process_time()
    for _ in range(VERSIONS):
        family.generate(random.getrandbits(256))
    print(f"| {definition.title} | {testing:.1f} | {(time.process_time() - start) * 1000 / VERSIONS:.1f} |")
