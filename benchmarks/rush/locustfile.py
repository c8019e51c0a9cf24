"""One student in an exam, as a browser would load the server. `benchmarks.rush` runs it with Locust."""

import json
import os
import random
import re
import time
from pathlib import Path

from locust import FastHttpUser, task
from locust.exception import StopUser

PLAN = json.loads(Path(os.environ["RUSH_PLAN"]).read_text())
WAITING = iter(PLAN["students"])
BEGAN = time.monotonic()
ROUND, ROUNDS_A_QUESTION, PARTS_A_ROUND = 30, 2, 2
SCRIPT = {"HX-Request": "true"}
done = 0


def wait_until(second: float) -> None:
    time.sleep(max(BEGAN + second - time.monotonic(), 0))


class Student(FastHttpUser):
    network_timeout = connection_timeout = 30

    @task
    def sit(self) -> None:
        global done
        person = next(WAITING)
        chance = random.Random(person["username"])
        try:
            self.take_exam(person, chance)
        finally:
            done += 1
            if done == len(PLAN["students"]):
                self.environment.runner.quit()
        raise StopUser

    def take_exam(self, person: dict, chance: random.Random) -> None:
        exam, opens = f"/problem-sets/{PLAN['exam']}/", PLAN["sign_in_seconds"]
        wait_until(chance.uniform(0, opens))
        self.open("/accounts/login/", "sign-in page")
        self.send("/accounts/login/", "sign in", {name: person[name] for name in ("username", "password")})
        self.open(exam, "exam page")

        start = opens + chance.uniform(0, 60)
        wait_until(start)
        self.send(f"{exam}start/", "start")
        for number in range(PLAN["rounds"]):
            page, right = person["questions"][number // ROUNDS_A_QUESTION]
            if number % ROUNDS_A_QUESTION == 0:
                typed = {}
                self.open(page, "question page")
            parts = [part for part in right if part not in typed][:PARTS_A_ROUND]
            moments = iter(sorted(start + ROUND * (number + chance.random()) for _ in range(2 * len(parts))))
            for part in parts:
                answer = right[part] if chance.random() < 0.6 else f"{chance.uniform(1, 50):.2f}"
                was = ""
                for typed[part] in answer[: len(answer) // 2 + 1], answer:
                    wait_until(next(moments))
                    draft = {part: typed[part], f"_known-{part}": was, "_read": part}
                    self.send(f"{page}draft/", "draft and preview", draft, SCRIPT)
                    was = typed[part]
            wait_until(start + ROUND * (number + 1))
            self.submit(page, typed)
        self.send(f"{exam}hand-in/", "hand in")

    def submit(self, page: str, typed: dict) -> None:
        """Feedback is timed from the click until the verdicts are there, with the page's own polling."""
        clicked = time.monotonic()
        reply = self.send(page, "submit", typed, SCRIPT)
        while poll := re.search(r'hx-get="([^"]+)" hx-trigger="every (\d+)ms', reply):
            time.sleep(int(poll[2]) / 1000)
            reply = self.client.get(poll[1], name="poll", headers=SCRIPT).text or ""
        self.environment.events.request.fire(
            request_type="",
            name="feedback",
            response_time=1000 * (time.monotonic() - clicked),
            response_length=0,
            exception=None if reply.count("data-verdict") >= len(typed) else AssertionError("a verdict is missing"),
        )

    def open(self, path: str, name: str) -> None:
        self.client.get(path, name=name)

    def send(self, path: str, name: str, fields: dict | None = None, headers: dict | None = None) -> str:
        token = next(cookie.value for cookie in self.client.cookiejar if cookie.name == "csrftoken")
        form = {**(fields or {}), "csrfmiddlewaretoken": token}
        return self.client.post(path, form, name=name, headers=dict(headers or {})).text or ""
