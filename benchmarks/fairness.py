"""How long a classmate waits for a verdict while one person floods the site: `python -m benchmarks.fairness`.

Each flood keeps 12 connections busy with the costliest requests of its kind, on a deployment of its own. The classmate
answers ten times a second, first alone and then beside the flood. The goal is at most three times the usual median.
"""

import argparse
import random
import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count, cycle

import requests

from benchmarks.deployment import deployment
from tests.oracles import right_answers
from tests.support.servers import Site, eventually

CONNECTIONS, GOAL = 12, 3
USUAL_SECONDS, THINKING_SECONDS, POLL_SECONDS = 2, 0.1, 0.02

Send = Callable[[requests.Session, int], requests.Response]  # the number makes each request differ, so no cache helps


def bearer(person: dict) -> dict[str, str]:
    return {"Authorization": f"Bearer {person['token']}"}


def long_sum(letter: str, number: int) -> str:
    return f"{number} + sum_{{k=1}}^{{1000}} ({' + '.join(f'{power}k {letter}^{power}' for power in range(2, 100))})"


def answers(site: Site) -> Send:
    student = site.students[1]
    (question,) = site.questions(student, site.publish(["derive-mean"], attempts=None))
    url = f"{site.url}/api/v1/questions/{question['id']}/submissions"
    letters = {part["id"]: next(iter(part["symbols"])) for part in question["parts"] if "symbols" in part}

    def send(session: requests.Session, number: int) -> requests.Response:
        typed = {id: long_sum("n" if letter == "y" else letter, number) for id, letter in letters.items()}
        return session.post(
            url, json={"answers": typed | {"equation": f"{typed['equation']} = 0"}}, headers=bearer(student)
        )

    return send


def previews(site: Site) -> Send:
    student = site.students[1]
    (question,) = site.questions(student, site.publish(["risk-parabola"]))
    cookies = site.signed_in(student).cookies
    return lambda session, number: session.post(
        f"{question['url']}preview/formula/",
        {"formula": f"{number}{'+w' * 990}", "csrfmiddlewaretoken": cookies["csrftoken"]},
        cookies=cookies,
    )


def explorer(site: Site) -> Send:
    def send(session: requests.Session, number: int) -> requests.Response:
        draw = random.Random(number).randrange
        readings = "".join(f"{draw(10**6)},{draw(10**6)}\n" for _ in range(500))
        return session.post(f"{site.url}/explore/", {"readings": readings, "model": "line", "loss": "lp", "p": "1.01"})

    return send


def losses(site: Site) -> Send:
    fields = {"readings": "1,2\n2,5\n3,4\n4,9\n5,30\n6,11\n7,15", "model": "line"}
    return lambda session, number: session.post(
        f"{site.url}/explore/exact/", fields | {"formula": f"ln({number + 1} + e^2)"}
    )


def exports(site: Site) -> Send:
    id = site.publish(["best-slope", "derive-mean", "risk-parabola", "best-constant"])
    url = f"{site.url}/api/v1/problem-sets/{id}/export?format=qti&count=500"
    return lambda session, _: session.get(url, headers=bearer(site.instructor))


def rosters(site: Site) -> Send:
    def send(session: requests.Session, number: int) -> requests.Response:
        rows = "".join(f"Given{number} Family{row},s{row}@example.edu\n" for row in range(20_000))
        file = {"file": ("roster.csv", f"name,email\n{rows}")}
        return session.post(
            f"{site.url}/api/v1/courses/{site.course}/roster", files=file, headers=bearer(site.instructor)
        )

    return send


FLOODS = {flood.__name__: flood for flood in (answers, previews, explorer, losses, exports, rosters)}


class Classmate:
    def __init__(self, site: Site) -> None:
        self.site, student = site, site.students[0]
        self.questions = cycle(site.questions(student, site.publish(["best-slope"] * 20, attempts=None)))
        self.headers = bearer(student)

    def waits(self, seconds: float) -> list[float]:
        end, waits = time.monotonic() + seconds, []
        while time.monotonic() < end:
            waits.append(self._wait_for_verdict())
            time.sleep(THINKING_SECONDS)
        return waits

    def _wait_for_verdict(self) -> float:
        """On a new connection, so that every web process is met."""
        question, api = next(self.questions), f"{self.site.url}/api/v1"
        body, start = {"answers": right_answers(question)}, time.perf_counter()
        reply = requests.post(
            f"{api}/questions/{question['id']}/submissions", json=body, headers=self.headers, timeout=30
        ).json()
        while reply["status"] != "graded":
            time.sleep(POLL_SECONDS)
            reply = requests.get(f"{api}/submissions/{reply['id']}", headers=self.headers, timeout=30).json()
        return time.perf_counter() - start


def flood(send: Send, numbers: count, statuses: Counter, over: threading.Event) -> None:
    with requests.Session() as session, suppress(requests.RequestException):  # the server is killed in the end
        while not over.is_set():
            statuses[send(session, next(numbers)).status_code] += 1


def measure(name: str, scaled: bool, seconds: float) -> str:
    with deployment(2, scaled) as (site, _):
        classmate, send = Classmate(site), FLOODS[name](site)
        eventually(lambda: not site.sql("SELECT * FROM problemsets_generationjob"))
        classmate.waits(0.5)
        usual = statistics.median(classmate.waits(USUAL_SECONDS))
        numbers, statuses, over = count(), Counter(), threading.Event()
        for _ in range(CONNECTIONS):
            threading.Thread(target=flood, args=[send, numbers, statuses, over], daemon=True).start()
        waits = sorted(classmate.waits(seconds))
        over.set()
        site.kill()
    median, tail, longest = (waits[round(share * (len(waits) - 1))] / usual for share in (0.5, 0.9, 1))
    return f"{usual * 1000:8.0f}{median:8.1f}{tail:8.1f}{longest:9.0f}{len(waits):10}  {dict(statuses)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flood", choices=FLOODS, action="append")
    parser.add_argument("--deployment", choices=["embedded", "scaled"], action="append")
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    print(f"In times the usual wait (goal: a median of {GOAL})")
    print(f"{'':20}usual ms  median    90th  longest  verdicts  the flood's replies")
    for place in options.deployment or ["embedded", "scaled"]:
        for name in options.flood or FLOODS:
            print(f"{place:10}{name:10}{measure(name, place == 'scaled', options.seconds)}", flush=True)


if __name__ == "__main__":
    main()
