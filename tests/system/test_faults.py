"""Real processes die, forget and run out of room while students answer. Nothing but a restart is done about it."""

import re
import shutil
import signal
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest
import redis
import requests

from tests.oracles import right_answers
from tests.support.crowd import Crowd
from tests.support.servers import Postgres, Redis, Site, eventually, find_postgres

HASTY = sys.executable, Path(__file__).parents[1] / "support" / "hasty.py"

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("embedded") / "data", program=HASTY) as site:
        site.database = site
        yield site


@pytest.fixture(scope="module")
def scaled(need, tmp_path_factory):
    need(find_postgres(), "PostgreSQL")
    need(shutil.which("redis-server"), "Redis")
    with ExitStack() as stack:
        database, broker = stack.enter_context(Postgres(migrated=True)), stack.enter_context(Redis())
        folder = tmp_path_factory.mktemp("scaled") / "data"
        site = stack.enter_context(Site(folder, program=HASTY, DATABASE_URL=database.url, REDIS_URL=broker.url))
        site.database, site.redis, site.workers = database, broker, stack.enter_context(site.worker())
        workers_listen(site)
        yield site


@pytest.fixture(params=["embedded", "scaled"])
def site(request):
    return request.getfixturevalue(request.param)


@contextmanager
def killed(server):
    server.kill()
    try:
        yield
    finally:
        server.start()


@contextmanager
def full_disk(server):
    server.limit_files(0)
    try:
        yield
    finally:
        if isinstance(server, Postgres):  # which shuts down when it cannot write its log
            server.kill()
            server.start()
        else:
            server.limit_files("unlimited")


def workers_listen(site):
    """The sweep would grade everything even if they had stopped taking messages."""
    with redis.from_url(site.redis.url) as broker:
        eventually(lambda: "brpop" in [client["cmd"] for client in broker.client_list()])
        return eventually(lambda: not broker.llen("grading"))


def test_the_web_server_is_killed(site):
    with Crowd(site) as crowd:
        with killed(site):
            assert None in crowd.is_refused()
        crowd.gets_through()
    assert crowd.lost_nothing()


def test_one_of_the_web_servers_processes_is_killed(embedded):
    with Crowd(embedded) as crowd:
        for process in embedded.process.children():
            process.kill()
            crowd.gets_through()
    assert crowd.lost_nothing()


def test_the_worker_is_killed(scaled):
    with Crowd(scaled) as crowd:
        scaled.workers.process.children()[0].kill()
        crowd.gets_through()
        with killed(scaled.workers):
            crowd.gets_through()
    assert not crowd.refused
    assert crowd.lost_nothing()


def test_redis_is_flushed_and_then_killed(scaled):
    with Crowd(scaled) as crowd, redis.from_url(scaled.redis.url) as broker:
        scaled.workers.send(signal.SIGSTOP)
        eventually(lambda: broker.llen("grading") > 3)
        broker.flushall()
        scaled.workers.send(signal.SIGCONT)
        crowd.gets_through()
        with killed(scaled.redis):
            crowd.gets_through()
        crowd.gets_through()
    assert not crowd.refused
    assert crowd.lost_nothing()
    assert workers_listen(scaled)


def test_without_redis_a_task_that_hangs_still_meets_its_time_limit(scaled, monkeypatch):
    student = scaled.students[0]
    (question,) = scaled.questions(student, scaled.publish(["best-slope"]))
    monkeypatch.setitem(scaled.environment, "TIME_LIMIT", "2")
    with killed(scaled.workers), killed(scaled.redis), scaled.worker():
        with psycopg.connect(scaled.database.url) as database:
            database.execute("LOCK TABLE grading_verdict IN EXCLUSIVE MODE")
            sent = scaled.api(student, f"/questions/{question['id']}/submissions", {"answers": right_answers(question)})
            # One process at a time works for a person, so a second try shows that the first was ended.
            eventually(lambda: scaled.sql("SELECT 1 FROM grading_gradingjob WHERE tries > 1"))
        eventually(lambda: scaled.api(student, f"/submissions/{sent['id']}")["status"] == "graded")
    assert workers_listen(scaled)


def test_every_task_is_delivered_twice(scaled):
    with redis.from_url(scaled.redis.url) as broker:
        scaled.workers.send(signal.SIGSTOP)
        with Crowd(scaled) as crowd:
            crowd.gets_through()
        messages = broker.lrange("grading", 0, -1)
        for message in messages:
            broker.linsert("grading", "after", message, message)
        scaled.workers.send(signal.SIGCONT)
    assert len(messages) > 9
    assert workers_listen(scaled)
    assert crowd.lost_nothing()


def test_postgresql_is_killed(scaled):
    with Crowd(scaled) as crowd:
        with killed(scaled.database):
            assert crowd.is_refused() == {503}
            assert requests.get(f"{scaled.url}/healthz").status_code == 503
        crowd.gets_through()
    assert requests.get(f"{scaled.url}/healthz").ok
    assert crowd.lost_nothing()


def test_the_disk_fills(site):
    student = site.students[0]
    (question,), browser = site.questions(student, site.publish(["best-slope"])), site.signed_in(student)
    form = dict(re.findall(r'name="(csrfmiddlewaretoken|_key)" value="(\w+)"', browser.get(question["url"]).text))
    with Crowd(site) as crowd:
        with full_disk(site.database):
            assert crowd.is_refused() == {503}
            page = browser.post(question["url"], {**form, "slope": "12345 < x"})
            assert requests.get(f"{site.url}/healthz").status_code == 503
        crowd.gets_through()
    assert requests.get(f"{site.url}/healthz").ok
    assert crowd.lost_nothing()
    assert page.status_code == 503
    assert "were not saved" in page.text
    assert re.search(r'<(input|textarea)[^>]*name="slope"[^<]*12345 &lt; x', page.text)


def test_an_answer_that_always_fails_holds_up_no_other_and_is_no_zero(site):
    student, problem_set = site.students[0], site.publish(["best-slope"], title="Broken")
    (question,) = site.questions(student, problem_set)
    ((key,),) = site.sql(f"SELECT CAST(parts AS text) FROM problemsets_key WHERE question_id = {question['id']}")
    site.sql(f"UPDATE problemsets_key SET parts = '{{}}' WHERE question_id = {question['id']}")
    site.sql(f"UPDATE accounts_user SET is_admin = true WHERE username = '{site.instructor['username']}'")
    sent = site.api(student, f"/questions/{question['id']}/submissions", {"answers": right_answers(question)})
    with Crowd(site) as crowd:
        pass
    eventually(lambda: "1 job failed" in str(site.api(site.instructor, "/status")["problems"]))
    staff = site.signed_in(site.instructor)
    assert "Grading failed for 1 submission" in staff.get(f"{site.url}/courses/{site.course}/gradebook/").text
    assert site.points(student, "Broken") == ""

    mended = key.replace("'", "''")
    site.sql(f"UPDATE problemsets_key SET parts = '{mended}' WHERE question_id = {question['id']}")
    assert site.api(site.instructor, "/status/jobs/GradingJob/retry", {}) == {"count": 1}
    assert crowd.lost_nothing()
    assert site.api(student, f"/submissions/{sent['id']}")["status"] == "graded"
    assert site.points(student, "Broken") == "12"
