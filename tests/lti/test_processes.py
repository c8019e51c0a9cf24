"""The product as processes: its commands, and its servers beside an LMS that misbehaves."""

import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from types import SimpleNamespace

import psycopg
import pytest
import requests

from tests.lti.mock_lms import INSTRUCTOR, LEARNER, LOSE_REPLY
from tests.lti.real import lti, mock_for, register
from tests.support.servers import clean_environment, eventually, sql

FAULTS = [(429, "", {}), (500, "Oops", {}), (503, "", {"Retry-After": "0"}), (401, "Expired", {}), LOSE_REPLY]


def launch(site, lms, claims):
    """By HTTP alone. Gives the page that it ends on."""
    with requests.Session() as browser:
        form = browser.get(f"{site.url}/lti/login", params=lms.login(claims), timeout=60).text
        page = browser.post(f"{site.url}/lti/launch", dict(re.findall(r'name="(\w+)" value="(.*?)"', form)), timeout=60)
    page.raise_for_status()
    return page


def link_a_set(site, lms):
    """In the sample course, so that its instructor's token can be used."""
    register(site, **lms.details, deployment_id="d1")
    tab = site.signed_in(site.instructor).get(f"{site.url}/courses/{site.course}/lms/").text
    id, choosing = site.publish(["best-slope"]), launch(site, lms, lms.claims("teacher", INSTRUCTOR)).url
    requests.post(choosing.replace("choose", "tie"), {"code": re.search(r'readonly value="(.*?)"', tab)[1]}, timeout=60)
    requests.post(choosing, {"choice": id}, timeout=60).raise_for_status()
    return id


def answer_the_slope(site, lms, sub):
    url = site.url + re.search(r'href="([^"]*/questions/\d+/)"', launch(site, lms, lms.claims(sub, LEARNER)).text)[1]
    table = re.search(r'<table class="data">.*?</table>', requests.get(url, timeout=60).text, re.DOTALL)[0]
    x, y = (re.findall("<td>(.*?)</td>", row) for row in table.split("<tr>")[-2:])
    top, bottom = (" + ".join(f"({a})*({b})" for a, b in zip(x, other, strict=True)) for other in (y, x))
    requests.post(url, {"slope": f"({top})/({bottom})"}, timeout=60).raise_for_status()
    return url


def give_zeros(site, id):
    """One override by the API, copied in the database for everybody else who has not answered."""
    site.api(site.instructor, f"/problem-sets/{id}/publish", {})
    eventually(lambda: site.api(site.instructor, f"/problem-sets/{id}/progress")["ready"] > 500, 120)
    unanswered = "FROM problemsets_question WHERE id NOT IN (SELECT question_id FROM grading_cachedscore)"
    ((first,),) = sql(site.environment, f"SELECT max(id) {unanswered}")
    headers, zero = {"Authorization": f"Bearer {site.instructor['token']}"}, {"points": 0, "reason": "Absent"}
    requests.post(f"{site.url}/api/v1/questions/{first}/override", json=zero, headers=headers, timeout=60)
    copy = "jsonb_populate_record(a, jsonb_build_object('id', a.id + q.id, 'question_id', q.id))"
    sql(
        site.environment,
        f"INSERT INTO grading_adjustment SELECT ({copy}).* FROM grading_adjustment a, (SELECT id {unanswered}) q",
    )


def test_500_final_grades_arrive_though_a_third_of_calls_fail_and_a_worker_is_killed(scaled):
    site, dice, subs = scaled, random.Random(1), [f"s{number}" for number in range(500)]
    with mock_for(site) as lms, site.worker() as doomed:
        lms.rosters["maths"] = [{"user_id": sub, "roles": [LEARNER]} for sub in subs]
        id = link_a_set(site, lms)
        eventually(lambda: site.api(site.instructor, f"/courses/{site.course}/members?limit=1")["count"] > 500)
        lms.fault = lambda call: (
            dice.choice(FAULTS) if call.steps[0] in ("columns", "token") and dice.random() < 1 / 3 else None
        )
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda sub: answer_the_slope(site, lms, sub), subs[:10]))

        # Staff give the rest 0, and a new due date scores those. While they are on their way, the total changes.
        give_zeros(site, id)
        headers, now = {"Authorization": f"Bearer {site.instructor['token']}"}, datetime.now(UTC).isoformat()
        requests.patch(f"{site.url}/api/v1/problem-sets/{id}", json={"due_at": now}, headers=headers, timeout=60)
        eventually(lambda: len(lms.gradebook) > 100)
        site.api(site.instructor, f"/problem-sets/{id}/items", {"family": "best-constant", "points": 8})
        eventually(lambda: len(lms.gradebook) > 200)
        doomed.kill()
        with psycopg.connect(site.postgres.url) as database:  # in place of waiting half a minute for the lease
            assert database.execute("UPDATE lti_site SET busy_until = now() WHERE busy_until > now()").rowcount == 1

        with site.worker():
            links = f"/courses/{site.course}/lms/links"
            eventually(lambda: site.api(site.instructor, links)["items"][0]["scores"] == {"sent": 500}, 240)
        assert lms.gradebook == {("maths.week-1", sub): (3 if sub in subs[:10] else 0, 20) for sub in subs}
        assert lms.calls["columns"] > 1.2 * len(lms.scores)


def test_an_lms_that_hangs_holds_up_no_answer_and_no_other_work(embedded):
    site, is_called, may_answer = embedded, threading.Event(), threading.Event()

    def hang(call):
        if call.steps[0] == "token":
            is_called.set()
            may_answer.wait(60)

    with mock_for(site) as lms:
        link_a_set(site, lms)
        lms.fault = hang
        answer_the_slope(site, lms, "ada")
        assert is_called.wait(60)
        assert 'data-verdict="correct"' in requests.get(answer_the_slope(site, lms, "bob"), timeout=60).text
        progress = f"/problem-sets/{site.publish(['best-slope'])}/progress"
        eventually(lambda: site.api(site.instructor, progress)["ready"] == 5)
        assert not lms.gradebook
        may_answer.set()
        eventually(lambda: list(lms.gradebook.values()) == [(3, 12)] * 2)


def test_the_commands(tmp_path):
    site = SimpleNamespace(environment=clean_environment(LOSSQUIZ_DATA=str(tmp_path)), url="https://quiz.test")
    details = {"issuer": "https://lms.test", "client_id": "42", "deployment_id": "1"}
    details |= dict.fromkeys(["auth_url", "token_url", "keys_url"], "https://lms.test/end")
    assert "https://quiz.test/lti/login/1" in register(site, **details)
    with pytest.raises(AssertionError, match="keys address must be"):
        register(site, **details | {"deployment_id": "2", "keys_url": "lms.test"})
    assert lti(site, "list").stdout == "1\tlms.test\thttps://lms.test\t42\t1\n"
    assert "signs from" in lti(site, "rotate").stdout
