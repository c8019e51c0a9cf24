"""Measures how large an exam this machine carries, by having students answer on a site that is thrown away."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

FAMILIES = "best-slope", "loss-at-w"
ROUND_SECONDS, ROUNDS = 30, 2  # a student submits two answers in each round
AT_ONCE = 8
HEADROOM = 2 / 3  # of the greatest rate, up to which requests hardly queue


def largest_exam(students: int, processes: int, near: Path) -> tuple[float, int]:
    """The submissions a second that the machine takes at most, and the class that leaves it some headroom."""
    with _site(students, processes, near) as demo, ThreadPoolExecutor(AT_ONCE) as pool:
        exam = _publish(demo, students)
        sitters = list(pool.map(lambda person: _Student(demo["url"], person, exam), demo["students"]))
        start = time.perf_counter()
        list(pool.map(_Student.sit, sitters))
        rate = students * len(FAMILIES) * ROUNDS / (time.perf_counter() - start)
    return rate, round(rate * ROUND_SECONDS * HEADROOM)


@contextmanager
def _site(students: int, processes: int, near: Path) -> Iterator[dict[str, Any]]:
    """A sample site on the embedded database, which shares nothing with the real one but its disk."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = "LOSSQUIZ_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"
    environment = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    options = f"demo --json --port {port} --students {students} --processes {processes}".split()
    with tempfile.TemporaryDirectory(prefix="capacity-", dir=near) as folder:
        command = [sys.executable, sys.argv[0], *options]
        with subprocess.Popen(command, env=environment | {"LOSSQUIZ_DATA": folder}, stdout=subprocess.PIPE) as server:
            try:
                if not (server.stdout and (line := server.stdout.readline())):
                    raise OSError("the sample site did not start")
                yield json.loads(line)
            finally:
                server.terminate()


def _publish(demo: dict[str, Any], students: int) -> int:
    with closing(_Client(demo["url"], demo["instructor"])) as instructor:
        items = [{"family": family, "points": 1} for family in FAMILIES]
        exam = {"title": "Exam", "kind": "exam", "minutes": 60, "verdicts": "at_once", "items": items}
        id: int = instructor.call(f"/courses/{demo['course']}/problem-sets", exam)["id"]
        instructor.call(f"/problem-sets/{id}/publish", {})
        while (made := instructor.call(f"/problem-sets/{id}/progress"))["ready"] + made["failed"] < students:
            time.sleep(0.2)
    return id


class _Client:
    """A browser and an API client. `requests` would take nearly as much of the processor as the site."""

    def __init__(self, url: str, person: dict[str, str]) -> None:
        self.connection, self.person, self.cookies = HTTPConnection(urlsplit(url).netloc), person, SimpleCookie()

    def call(self, path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {self.person['token']}", "Content-Type": "application/json"}
        return json.loads(self._ask(f"/api/v1{path}", None if body is None else json.dumps(body), headers) or "null")

    def open(self, path: str) -> None:
        self._ask(path, None, {})

    def send(self, path: str, fields: dict[str, str], *, by_script: bool = True) -> None:
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | ({"HX-Request": "true"} if by_script else {})
        self._ask(path, urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"].value}), headers)

    def close(self) -> None:
        self.connection.close()

    def _ask(self, path: str, body: str | None, headers: dict[str, str]) -> bytes:
        cookie = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        self.connection.request("GET" if body is None else "POST", path, body, {"Cookie": cookie, **headers})
        reply = self.connection.getresponse()
        for header in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(header)
        if reply.status >= 400:
            raise OSError(f"the sample site answered {reply.status} to {path}")
        return reply.read()


class _Student(_Client):
    def __init__(self, url: str, person: dict[str, str], exam: int) -> None:
        super().__init__(url, person)
        with closing(self):
            self.open("/accounts/login/")
            self.send("/accounts/login/", {name: person[name] for name in ("username", "password")}, by_script=False)
            self.call(f"/problem-sets/{exam}/start", {})
            self.questions = self.call(f"/problem-sets/{exam}/questions")["items"]

    def sit(self) -> None:
        """Types as the rush's students do, with two drafts and their previews for each answer, but never waits."""
        with closing(self):
            for question in self.questions:
                page, typed = urlsplit(question["url"]).path, dict[str, str]()
                self.open(page)
                for number, part in enumerate([each["id"] for each in question["parts"]][: 2 * ROUNDS], start=1):
                    for text in str(question["id"] % 50), f"{question['id'] % 50}.{number}7":
                        self.send(f"{page}draft/", {part: text, f"_known-{part}": typed.get(part, ""), "_read": part})
                        typed[part] = text
                    if number % 2 == 0:
                        self.send(page, typed)
