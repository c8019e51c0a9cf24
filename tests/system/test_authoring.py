"""On PostgreSQL and Redis, a worker tests and publishes, and every process sees the new revision."""

import requests

from tests.support.servers import eventually

FILE = """version = 1
[[questions]]
name = "double"
kind = "template"
title = "Double"
text = "{text}"
values = [{{ name = "a", formula = "from 1 to 99" }}]
parts = [{{ id = "twice", prompt = "Twice that?", key = "2a" }}]
"""


def test_a_worker_runs_the_self_test_and_later_students_get_its_revision(scaled):
    teacher, course = scaled.instructor, f"/courses/{scaled.course}"

    def send(text):
        headers = {"Authorization": f"Bearer {teacher['token']}"}
        reply = requests.post(
            f"{scaled.url}/api/v1{course}/text", files={"file": FILE.format(text=text)}, headers=headers, timeout=30
        )
        return lambda: scaled.api(teacher, f"/self-tests/{reply.json()['id']}")["state"]

    def issued():
        (own,) = scaled.api(teacher, f"{course}/own-questions")["items"]
        return scaled.questions(scaled.students[0], scaled.publish([own["family"]]))[0]["text"]

    state = send("First {{a}}")
    assert state() == "running"
    with scaled.worker():
        eventually(lambda: state() == "published")
        assert issued().startswith("First")
        state = send("Second {{a}}")
        eventually(lambda: state() == "published")
        assert issued().startswith("Second")


def test_a_worker_makes_a_large_export_and_the_web_process_serves_it(scaled):
    teacher, wanted = scaled.instructor, {"format": "moodle", "versions": 201}
    problem_set = scaled.publish(["predict-residual"])
    export = f"/exports/{scaled.api(teacher, f'/problem-sets/{problem_set}/exports', wanted)['id']}"
    assert scaled.api(teacher, export)["state"] == "running"
    with scaled.worker():
        eventually(lambda: scaled.api(teacher, export)["state"] == "ready")
    headers = {"Authorization": f"Bearer {teacher['token']}"}
    assert requests.get(f"{scaled.url}/api/v1{export}/file", headers=headers, timeout=30).text.count('"cloze"') == 201
