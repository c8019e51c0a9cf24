"""Turns, rests and slots. `benchmarks/fairness.py` measures what they are for."""

import multiprocessing
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace
from uuid import uuid4

import pytest
from celery.app.trace import trace_task
from django.db import connections
from django.http import HttpResponse

from lossquiz.assessment.grading import tasks
from lossquiz.assessment.grading.models import GradingJob, Submission
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import GenerationJob
from lossquiz.assessment.problemsets.tasks import generate_problem_sets
from lossquiz.core.refusal import Refusal
from lossquiz.core.work import dispatch, ledger, slots, turns
from lossquiz.core.work.ledger import Share, share_of
from lossquiz.core.work.sweeper import sweep
from lossquiz.ops.server.fairness import CROWDED, HELD, SLOTS, with_slots
from tests.support.servers import eventually


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Fresh books, on a clock that only the test moves."""
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(ledger, "time", SimpleNamespace(monotonic=lambda: clock.now, thread_time=lambda: 0))
    monkeypatch.setattr(ledger, "_books", [0.0] * len(ledger._books))
    monkeypatch.setattr(ledger, "PRESENCE", 10)
    monkeypatch.setattr(turns, "LONGEST_WAIT", 0)
    return clock


def is_served(share):
    try:
        with turns.turn(share):
            return True
    except Refusal:
        return False


def overdraw(share):
    for _ in range(3):
        share.charge(2)


def test_costly_work_earns_a_rest_but_only_while_somebody_else_is_there(clock):
    ada = Share("ada", "export")
    ada.charge(2)
    assert is_served(Share("ben"))
    assert is_served(ada)
    ada.charge(2)
    assert not is_served(ada)
    clock.now += 11
    overdraw(ada)
    assert is_served(ada)
    assert is_served(Share("ben"))
    assert not is_served(ada)
    clock.now += 30
    assert is_served(Share("ben"))
    assert is_served(ada)


def test_any_amount_of_ordinary_work_earns_none():
    hall = Share("192.0.2.7", "lesson")
    for _ in range(10_000):
        hall.charge(0.05)
    assert is_served(Share("ben"))
    assert is_served(hall)


def test_nobody_gives_way_to_their_own_requests():
    assert is_served(Share("ada", "page"))
    overdraw(Share("ada", "export"))
    assert is_served(Share("ada", "export"))


@pytest.mark.parametrize("first_cost", [0, 0.2], ids=["ordinary", "costly once"])
def test_a_request_waits_for_its_own_kind_and_only_briefly_for_another(monkeypatch, first_cost):
    Share("ada", "export").charge(first_cost)
    monkeypatch.setattr(turns, "PATIENCE", 0.01)
    with ThreadPoolExecutor(2) as pool:
        with turns.turn(Share("ada", "export")):
            same = pool.submit(is_served, Share("ada", "export"))
            assert pool.submit(is_served, Share("ada", "page")).result()
            assert pool.submit(is_served, Share("ben", "export")).result()
            assert not same.done()
        assert same.result()


def test_one_who_waits_leaves_the_seat_and_its_connection_to_another():
    only, is_waiting, may_go_on = slots.Slots(1), threading.Event(), threading.Event()

    def waiter():
        with only.taken():
            with slots.released():
                is_waiting.set()
                assert may_go_on.wait(30)
            return connections["default"]

    def other():
        with only.taken():
            may_go_on.set()
            return connections["default"]

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(waiter)
        is_waiting.wait()
        assert pool.submit(other).result() is first.result()


@pytest.mark.parametrize(("head_start", "order"), [(600, ["first", "second"]), (0.01, ["second", "first"])])
def test_a_request_is_alone_until_it_is_done_or_its_head_start_is_over(head_start, order):
    both, done = slots.Slots(2, head_start), []

    def second():
        with both.taken():
            done.append("second")

    def first():
        with both.taken():
            wait([pool.submit(second)], 0.2 if head_start > 1 else 30)
            done.append("first")

    with ThreadPoolExecutor(2) as pool:
        pool.submit(first).result()
    assert done == order


@pytest.fixture
def served(monkeypatch):
    """Sends a request as the web server does, and has it cost so many seconds."""

    def send(method, *arguments, seconds=0, **options):
        with ExitStack() as held:
            ledger.time.thread_time = lambda: 0
            response = method(*arguments, **{HELD: held}, **options)
            ledger.time.thread_time = lambda: seconds
        return response

    return send


def test_one_visitor_holds_up_nothing_else_at_that_address(served, client, student):
    def explore(rows, **options):
        fields = {"readings": "1\n" * rows, "model": "constant", "loss": "max", "username": uuid4().hex}
        return served(client.post, "/explore/", fields, **options).status_code

    assert served(student.get, "/").status_code == 200
    assert [explore(400, seconds=2) for _ in range(3)] == [200, 200, 429]
    assert explore(3) == explore(400, REMOTE_ADDR="192.0.2.7") == 200
    assert served(client.get, "/learn/").status_code == 200
    sign_in = {"username": "ada", "password": student.with_password().password}
    assert served(client.post, "/accounts/login/", sign_in).status_code == 302


def test_an_account_has_one_share_however_it_signs_in_and_a_refused_answer_is_given_back(
    served, client, student, teacher, question
):
    page, form = f"/questions/{question.pk}/", {"csrfmiddlewaretoken": "x", "_key": "y", "slope": "12345"}
    encoded = {"data": "&".join(map("=".join, form.items())), "content_type": "application/x-www-form-urlencoded"}
    token = {"headers": {"Authorization": f"Bearer {student.secret}"}}
    served(teacher.get, "/")
    served(student.post, page, seconds=0.5, **encoded)
    assert served(client.get, "/api/v1/courses", seconds=2, **token).status_code == 200
    refused = served(student.post, page, **encoded)
    assert (refused.status_code, Submission.objects.count()) == (429, 1)
    assert "12345</textarea>" in refused.text
    assert "not begun" in served(client.get, "/api/v1/courses", **token).json()["detail"]


@pytest.fixture
def backlog(person, course, homework, student, question, monkeypatch):
    """Three answers by Ada wait to be graded, and then one by Ben."""
    monkeypatch.setattr(dispatch, "at_once", lambda *_: None)
    ben = person("ben", course)
    own = [student.answer(question, slope=str(number))["id"] for number in range(3)]
    return [*own, ben.answer(issue(homework, ben.user.pk, "graded").first(), slope="1")["id"]]


def receive(task, ids):
    """As a worker does with a message."""
    assert trace_task(task, "id", [ids], {}, {}, app=task.app).info is None


def test_the_sweep_takes_turns_by_person(backlog):
    assert list(GradingJob.next_in_turn()) == [backlog[0], backlog[3], backlog[1], backlog[2]]
    assert [GradingJob(pk=id).backlog() for id in backlog] == [3, 3, 3, 1]


def test_a_worker_puts_off_the_answers_of_one_who_must_rest_and_loses_none(backlog, student, clock):
    overdraw(share_of(student.user.pk))
    receive(tasks.grade_submissions, backlog)
    sweep()
    assert list(GradingJob.objects.order_by("pk").values_list("pk", "tries")) == [(id, 0) for id in backlog[:3]]
    clock.now += 11
    sweep()
    assert not GradingJob.objects.exists()


def test_while_answers_are_graded_a_worker_leaves_a_classs_questions_to_the_sweep(student, question):
    student.answer(question, slope="1")
    (id,) = GenerationJob.objects.values_list("pk", flat=True)
    receive(generate_problem_sets, [id])
    assert GenerationJob.objects.exists()
    sweep()
    assert not GenerationJob.objects.exists()


def test_one_process_at_a_time_works_for_a_person_and_its_death_frees_them(backlog, student, clock):
    claimed, fork = multiprocessing.Event(), multiprocessing.get_context("fork")
    other = fork.Process(target=lambda: share_of(student.user.pk).claim() and (claimed.set(), time.sleep(60)))
    other.start()
    try:
        assert claimed.wait(30)
        sweep()
        assert sorted(GradingJob.objects.values_list("pk", flat=True)) == backlog[:3]
        overdraw(share_of(student.user.pk))
        clock.now += 11
        assert not is_served(replace(share_of(student.user.pk), looks_costly=True))
    finally:
        other.kill()
        other.join()
    sweep()
    assert not GradingJob.objects.exists()


def test_previews_give_way_while_requests_queue_for_a_slot():
    may_go_on = threading.Event()

    def handler(environ, start_response):
        may_go_on.wait()
        return HttpResponse("Read")

    def ask(path):
        return b"".join(application({"PATH_INFO": path}, lambda *_: None))

    application, crowd = with_slots(handler), SLOTS + CROWDED
    with ThreadPoolExecutor(2 * crowd) as pool:
        replies = [pool.submit(ask, "/questions/1/draft/") for _ in range(crowd)]

        def is_shed():
            replies.append(preview := pool.submit(ask, "/lti/in/token/questions/1/preview/slope/"))
            return wait([preview], 0.1).done and replies.pop().result() == b""

        try:
            eventually(is_shed)
        finally:
            may_go_on.set()
    assert {each.result() for each in replies} == {ask("/questions/1/preview/slope/")} == {b"Read"}
