"""Every family, through the real pages and the real API."""

import csv
import re

import pytest

from exercises.families import LEVELS, catalogue
from exercises.kinds import kind_of
from exercises.ready_sets import ready_sets
from lossquiz.assessment.problemsets.models import Question


def right_answers(question):
    keys = question.keys.latest().parts
    return {part["id"]: kind_of(part).example(keys[part["id"]]["key"]) for part in question.parts}


def test_each_topic_has_a_ready_set():
    topics = {}
    for family in catalogue().values():
        topics.setdefault(family.topic, set()).add(family.id)
    ready = [{family for family, _ in each.questions} for each in ready_sets().values()]
    assert all(families in ready for families in topics.values())


@pytest.mark.parametrize("ready", ready_sets())
def test_a_ready_set_is_adopted_in_one_click(teacher, course, ready):
    page = teacher.post(f"/courses/{course.pk}/problem-sets/ready/", {"set": ready}, follow=True)
    assert "Draft" in page.text
    assert list(course.problem_sets.get().items.values_list("family", "level")) == ready_sets()[ready].questions


@pytest.mark.parametrize("family", catalogue())
def test_the_key_earns_full_marks_on_the_page_and_through_the_api(teacher, student, course, family):
    body = {"title": "T", "items": [{"family": family, "points": 7, "level": level} for level in LEVELS]}
    id = teacher.api(f"/courses/{course.pk}/problem-sets", body).json()["id"]
    teacher.api(f"/problem-sets/{id}/publish", {})
    listed = student.api(f"/problem-sets/{id}/questions").json()["items"]
    *by_page, by_api = (Question.objects.get(pk=each["id"]) for each in listed)
    student.answer(by_api, **right_answers(by_api))
    for question in by_page:
        page, answers = f"/questions/{question.pk}/", right_answers(question)
        assert set(answers) <= set(re.findall(r'<(?:input|textarea) [^>]*name="([^"]+)"', student.get(page).text))
        ticked = {part["id"]: answers[part["id"]].split(", ") for part in question.parts if part["kind"] == "multi"}
        assert student.post(page, answers | ticked).text.count('data-verdict="correct"') == len(answers)
    (row,) = csv.DictReader(teacher.api(f"/courses/{course.pk}/gradebook.csv").text.splitlines())
    assert row[course.problem_sets.get().title] == "21"
    assert teacher.get(f"/problem-sets/{id}/students/{student.user.pk}/").status_code == 200
    assert teacher.get(f"/catalogue/?family={family}").status_code == 200


def test_the_catalogue_is_searched_wherever_a_family_is_picked(teacher, student, homework):
    def found(words):
        return [each["id"] for each in student.api(f"/families?search={words}").json()["items"]]

    assert found("") == list(catalogue())[:100]
    assert found("BEST  slöpes")[0] == found("best-slope")[0] == "best-slope"
    assert "best-constant" in found("MSE")
    assert found("minimizer") == found("minimiser") != []
    assert found("slope zebra") == []
    adding = f"/problem-sets/{homework.pk}/add/"
    for path in "/catalogue/", adding, "/practice/":
        listed = teacher.get(path, {"search": "best slope"}).text.partition("Choose among")[0]
        assert re.findall(r"\?family=([\w-]+)", listed) == found("best slope")
        assert "None found" in teacher.get(path, {"search": "<zebra>"}).text
    assert teacher.post(adding, {"family": "fit-line", "search": "a line"}).url.endswith("&search=a+line")
