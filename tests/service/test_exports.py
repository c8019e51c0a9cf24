import json
import re
from dataclasses import replace
from decimal import Decimal
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from exercises.families import catalogue
from lossquiz.assessment.building.services import ItemSpec, create_problem_set
from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.sampling import seed_for
from lossquiz.authoring.exports.models import Paper
from tests.oracles import worked_out
from tests.support.lms_files import READERS, read_moodle, words


def text_of(reply):
    assert reply.status_code == 200
    return b"".join(reply.streaming_content).decode().partition("<body>")[2]


def make(teacher, problem_set, versions):
    return teacher.api(f"/problem-sets/{problem_set.pk}/printings", {"versions": versions})


def papers_of(teacher, problem_set, versions):
    listed = teacher.api(f"/printings/{make(teacher, problem_set, versions).json()['id']}/papers").json()["items"]
    return [teacher.api(f"/courses/{problem_set.course_id}/papers/{each['code']}").json() for each in listed]


@pytest.fixture
def own_family(monkeypatch, homework):
    """Puts a family from outside the catalogue in the homework's first place."""

    def use(make):
        family = replace(catalogue()["best-slope"], id="own", title="Mine", make=make)
        monkeypatch.setattr(library, "_own", lambda: SimpleNamespace(family={"own": family}.get))
        homework.items.filter(position=1).update(family="own")

    return use


@pytest.mark.parametrize("format", READERS)
def test_a_file_follows_each_items_settings_and_the_courses_notation(teacher, course, format):
    course.notation = "J, m, c"
    course.save()
    items = [
        ItemSpec("best-constant", Decimal("2.5"), 3, {"loss": "absolute"}, justification="Why?"),
        ItemSpec("best-slope", Decimal(4)),
    ]
    problem_set = create_problem_set(teacher.user, course.pk, items, title="Übung 1")
    problem_set.items.filter(position=2).update(dropped=True)
    reply, again = (teacher.api(f"/problem-sets/{problem_set.pk}/export?format={format}&count=3") for _ in range(2))
    assert reply.content == again.content
    assert reply["Content-Disposition"].startswith("attachment; filename*=utf-8''%C3%BCbung-1")
    read = READERS[format](reply.content)
    assert {asked.place for asked in read} == {(1, 1), (1, 2), (1, 3)}
    first = [asked for asked in read if asked.place == (1, 1)]
    assert sum(asked.points for asked in first) == 2.5
    seed = seed_for(problem_set.items.first(), "export", 0)
    wanted = catalogue()["best-constant"].generate(seed, 3, {"loss": "absolute"}, "J, m, c")
    shown = "".join(words(asked.html) for asked in first)
    assert first[0].data == wanted["data"]
    assert all(part["prompt"].replace("**", "") in shown for part in wanted["parts"])
    assert "$c$" in shown
    assert shown.endswith("Why?")
    notes = teacher.api(f"/problem-sets/{problem_set.pk}/export/notes?format={format}&count=3").json()["items"]
    assert "Question 2, Best slope, was dropped" in notes[0]["text"]


def test_a_corrected_key_is_the_one_exported(teacher, homework):
    homework.items.filter(position=1).update(corrections={"slope": {"key": "sum(x_i)", "places": 1}})
    asked = read_moodle(teacher.api(f"/problem-sets/{homework.pk}/export?format=moodle&count=1").content)[0]
    assert asked.parts["c"][0].accepts(sum(map(float, asked.data["x"])) + 0.04)


def test_a_mistake_that_a_correction_made_right_is_no_longer_a_wrong_answer(teacher, homework):
    homework.items.filter(position=1).update(corrections={"slope": {"key": "sum(y_i)/sum(x_i)"}})
    asked = read_moodle(teacher.api(f"/problem-sets/{homework.pk}/export?format=moodle&count=1").content)[0]
    ranges = [within for within, *_ in asked.parts["c"][0].answers]
    assert len(set(ranges)) == len(ranges) > 1


def test_each_paper_draws_its_own_questions_and_a_file_says_that_it_cannot(teacher, course):
    items = [ItemSpec(family, Decimal(5)) for family in ("best-slope", "loss-at-w", "fit-line")]
    problem_set = create_problem_set(teacher.user, course.pk, items, title="Pool", draw=2)
    papers = papers_of(teacher, problem_set, 20)
    hands = {tuple(asked["question"]["family"] for asked in paper["questions"]) for paper in papers}
    assert len(hands) > 1
    assert hands <= {("best-slope", "loss-at-w"), ("best-slope", "fit-line"), ("loss-at-w", "fit-line")}
    assert b"draws 2 of" in teacher.api(f"/problem-sets/{problem_set.pk}/export?format=moodle&count=1").content


def test_a_code_gives_the_same_paper_and_key_after_the_set_is_edited_or_deleted(teacher, course, homework):
    paper, other = papers_of(teacher, homework, 2)
    addresses = [f"/printings/{paper['printing_id']}/{name}.html?code={paper['code']}" for name in ("papers", "keys")]
    before = [text_of(teacher.get(address)) for address in addresses]
    assert all(paper["code"] in text and other["code"] not in text for text in before)
    question = paper["questions"][0]["question"]
    assert str(worked_out(question)["slope"]) == question["parts"][2]["key"]
    homework.items.update(level=3, points=1)
    assert [text_of(teacher.get(address)) for address in addresses] == before
    homework.delete()
    assert [text_of(teacher.get(address)) for address in addresses] == before
    assert teacher.api(f"/courses/{course.pk}/papers/{paper['code'].lower().replace('-', '')}").json() == paper


def test_a_students_pages_do_not_depend_on_any_key(teacher, homework):
    id = make(teacher, homework, 1).json()["id"]
    before, stored = text_of(teacher.api(f"/printings/{id}/papers.html")), Paper.objects.get()
    questions = stored.questions
    for question in (asked["question"] for asked in questions):
        question.update(seed=0, solution="", solution_figures=[], hints=[])
        for part in question["parts"]:
            part.update(key="", mistakes=[], follows=[])
    Paper.objects.update(packed=Paper.of(questions).packed)
    assert text_of(teacher.api(f"/printings/{id}/papers.html")) == before


def test_named_papers_are_for_current_students_by_section_and_name(teacher, course, homework, person):
    for username, name, fields in [
        ("zed", "<b>Zed</b>", {"section": "B"}),
        ("bo", "bo", {}),
        ("test", "Test", {"is_test": True}),
        ("gone", "Gone", {"dropped_at": homework.published_at}),
        ("helper", "Helper", {"role": "assistant"}),
    ]:
        course.memberships.filter(user=person(username, course, name=name).user).update(**fields)
    id = make(teacher, homework, "named").json()["id"]
    names = re.findall("<bdi>(.*?)</bdi>", text_of(teacher.api(f"/printings/{id}/keys.html")))
    assert names == ["Ada (ada)", "bo (bo)", "&lt;b&gt;Zed&lt;/b&gt; (zed, B)"]
    assert (
        re.findall("<bdi>(.*?)</bdi>", text_of(teacher.api(f"/printings/{id}/papers.html?offset=1&limit=1")))
        == ["bo (bo)"] * 2
    )


def test_queries_do_not_grow_with_the_class(teacher, course, homework, person):
    def queries():
        with CaptureQueriesContext(connection) as made:
            text_of(teacher.api(f"/printings/{make(teacher, homework, 'named').json()['id']}/papers.html"))
        return len(made)

    queries()
    few = queries()
    for number in range(5):
        person(f"student{number}", course)
    assert queries() == few


@pytest.mark.parametrize("versions", ["named", 1])
def test_a_paper_avoids_what_was_given_online_or_says_that_it_cannot(teacher, homework, student, own_family, versions):
    fixed = [catalogue()["best-slope"].generate(seed) for seed in range(4)]
    own_family(lambda draw: json.loads(json.dumps(draw.pick(fixed))))
    online = issue(homework, student.user.pk, "graded").first().dataset.series
    for _ in range(12):
        assert papers_of(teacher, homework, versions)[0]["questions"][0]["question"]["data"] != online
    fixed[:] = [question for question in fixed if question["data"] == online]
    (note,) = make(teacher, homework, versions).json()["notes"]
    assert note.startswith("Mine has few versions")


def test_what_cannot_be_made_is_refused_with_its_cause(teacher, course, homework, student, own_family):
    def fails(draw):
        raise RuntimeError("No data fits.")

    empty = create_problem_set(teacher.user, course.pk, [], title="Empty")
    large = create_problem_set(teacher.user, course.pk, [ItemSpec("best-slope", Decimal(1))] * 41, title="Large")
    own_family(fails)
    student.member.delete()
    for problem_set, versions, cause in [
        (empty, 1, "no questions"),
        (large, 500, "20,000 in all"),
        (large, "named", "no students"),
        (homework, 1, "Question 1, Mine, could not be made. No data fits."),
    ]:
        assert cause in make(teacher, problem_set, versions).json()["detail"]
        form = {"kind": "named", "versions": "x"} if versions == "named" else {"kind": "versions", "versions": versions}
        assert cause in teacher.post(f"/problem-sets/{problem_set.pk}/export/", form, follow=True).text
    assert "2,000 in all" in teacher.post(f"/problem-sets/{large.pk}/export/", {"format": "qti", "count": 200}).text
    assert {make(teacher, large, versions).status_code for versions in (0, 501, True, None, "all")} == {422}
    assert not Paper.objects.exists()


def test_a_code_is_found_only_in_its_own_course(teacher, homework):
    (paper,) = papers_of(teacher, homework, 1)
    other = teacher.api("/courses", {"title": "Other"}).json()["id"]
    assert teacher.api(f"/courses/{other}/papers/{paper['code']}").status_code == 404
    assert "No paper in this course" in teacher.get(f"/courses/{other}/papers/", {"code": "é"}).text
