"""Students who answer without a pause, and remember what the server acknowledged."""

import itertools
import threading
import time
import uuid
from fractions import Fraction

import requests

from tests.oracles import right_answers
from tests.support.servers import eventually


class Crowd:
    def __init__(self, site):
        problem_set = site.publish(["best-slope"] * 4, title=uuid.uuid4().hex)
        self.site, self.acknowledged, self.refused, self.stopping = site, {}, [], threading.Event()
        self.threads = [
            threading.Thread(target=self._answer, args=[student, site.questions(student, problem_set)])
            for student in site.students
        ]

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        self.gets_through()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        for thread in self.threads:
            thread.join()

    def gets_through(self, count=9):
        goal = len(self.acknowledged) + count
        eventually(lambda: len(self.acknowledged) >= goal)

    def is_refused(self, count=9):
        """The statuses of the next refusals. None is for no reply at all."""
        start = len(self.refused)
        eventually(lambda: len(self.refused) >= start + count)
        return set(self.refused[start:])

    def lost_nothing(self):
        """Every acknowledged answer is there, with one verdict, which is the right one."""
        eventually(lambda: not self.site.sql("SELECT * FROM grading_gradingjob"))
        for id, (student, text, verdict) in self.acknowledged.items():
            found = self.site.api(student, f"/submissions/{id}")
            assert (found["answers"], found["parts"]["slope"]["verdict"]) == ({"slope": text}, verdict)
        verdicts = "SELECT count(*) FROM grading_verdict WHERE submission_id = s.id"
        assert self.site.sql(f"SELECT id FROM grading_submission s WHERE ({verdicts}) <> 1") == []
        copies = "SELECT count(*) FROM grading_submission GROUP BY question_id, answers HAVING count(*) > 1"
        assert self.site.sql(copies) == []
        return True

    def _answer(self, student, questions):
        slopes = [Fraction(right_answers(question)["slope"]) for question in questions]
        for number, (question, slope) in enumerate(itertools.cycle(zip(questions, slopes, strict=True)), 1):
            is_right = number % 3 == 0
            text = f"({slope}) + {number} - {number}" if is_right else str(1000 + number)
            while (id := self._send(student, question, text)) is None and not self.stopping.is_set():
                time.sleep(0.05)
            if id:
                assert id not in self.acknowledged
                self.acknowledged[id] = student, text, "correct" if is_right else "incorrect"
            if self.stopping.is_set():
                return

    def _send(self, student, question, text):
        url = f"{self.site.url}/api/v1/questions/{question['id']}/submissions"
        headers = {"Authorization": f"Bearer {student['token']}", "Idempotency-Key": text}
        try:
            reply = requests.post(url, json={"answers": {"slope": text}}, headers=headers, timeout=60)
        except requests.RequestException:
            return self.refused.append(None)
        return reply.json()["id"] if reply.ok else self.refused.append(reply.status_code)
