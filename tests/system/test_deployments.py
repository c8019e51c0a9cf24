"""Real processes, under requests that race and servers that die."""

import resource
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import requests

from tests.oracles import right_answers
from tests.support.forms import form_with
from tests.support.servers import Site, eventually


def at_once(call, arguments):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(call, arguments))


def graded(site, student, submission):
    def look():
        found = site.api(student, f"/submissions/{submission['id']}")
        return found["status"] == "graded" and found

    return eventually(look)


def submit(site, student, question, answers, **headers):
    return site.api(student, f"/questions/{question['id']}/submissions", {"answers": answers}, **headers)


def test_racing_requests_make_one_question_one_submission_and_one_attempt(site):
    student, problem_set = site.students[0], site.publish(["best-slope"] * 6, attempts=1)
    lists = at_once(lambda _: site.questions(student, problem_set), range(8))
    assert all(each == lists[0] for each in lists)
    first, second, third, *_ = lists[0]

    same = at_once(lambda _: submit(site, student, first, {"slope": "9"}, **{"Idempotency-Key": "k"}), range(8))
    assert len({submission["id"] for submission in same}) == 1

    guesses = at_once(lambda guess: submit(site, student, second, {"slope": str(guess)}), range(50, 58))
    assert sum(graded(site, student, guess)["parts"]["slope"]["counted"] for guess in guesses) == 1

    for part in at_once(lambda pair: submit(site, student, third, dict([pair])), right_answers(third).items()):
        graded(site, student, part)
    assert site.points(student, "Set") == "12"


def test_racing_clicks_act_once_and_all_get_the_outcome(site):
    def click_at_once(browser, path, box, files=None, **typed):
        values = form_with(box, browser.get(site.url + path).text, path).values(**typed)
        options = {"files": files, "cookies": browser.cookies, "allow_redirects": False}
        replies = at_once(lambda _: requests.post(site.url + path, values, **options), range(8))
        replies.append(requests.post(site.url + path, values, **options))  # and one once the first has ended
        ((status, _, _),) = {(each.status_code, each.headers["Location"], str(each.cookies)) for each in replies}
        assert status == 302
        browser.cookies.update(replies[-1].cookies)

    browser = requests.Session()
    click_at_once(browser, "/accounts/login/", "password", **site.instructor)
    click_at_once(browser, f"/courses/{site.course}/copy/", "title", title="Next term", first_day="2030-01-01")
    table = {"file": ("data.csv", "x,y\n1,2\n2,3\n3,5\n4,4\n5,7")}
    click_at_once(browser, f"/courses/{site.course}/own-questions/upload/", "file", table)
    new = dict.fromkeys(["new_password1", "new_password2"], "quite another password")
    click_at_once(
        browser, "/accounts/password_change/", "old_password", old_password=site.instructor["password"], **new
    )
    assert browser.get(site.url).url == f"{site.url}/"
    assert site.sql("SELECT count(*) FROM django_session") == [(1,)]
    assert site.sql("SELECT count(*) FROM courses_course WHERE title = 'Next term'") == [(1,)]
    assert site.sql("SELECT count(*) FROM authoring_ownquestion WHERE draft ->> 'title' = 'Predicting y'") == [(1,)]


def test_only_workers_grade_and_a_late_one_finds_what_redis_lost(scaled):
    student = scaled.students[0]
    (question,) = scaled.questions(student, scaled.publish(["best-slope"]))
    queued = submit(scaled, student, question, {"slope": "9"})
    scaled.redis.process.send_signal(signal.SIGSTOP)
    stalled = submit(scaled, student, question, {"slope": "8"})
    scaled.redis.kill()
    unannounced = submit(scaled, student, question, right_answers(question))
    assert {each["status"] for each in (queued, stalled, unannounced)} == {"pending"}
    assert requests.get(f"{scaled.url}/healthz").ok
    with scaled.worker():
        assert graded(scaled, student, queued)["parts"]["slope"]["verdict"] == "incorrect"
        assert graded(scaled, student, unannounced)["parts"]["slope"]["verdict"] == "correct"
        scaled.redis.start()
        assert graded(scaled, student, submit(scaled, student, question, {"slope": "7"}))


def test_web_servers_that_share_only_postgresql_share_sessions(scaled, tmp_path):
    with Site(tmp_path / "other", DATABASE_URL=scaled.postgres.url, REDIS_URL=scaled.redis.url) as other:
        browser = other.signed_in(other.students[0])
        assert browser.get(scaled.url, allow_redirects=False).status_code == 200


def test_an_answer_left_pending_by_a_crash_is_graded_after_the_restart(embedded, tmp_path):
    student, course = embedded.students[0], embedded.course
    (question,) = embedded.questions(student, embedded.publish(["best-slope"]))
    submission = graded(embedded, student, submit(embedded, student, question, right_answers(question)))
    embedded.kill()
    # As if the server had died between storing the answer and grading it.
    with sqlite3.connect(tmp_path / "data" / "lossquiz.sqlite3") as database:
        database.execute("DELETE FROM grading_verdict WHERE submission_id = ?", [submission["id"]])
        job = "INSERT INTO grading_gradingjob (submission_id, tries, leased_until) VALUES (?, 1, datetime('now'))"
        database.execute(job, [submission["id"]])
    database.close()
    embedded.start()
    assert graded(embedded, student, submission) == submission
    assert embedded.course == course
    assert embedded.students[0]["password"] != student["password"]


def test_the_site_restarts_at_once_when_only_its_first_process_was_killed(embedded):
    with embedded.signed_in(embedded.students[0]):  # a browser keeps its connection open
        embedded.process.kill()
        embedded.process.wait()
        embedded.process.stdout.close()
        embedded.start()
    assert embedded.api(embedded.students[0], "/courses")["count"] == 1


def test_a_large_class_keeps_its_connections_open(embedded):
    resource.setrlimit(resource.RLIMIT_NOFILE, (4000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with ExitStack() as stack:
        for _ in range(2100):
            idle = stack.enter_context(closing(HTTPConnection(embedded.url.removeprefix("http://"), timeout=10)))
            idle.request("GET", "/static/nothing")
            reply = idle.getresponse()
            assert (reply.read().strip(), reply.will_close) == (b"There is no such file.", False)
