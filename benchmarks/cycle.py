"""The CPU that all server processes spend on a question cycle, in floors: `python -m benchmarks.cycle [RUNS]`.

A cycle generates a question, serves its page, takes an answer to every part through the page's form, grades it and
shows the feedback. The families take turns, and half the students answer wrongly.
"""

import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from fractions import Fraction
from itertools import cycle, islice, pairwise
from pathlib import Path

from benchmarks.deployment import deployment
from tests.oracles import right_answers
from tests.support.servers import Site, clean_environment, eventually

FAMILIES = ["best-slope", "loss-at-w", "best-constant", "risk-parabola"]
STUDENTS, WARM_UP, QUESTIONS = 8, 12, 60
POLL_SECONDS = 0.06  # as the page does
GOALS = {"embedded": 3.1, "PostgreSQL and Redis": 4.7}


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


def measure(scaled: bool, runs: int) -> list[tuple[float, float]]:
    """Each run's milliseconds a cycle, with the mean of the floors just before and after it."""
    with deployment(STUDENTS, scaled) as (site, servers), ExitStack() as stack:
        browsers = [stack.enter_context(site.signed_in(student)) for student in site.students]
        run_cycles(site, browsers, WARM_UP)
        costs, floors = [], [floor()]
        for _ in range(runs):
            before = sum(server.cpu_seconds() for server in servers)
            run_cycles(site, browsers, QUESTIONS)
            costs.append((sum(server.cpu_seconds() for server in servers) - before) / (STUDENTS * QUESTIONS) * 1000)
            floors.append(floor())
        return list(zip(costs, map(statistics.mean, pairwise(floors)), strict=True))


def main(runs: int) -> None:
    for name, goal in GOALS.items():
        measured = measure(name != "embedded", runs)
        ratios = sorted(cost / yardstick for cost, yardstick in measured)
        spread = f"{ratios[0]:.1f} to {ratios[-1]:.1f}; a floor is {statistics.median(f for _, f in measured):.1f} ms"
        print(f"A cycle, {name}: {statistics.median(ratios):.1f} floors (goal {goal}). Runs: {spread}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
