"""Searches for as long as you like: `python -m tests.model --steps 10000 [--postgres] [--seed N]`."""

import argparse
import gc
import os
import secrets
import tempfile
import time
from contextlib import ExitStack

from lossquiz.ops.server.startup import prepare
from tests.support.servers import SETTINGS, Postgres


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--postgres", action="store_true", help="on a server of its own, in place of SQLite")
    parser.add_argument("--no-shrinking", action="store_true", help="report a failure at once, with all its steps")
    asked = parser.parse_args()
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        del os.environ[name]
    with ExitStack() as stack:
        os.environ.update(LOSSQUIZ_DATA=stack.enter_context(tempfile.TemporaryDirectory()), LOSSQUIZ_HOSTS="testserver")
        if asked.postgres:
            os.environ["DATABASE_URL"] = stack.enter_context(Postgres()).url
            # On so few rows, planning would be most of the cost.
            os.environ["PGOPTIONS"] = "-c join_collapse_limit=1 -c jit=off -c synchronous_commit=off"
        prepare()
        from tests.model.machine import Machine, search

        gc.freeze()
        seed, start = asked.seed, time.monotonic()
        while Machine.counts["steps"] < asked.steps:
            try:
                search(seed, histories=20, shrinks=not asked.no_shrinking)
            finally:
                counts = ", ".join(f"{count:,} {name}" for name, count in Machine.counts.items())
                print(f"Seed {seed}: {counts} after {time.monotonic() - start:.0f} s", flush=True)
            seed += 1


if __name__ == "__main__":
    main()
