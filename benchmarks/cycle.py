"""The CPU that every server process together spends on a question cycle, in floors. Run it with `make bench`.

A cycle generates a question, serves its page, takes an answer to every part through the page's form, grades it and
shows the feedback. The families take turns, and half the students answer wrongly.
"""

import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from fractions import Fraction
from itertools import cycle, islice
from pathlib import Path

from benchmarks.deployment import deployment
from tests.oracles import right_answers
from tests.support.servers import Site, clean_environment, eventually

FAMILIES = ["best-slope", "loss-at-w", "best-constant", "risk-parabola"]
STUDENTS, WARM_UP, QUESTIONS = 8, 12, 60
POLL_SECONDS = 0.06  # as the page does
GOALS = {"embedded": 4.7, "PostgreSQL and Redis": 9.4}


def floor() -> float:
    command = [sys.executable, str(Path(__file__).with_name("floor.py"))]
    return float(subprocess.run(command, env=clean_environment(), capture_output=True, check=True).stdout)


def spoilt(answer: str) -> str:
    """Wrong, and no named mistake, so that every rule and every mistake is tried."""
    if answer.isalpha():
        return "c"
    return f"{answer} + 1" if "w" in answer else f"{float(Fraction(answer)) + 0.37:.2f}"


def run_cycles(site: Site, browsers: list, questions: int) -> None:
    problem_set = site.publish(islice(cycle(FAMILIES), questions))
    eventually(
        lambda: (
            time.sleep(0.5) or site.api(site.instructor, f"/problem-sets/{problem_set}/progress")["ready"] == STUDENTS
        )
    )
    for index, (student, browser) in enumerate(zip(site.students, browsers, strict=True)):
        for question in site.questions(student, problem_set):
            answers = right_answers(question)
            if index % 2:
                answers = {part: spoilt(text) for part, text in answers.items()}
            browser.get(question["url"]).raise_for_status()
            page = browser.post(question["url"], {**answers, "csrfmiddlewaretoken": browser.cookies["csrftoken"]})
            while page.text.count("data-verdict") < len(answers):
                page.raise_for_status()
                time.sleep(POLL_SECONDS)
                page = browser.get(question["url"])


def measure(scaled: bool) -> float:
    with deployment(STUDENTS, scaled) as (site, servers), ExitStack() as stack:
        browsers = [stack.enter_context(site.signed_in(student)) for student in site.students]
        run_cycles(site, browsers, WARM_UP)
        before = sum(server.cpu_seconds() for server in servers)
        run_cycles(site, browsers, QUESTIONS)
        return (sum(server.cpu_seconds() for server in servers) - before) / (STUDENTS * QUESTIONS) * 1000


def main() -> None:
    floors = [floor()]
    for name, goal in GOALS.items():
        cost = measure(scaled=name != "embedded")
        floors.append(floor())
        yardstick = statistics.mean(floors[-2:])
        print(
            f"{name:22}{cost:6.1f} ms, floor {yardstick:.1f} ms: {cost / yardstick:.1f} floors (goal {goal})",
            flush=True,
        )


if __name__ == "__main__":
    main()
