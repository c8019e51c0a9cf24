"""The product in process, beside the mock LMS. Syncs are run by hand, so that each test sees every step."""

import html
import re
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
import time_machine
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.models import ProblemSet, Question
from lossquiz.lti import keys, platforms
from lossquiz.lti.models import Context, Person, SigningKey, Site
from lossquiz.lti.syncing import SiteSync
from tests.lti.mock_lms import INSTRUCTOR, LEARNER, Lms
from tests.service.conftest import course, person, teacher  # noqa: F401

TOOL = "http://127.0.0.1:8000"


class Tab:
    """Where a launch led. After the launch it has no cookies, and its forms are checked for CSRF."""

    def __init__(self, reply):
        assert reply.status_code == 303, text_of(reply)
        self.prefix = reply["Location"].removesuffix("/lms/start/")
        self.landing = self.get("/lms/start/", follow=True)
        self.path = self.landing.wsgi_request.path_info

    def get(self, path, **options):
        return Client().get(self.prefix + path.removeprefix(self.prefix), **options)

    def post(self, path, data=None, **options):
        return Client(enforce_csrf_checks=True).post(self.prefix + path.removeprefix(self.prefix), data, **options)


class School(Lms):
    """The mock LMS, and the people who use it."""

    def __init__(self, **options):
        super().__init__(TOOL, lambda: self.published, **options)
        self.read_keys()

    def read_keys(self):
        self.published, self.tool_keys = Client().get("/lti/jwks").json(), None

    def register(self, **options):
        audience = "" if self.audience.endswith(f"{self.url}/token") else self.audience
        self.platform = platforms.add(platforms.Details(**self.details, audience=audience), ["d1"], **options)

    def begin(self, claims, browser, **signing):
        """The form that the LMS has this browser post."""
        reply = browser.get("/lti/login", self.login(claims))
        assert reply["Location"].startswith(f"{self.url}/authorise?")
        return self.authorise(dict(parse_qsl(urlsplit(reply["Location"]).query)), **signing)

    def launch(self, claims, **signing):
        browser = Client(enforce_csrf_checks=True)
        return browser.post("/lti/launch", self.begin(claims, browser, **signing))

    def open(self, sub, role=LEARNER, **options):
        return Tab(self.launch(self.claims(sub, role, **options)))

    def pick(self, *names, context="maths", form=None, **settings):
        tab = Tab(self.launch(self.picker_claims(context=context, **settings)))
        page = tab.post("/lms/choose/", {"choice": names, "publish": "on"} if form is None else form)
        return self.take_choice(re.search(r'name="JWT" value="(.*?)"', page.text)[1])

    def member(self, sub, context="maths"):
        return Person.objects.get(context__site=self.platform.site, context__lms_id=context, sub=sub).member

    def assign(self, points=8, **policy):
        """A published `best-slope`, which has four parts, and the link that opens it."""
        self.open("teacher", INSTRUCTOR, link="first")
        self.teacher, self.course = self.member("teacher").user, self.member("teacher").course
        made = create_problem_set(
            self.teacher, self.course.pk, [ItemSpec("best-slope", points)], title="Slopes", **policy
        )
        publish(self.teacher, made.pk)
        self.set, (self.item,) = ProblemSet.objects.get(pk=made.pk), self.pick(made.pk)
        return self

    def answer(self, sub, right, context="maths", wrong="12345", **launch):
        """Launches, and gets so many parts right."""
        tab = self.open(sub, context=context, **{"item": self.item} | launch)
        path = re.search(r'href="([^"]*/questions/\d+/)"', tab.landing.text)[1]
        question = Question.objects.get(pk=path.split("/")[-2])
        parts = list(question.keys.latest().parts.items())[:right]
        assert tab.post(path, {id: part["key"] for id, part in parts} or {"slope": wrong}).status_code == 200
        return question

    def cell(self, sub, column="maths.week-1"):
        deliver()
        return self.gradebook.get((column, sub))


def deliver():
    for id in Site.objects.values_list("pk", flat=True):
        if sync := SiteSync.claim(id):
            sync.run()


def text_of(reply):
    return html.unescape(reply.text)


def course_of(context):
    return Context.objects.get(lms_id=context).course


@pytest.fixture(scope="session")
def pem():
    return keys._new_pem()  # once, as making a key takes longer than most tests


@pytest.fixture
def unregistered(db, pem, caplog):
    cache.clear()
    SigningKey.objects.create(pem=pem, signs_from=timezone.now())
    with School() as school:
        yield school
    assert not [record for record in caplog.get_records("call") if record.name.startswith("lossquiz")]


@pytest.fixture
def lms(unregistered):
    unregistered.register()
    return unregistered


@pytest.fixture
def later():
    with time_machine.travel(timezone.now()) as clock:
        yield lambda **length: clock.shift(timedelta(**length))
