"""A whole deployment on loopback, and its memory and restart: `python -m benchmarks.deployment`."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.oracles import right_answers
from tests.support.servers import Postgres, Redis, Server, Site


@contextmanager
def deployment(students: int, scaled: bool) -> Iterator[tuple[Site, list[Server]]]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = [stack.enter_context(server()) for server in (Postgres, Redis) if scaled]
        settings = {"DATABASE_URL": servers[0].url, "REDIS_URL": servers[1].url} if scaled else {}
        site = stack.enter_context(Site(folder / "data", students, **settings))
        yield site, servers + ([site, stack.enter_context(site.worker())] if scaled else [site])


def megabytes(server: Server) -> float:
    """Memory that the processes share is counted once."""
    return sum(each.memory_full_info().pss for each in [server.process, *server.process.children(recursive=True)]) / 1e6


def main() -> None:
    with deployment(20, scaled=False) as (site, _):
        families = [family["id"] for family in site.api(site.instructor, "/families")["items"]]
        problem_set = site.publish(families)
        for student in site.students[:4]:
            with site.signed_in(student) as browser:
                for question in site.questions(student, problem_set):
                    form = {**right_answers(question), "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
                    browser.post(question["url"], form)
        print(f"Embedded, after answers to every family: {megabytes(site):.0f} MB (goal 300)")
        site.kill()
        killed = time.perf_counter()
        site.start()
        print(f"From kill -9 to a healthy server: {time.perf_counter() - killed:.1f} s (goal 3)")


if __name__ == "__main__":
    main()
