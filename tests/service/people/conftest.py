import environ
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.courses.services import create_course
from tests.support.mail_server import MailServer


@pytest.fixture
def upload(teacher, course):
    """Sends a file to the course's API, as its instructor unless somebody else is given."""

    def send(content, query="", who=teacher, course=course, call="roster", **fields):
        file = SimpleUploadedFile("file", content.encode() if isinstance(content, str) else content)
        headers = {"Authorization": f"Bearer {who.secret}"}
        return Client().post(f"/api/v1/courses/{course.pk}/{call}{query}", {"file": file, **fields}, headers=headers)

    return send


@pytest.fixture
def rival(person):
    """An instructor with a course of their own."""
    who = person("rival", can_teach=True)
    who.course = create_course(who.user, "Other", "UTC")
    return who


@pytest.fixture
def published(teacher, course):
    """Makes a set of one question with four parts."""

    def made(title, **settings):
        problem_set = create_problem_set(teacher.user, course.pk, [ItemSpec("best-slope")], title=title, **settings)
        publish(teacher.user, problem_set.pk)
        problem_set.refresh_from_db()
        return problem_set

    return made


@pytest.fixture
def smtp(request, settings, monkeypatch, tmp_path):
    server = MailServer(getattr(request, "param", "smtp+tls"))
    server.authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    for name, value in {**environ.Env.email_url_config(server.url), "SENDS_EMAIL": True}.items():
        setattr(settings, name, value)
    server.start()
    yield server
    server.stop()
