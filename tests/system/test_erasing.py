"""Erasing, merging and removing on PostgreSQL, while the student answers on several connections."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest
import requests

from tests.support.servers import Postgres, Site, eventually, find_postgres

ROUNDS = 2


@pytest.fixture(scope="module")
def site(need, tmp_path_factory):
    need(find_postgres(), "PostgreSQL")
    folder = tmp_path_factory.mktemp("erasing") / "data"
    with Postgres(migrated=True) as postgres, Site(folder, students=4 * ROUNDS + 1, DATABASE_URL=postgres.url) as site:
        site.sql(f"UPDATE accounts_user SET is_admin = true WHERE username = '{site.instructor['username']}'")
        site.homework = site.publish(["best-slope"], due_at="2100-01-01T00:00:00Z")
        members = site.api(site.instructor, f"/courses/{site.course}/members")["items"]
        for student in site.students:
            student |= next(each for each in members if each["username"] == student["username"])
        site.keeper = site.students.pop()
        yield site


@contextmanager
def answering(site, student):
    """Gives each request's action and reply. Every kind has been answered before the block, and is again after it."""
    (question,) = site.questions(student, site.homework)
    path, numbers, replies, stop = f"/questions/{question['id']}", itertools.count(), [], threading.Event()
    cookies = site.signed_in({name: student[name] for name in ("username", "password")}).cookies
    headers = {"Authorization": f"Bearer {student['token']}", "X-CSRFToken": cookies["csrftoken"]}
    headers["Connection"] = "close"  # or each reply that is kept would hold a socket
    actions = [
        ("POST", f"/api/v1{path}/submissions"),
        ("PUT", f"/api/v1{path}/draft"),
        ("POST", f"/api/v1{path}/another"),
        ("GET", f"/api/v1/problem-sets/{site.homework}/questions"),
        ("POST", f"{path}/"),
    ]

    def repeat(method, action):
        is_last = False
        while not is_last:
            is_last, answers = stop.is_set(), {"slope": str(next(numbers))}
            body = {"json": {"answers": answers}} if action.startswith("/api/") else {"data": answers}
            body = {} if action.endswith(("another", "questions")) else body
            reply = requests.request(method, site.url + action, **body, headers=headers, cookies=cookies, timeout=60)
            replies.append((action, reply))

    with ThreadPoolExecutor(len(actions)) as pool:
        running = [pool.submit(repeat, *action) for action in actions]
        try:
            eventually(lambda: {action for action, reply in replies if reply.ok} == {each for _, each in actions})
            yield replies
        finally:
            stop.set()
    for each in running:
        each.result()
    assert {reply.status_code for _, reply in replies} <= {200, 401, 404, 409, 429}
    assert site.sql("SELECT sum(deadlocks) FROM pg_stat_database") == [(0,)]


@pytest.mark.parametrize("what", ["place", "account"] * ROUNDS)
def test_erasing_a_student_who_is_answering_leaves_nothing_and_fails_nobody(site, what):
    student = site.students.pop()
    path = f"/courses/{site.course}/members/{student['id']}" if what == "place" else f"/accounts/{student['user_id']}"
    with answering(site, student):
        site.api(site.instructor, f"{path}/data?confirm={student['username']}", method="DELETE")
    for table, key in ("problemsets_question", "student_id"), ("courses_membership", "user_id"):
        assert not site.sql(f"SELECT id FROM {table} WHERE {key} = {student['user_id']}")
    assert not site.sql("SELECT id FROM problemsets_dataset EXCEPT SELECT dataset_id FROM problemsets_question")


@pytest.mark.parametrize("counts", ["kept", "other"] * (ROUNDS // 2))
def test_merging_two_accounts_that_are_answering_loses_no_acknowledged_answer(site, counts):
    pair = {"kept": site.students.pop(), "other": site.students.pop()}
    kept, other = pair.values()
    path = f"/courses/{site.course}/members/{kept['id']}/merge/{other['id']}"
    with answering(site, kept) as first, answering(site, other) as second:
        lines = site.api(site.instructor, path)["problem_sets"]
        site.api(
            site.instructor,
            path,
            {"counts": {each["id"]: pair[counts]["id"] for each in lines if each["needs_choice"]}},
        )
    acknowledged = {(reply.json()["id"],) for action, reply in first + second if reply.ok and "submissions" in action}
    questions = f"SELECT id FROM problemsets_question WHERE student_id = {kept['user_id']}"
    assert acknowledged <= set(site.sql(f"SELECT id FROM grading_submission WHERE question_id IN ({questions})"))
    assert len(site.questions(kept, site.homework)) == 1


@pytest.mark.parametrize("first", ["answer", "removal"])
def test_a_question_is_either_answered_or_removed_when_the_two_cross(site, first):
    homework = site.publish(["best-slope"] * 2)
    question = site.questions(site.keeper, homework)[-1]["id"]
    item = site.api(site.instructor, f"/problem-sets/{homework}/items")["items"][-1]["id"]
    calls = {
        "answer": (site.keeper, "POST", f"/questions/{question}/submissions", {"answers": {"slope": "1"}}),
        "removal": (site.instructor, "DELETE", f"/problem-sets/{homework}/items/{item}"),
    }

    def call(person, method, path, body=None):
        headers = {"Authorization": f"Bearer {person['token']}"}
        return requests.request(method, f"{site.url}/api/v1{path}", json=body, headers=headers, timeout=60).status_code

    def waiting():
        return site.sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'")[0][0]

    eventually(lambda: not site.sql("SELECT id FROM problemsets_generationjob"))
    sent = {}
    with ThreadPoolExecutor() as pool, psycopg.connect(site.environment["DATABASE_URL"]) as holder:
        holder.execute(f"SELECT id FROM problemsets_question WHERE id = {question} FOR UPDATE")  # each stops half way
        for name in sorted(calls, key=lambda name: name != first):
            sent[name] = pool.submit(call, *calls[name])
            eventually(lambda: waiting() == len(sent))
    assert [sent[name].result() for name in calls] == ([200, 409] if first == "answer" else [404, 204])
