from html.parser import HTMLParser

import pytest

from lossquiz.authoring.models import OwnQuestion
from lossquiz.core.work.sweeper import sweep


class Boxes(HTMLParser):
    """What a browser would send from the editor's form."""

    def __init__(self, page):
        super().__init__()
        self.values, self._select, self._textarea = {}, None, None
        self.feed(page.content.decode())

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "input" and found.get("type") != "checkbox":
            self.values[found["name"]] = found.get("value", "")
        elif tag == "input" and "checked" in found:
            self.values.setdefault(found["name"], []).append(found.get("value", "on"))
        elif tag == "select":
            self._select = found["name"]
        elif tag == "option" and ("selected" in found or self._select not in self.values):
            self.values[self._select] = found["value"]
        self._textarea = found["name"] if tag == "textarea" else None

    def handle_data(self, text):
        if self._textarea:
            self.values[self._textarea], self._textarea = text.removeprefix("\n"), None


class Editor:
    """One open page of the editor."""

    def __init__(self, person, path):
        self.person, self.path = person, path
        self.question = OwnQuestion.objects.get(pk=path.split("/")[2])
        self._show(person.get(path))

    def _show(self, page):
        self.text, self.status = page.content.decode(), page.status_code
        self.boxes = Boxes(page).values
        self.question.refresh_from_db()
        return self

    def type(self, **boxes):
        """As the live preview does. Gives the preview."""
        self.boxes |= {name.replace("__", "-"): value for name, value in boxes.items()}
        return self.person.post(self.path, self.boxes, headers={"HX-Request": "true"}).content.decode()

    def press(self, action):
        return self._show(self.person.post(self.path, {**self.boxes, "action": action}, follow=True))

    def publish(self, **boxes):
        """Gives the question's page once the self-test has ended."""
        self.type(**boxes)
        self.press("publish")
        work()
        self._show(self.person.get(self.path))
        return self.person.get(f"/own-questions/{self.question.pk}/").content.decode()


def work():
    while sweep():
        pass


@pytest.fixture(autouse=True)
def few_versions(monkeypatch):
    """The browser's test and the self-test's own run all 200."""
    for module in "exercises.authoring.selftest", "exercises.authoring.family", "lossquiz.authoring.publishing":
        monkeypatch.setattr(f"{module}.TESTED_SEEDS", range(1, 11))


@pytest.fixture
def editor(teacher, course):
    """On the simplest template: a prediction h, a reading y, and the part `loss`."""
    started = teacher.post(f"/courses/{course.pk}/own-questions/", {"example": "first-template"})
    return Editor(teacher, started.url)
