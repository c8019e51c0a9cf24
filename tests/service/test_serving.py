"""What stands in front of every page: static files, compression, limits, refusals and the log."""

import gzip
import json
import logging
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError, OperationalError
from django.test import Client

import lossquiz
from lossquiz.accounts.views import own_account, signing_in
from lossquiz.assessment.classroom.views import question as question_page
from lossquiz.ops.server.logs import Formatter

STYLE = (Path(lossquiz.__file__).parent / "core/ui/static/lossquiz/site.css").read_bytes()
GZIP = {"Accept-Encoding": "br, gzip"}


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "lossquiz")
    caplog.handler.setFormatter(Formatter())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def test_a_static_file_is_compressed_and_kept_for_ever_under_its_digest(client, db):
    address = re.search(r'"(/static/\w{10}/lossquiz/site.css)"', client.get("/accounts/login/").text)[1]
    packed = client.get(address, headers=GZIP)
    assert gzip.decompress(packed.getvalue()) == client.get(address).getvalue() == STYLE
    assert "immutable" in packed["Cache-Control"]
    assert packed["Content-Type"].startswith("text/css")
    assert client.get(address, headers={"If-None-Match": packed["ETag"]}).status_code == 304
    assert client.get(address.replace("lossquiz/site.css", "fonts/STIXTwoMath-Regular.ttf")).status_code == 200
    for other in "/static/lossquiz/site.css", "/static/0123456789/lossquiz/site.css":
        assert "immutable" not in client.get(other)["Cache-Control"]
        assert client.get(other).getvalue() == STYLE


def test_a_part_of_a_static_file_is_sent_as_it_is(client):
    part = client.get("/static/lossquiz/site.css", headers=GZIP | {"Range": "bytes=10-999"})
    assert (part.status_code, part.getvalue()) == (206, STYLE[10:1000])


@pytest.mark.parametrize("name", ["", "lossquiz", "lossquiz/../../../settings.py", "fonts/__init__.py", "%00"])
def test_nothing_else_is_a_static_file(client, name):
    assert client.get(f"/static/{name}").status_code == 404


@pytest.mark.parametrize(
    ("headers", "compressed"),
    [
        ({"Sec-Fetch-Site": "same-origin"}, True),
        ({"Sec-Fetch-Site": "none", "Accept-Encoding": "gzip;q=0.5"}, True),
        ({"Sec-Fetch-Site": "none", "Accept-Encoding": "gzip;q=0.0, br"}, False),
        ({"Sec-Fetch-Site": "none", "Accept-Encoding": "identity"}, False),
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
        ({}, False),
    ],
)
def test_a_private_page_is_compressed_unless_another_site_asked_for_it(student, question, headers, compressed):
    reply = student.get(f"/questions/{question.pk}/", headers=GZIP | headers, secure=True)
    assert reply.has_header("Content-Encoding") == compressed
    assert b"Submit" in (gzip.decompress(reply.content) if compressed else reply.content)
    assert int(reply["Content-Length"]) == len(reply.content)


def test_a_public_page_is_compressed_and_one_with_a_secret_is_not(client, student):
    assert client.get("/learn/", headers=GZIP | {"Sec-Fetch-Site": "cross-site"}, secure=True)["Content-Encoding"]
    assert "lq_" in student.post("/accounts/me/", {"name": "T"}, headers=GZIP).text


def test_a_request_that_is_too_large_is_refused(teacher, course, student, question):
    upload = SimpleUploadedFile("roster.csv", b"a" * 13 * 2**20)
    page = teacher.post(f"/courses/{course.pk}/roster/", {"file": upload})
    assert (page.status_code, "larger than 12 MB" in page.text) == (413, True)
    call = student.api(f"/questions/{question.pk}/submissions", {"answers": {"slope": "1" * 3 * 2**20}})
    assert (call.status_code, call.json()["detail"]) == (413, "That is larger than 2.5 MB, so nothing was saved.")


def test_a_body_of_unstated_length_and_a_nul_in_the_address_are_refused(client, db):
    assert client.generic("POST", "/accounts/login/", headers={"Transfer-Encoding": "chunked"}).status_code == 411
    assert client.get("/join/a%00b/").status_code == client.get("/learn/?q=%00").status_code == 400


def test_a_refusal_that_escapes_a_page_is_shown(student, monkeypatch):
    monkeypatch.setattr(own_account, "MOST_TOKENS", 1)
    page = student.post("/accounts/me/", {"name": "T"})
    assert (page.status_code, "Revoke one first" in page.text) == (429, True)
    assert student.post("/accounts/me/", {"name": "T"}, headers={"HX-Request": "true"}).text.startswith("An account")


def test_answers_come_back_when_the_database_is_gone_and_can_be_sent_again(student, question, keys):
    student.browser.raise_request_exception, here = False, f"/questions/{question.pk}/"
    form = f"csrfmiddlewaretoken=t&_key=k&slope={keys['slope']}&sum-xy=%3C%2Ftextarea%3E"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(question_page, "own_question", raising(OperationalError()))
        page = student.post(here, form, content_type="application/x-www-form-urlencoded")
    assert page.status_code == 503
    boxes = dict(re.findall(r'<textarea[^>]*name="(.*?)"[^>]*>(.*?)</textarea>', page.text))
    assert boxes == {"slope": keys["slope"], "sum-xy": "&lt;/textarea&gt;"}
    assert 'data-verdict="correct"' in student.post(here, boxes).text


def test_the_log_has_a_faults_place_and_neither_the_token_nor_the_value(db, log, monkeypatch):
    monkeypatch.setattr(signing_in.first_run, "is_setup_link", raising(IntegrityError("Key (answers)=(hunter2)")))
    Client(raise_request_exception=False).get("/accounts/setup/hunter2/?code=hunter2")
    fault, request = log()
    assert fault["message"] == "Internal Server Error: /accounts/setup/<str:token>/"
    assert fault["errors"][0]["error"] == "django.db.utils.IntegrityError"
    assert any(line.startswith("lossquiz.accounts.views.signing_in:") for line in fault["errors"][0]["trace"])
    assert (request["route"], request["status"]) == ("/accounts/setup/<str:token>/", 500)
    assert "hunter2" not in str(log())


def test_the_log_keeps_no_secret_from_a_refused_request(db, log):
    Client(enforce_csrf_checks=True).post("/accounts/reset/hunter2/hunter2/")
    Client().post("/accounts/login/", {"username": "hunter2", "password": "hunter2"})
    Client().get("/lti/in/hunter2/questions/1/")
    logging.getLogger("other").warning("%s, %s: %s", "redis://:hunter2@host/0", "/lti/in/hunter2/", KeyError("hunter2"))
    assert len(log()) == 5
    assert "hunter2" not in str(log())
