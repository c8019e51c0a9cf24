import csv
import io
import random
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import openpyxl
import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lossquiz.assessment.building.services import ItemSpec, create_problem_set, update_problem_set
from lossquiz.assessment.grading.models import GradingJob
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import Assignment
from lossquiz.reports.gradebook.totals import Mark, Weighting, percentage
from tests.service.people.rosters import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE

LAYOUTS = ["canvas", "moodle", "blackboard", "brightspace"]


@pytest.fixture
def exported(teacher, course):
    def rows(query=""):
        return list(csv.reader(io.StringIO(teacher.api(f"/courses/{course.pk}/gradebook.csv?{query}").text)))

    return rows


@pytest.fixture
def own_row(exported):
    return lambda: dict(zip(*exported()[:2], strict=True))


def solve(who, problem_set, parts):
    question = issue(problem_set, who.user.pk, "graded").first()
    keys = question.keys.latest().parts
    who.answer(question, **{part["id"]: keys[part["id"]]["key"] for part in question.parts[:parts]})


def test_points_follow_the_items_and_sixths_add_up(teacher, student, homework, question, keys, own_row):
    constant = issue(homework, student.user.pk, "graded").last()
    student.answer(question, slope=keys["slope"])
    shown = []
    for id, part in constant.keys.latest().parts.items():
        student.answer(constant, **{id: part["key"]})
        shown.append(own_row()["Homework"])
    assert shown == ["2.1667", "2.3333", "2.5", "2.6667", "2.8333", "3"]
    update_problem_set(teacher.user, homework.pk, {question.item_id: ItemSpec("best-slope", Decimal(100))})
    assert own_row()["Homework"] == "26"


def test_weighted_totals_leave_out_what_is_excused_and_so_far_what_is_ahead(
    teacher, course, student, published, own_row
):
    first, second, final = (published(title) for title in ("A", "B", "Final"))
    published("Practice", kind="practice")
    solve(student, first, 4)
    solve(student, second, 1)
    assert (own_row()["so far %"], own_row()["total %"]) == ("62.5", "41.6667")
    categories = [
        {"name": "Homework", "weight": 30, "problem_sets": [first.pk, second.pk]},
        {"name": "Exam", "weight": 70, "problem_sets": [final.pk]},
    ]
    teacher.api(f"/courses/{course.pk}/weights", {"categories": categories}, "PUT")
    assert (own_row()["so far %"], own_row()["total %"]) == ("62.5", "18.75")
    solve(student, final, 2)
    Assignment.objects.filter(problem_set=second).update(excused=True)
    assert (own_row()["B"], own_row()["total %"]) == ("EX", "65")
    assert "Practice" not in own_row()
    assert teacher.api(f"/courses/{course.pk}/gradebook").json()["items"][0]["total"] == 65


def test_dropping_the_lowest_leaves_the_best_share_there_is():
    draw = random.Random(1)
    for _ in range(300):
        sizes = [Fraction(draw.choice([2, 5, 20, 201]), 2) for _ in range(draw.randint(1, 6))]
        marks, drop = [Mark(size * Fraction(draw.randint(0, 6), 6), size) for size in sizes], draw.randint(0, 4)
        choices = combinations(marks, max(len(marks) - drop, 1))
        best = max(100 * sum(earned for earned, _ in kept) / sum(size for _, size in kept) for kept in choices)
        assert percentage(dict(enumerate(marks)), [Weighting("All", Decimal(1), range(6), drop)]) == best


def test_weights_are_set_and_cleared_in_the_browser(teacher, course, homework):
    page, call = f"/courses/{course.pk}/gradebook/weights/", f"/courses/{course.pk}/weights"
    form = {"0-name": "Work", "0-weight": "12.5", "0-problem_sets": homework.pk}
    twice = form | {"1-name": "Again", "1-weight": 1, "1-problem_sets": homework.pk}
    assert "only one category" in teacher.post(page, twice).text
    assert "required" in teacher.post(page, form | {"0-name": ""}).text
    for _ in range(2):
        teacher.post(page, form)
    expected = {"name": "Work", "weight": 12.5, "problem_sets": [homework.pk], "drop_lowest": 0}
    assert teacher.api(call).json()["categories"] == [expected]
    teacher.post(page, form | {"0-name": ""})
    assert teacher.api(call).json()["categories"] == []


@pytest.mark.parametrize("wrong", [{"weight": -1}, {"weight": 0}, {"weight": "NaN"}, {"problem_sets": [999]}])
def test_faulty_weights_are_refused(teacher, course, wrong):
    body = {"categories": [{"name": "A", "weight": 1} | wrong]}
    assert teacher.api(f"/courses/{course.pk}/weights", body, "PUT").status_code == 422


def test_waiting_work_is_never_a_zero(teacher, course, student, question, own_row, exported):
    GradingJob.objects.create(submission_id=student.answer(question, slope="123/456")["id"])
    assert [own_row()[name] for name in ("Homework", "total %", "notes")] == ["", "", "waiting: Homework"]
    assert exported("layout=moodle")[1][-1] == ""
    assert "Waiting" in teacher.get(f"/courses/{course.pk}/gradebook/").text


def test_an_lms_gets_a_zero_only_once_the_set_has_closed(student, published, exported):
    published("Quiz", due_at=timezone.now() + timedelta(days=1))
    assert exported("layout=canvas")[2][-1] == ""
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert exported("layout=canvas")[2][-1] == "0"


def test_names_and_titles_stay_text_and_headings_stay_apart(person, teacher, course, published, exported):
    person("eve", course, name="=1+1,\n<b>é")
    for title in "Quiz", "Quiz", "username", "+1", "Final Score (3)":
        published(title)
    create_problem_set(teacher.user, course.pk, title="Draft")
    headings, eve = exported()
    assert headings[5:-3] == ["Quiz", "Quiz (2)", "username (2)", "'+1", "Final Score (3)"]
    assert eve[0] == "'=1+1,\n<b>é"
    assert exported("layout=canvas")[0][5:] == ["Quiz", "Quiz [2]", "username", "'+1", "Final-Score [3]"]
    assert not any(cell[:1] in ("=", "+") for each in LAYOUTS for row in exported(f"layout={each}") for cell in row)
    assert "<b>" not in teacher.get(f"/courses/{course.pk}/gradebook/").text


def test_a_workbook_keeps_text_as_text_and_points_as_numbers(teacher, course, student, homework):
    course.memberships.update(student_number="00731", section="=1+1")
    solve(student, homework, 1)
    sheet = openpyxl.load_workbook(io.BytesIO(teacher.api(f"/courses/{course.pk}/gradebook.xlsx").content)).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][3:6]] == [("00731", "s"), ("=1+1", "s"), (2, "n")]


@pytest.fixture
def zoe(upload, course, student, homework):
    """Listed by two systems, with 2 of 9 points."""
    course.memberships.filter(user=student.user).update(login="znunez")
    upload(CANVAS)
    upload(MOODLE.rsplit("Jörg")[0])
    solve(student, homework, 1)


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        (
            "canvas",
            "Student;ID;SIS User ID;SIS Login ID;Section;Homework/    Points Possible;;;;;9/"
            "Nuñez, Zoë;5012;00731;znunez;Calc A;2",
        ),
        (
            "moodle",
            "First name;Last name;ID number;Username;Email address;Homework/Zoë;Nuñez;00731;znunez;zoe@example.edu;2",
        ),
        (
            "blackboard",
            "Last Name;First Name;Username;Student ID;Homework [Total Pts: 9 Score]/Nuñez;Zoë;znunez;00731;2",
        ),
        (
            "brightspace",
            "OrgDefinedId;Username;Homework Points Grade <Numeric MaxPoints:9>;End-of-Line Indicator/"
            "#00731;#znunez;2;#",
        ),
    ],
    ids=LAYOUTS,
)
def test_each_layout_has_the_identifiers_that_were_imported(zoe, exported, layout, expected):
    assert "/".join(map(";".join, exported(f"layout={layout}&section=Calc+A"))) == expected


@pytest.mark.parametrize("layout", ["", *LAYOUTS])
def test_an_export_is_a_roster_of_the_same_people(person, zoe, teacher, course, upload, layout):
    person("eve", course, name="=1+1")
    reply = upload(teacher.api(f"/courses/{course.pk}/gradebook.csv?layout={layout}").content).json()
    assert (reply["added"], reply["missing"]) == (0, [])


@pytest.mark.parametrize(("roster", "layouts"), [("Login\nBo", LAYOUTS), ("Login,Email\nb,Bo@example.edu", ["moodle"])])
def test_no_lms_gets_two_rows_for_one_student(person, teacher, course, upload, exported, roster, layouts):
    bo = person("bo", email="bo@example.edu")
    listed = upload(roster).json()["people"][0]["username"]
    own = course.memberships.create(user=bo.user, role="student")
    for layout in layouts:
        reply = teacher.api(f"/courses/{course.pk}/gradebook.csv?layout={layout}")
        assert (reply.status_code, listed in reply.json()["detail"]) == (422, True)
    assert len(exported()) == 3
    teacher.api(f"/courses/{course.pk}/members/{own.pk}", {"dropped": True}, "PATCH")
    assert len(exported("layout=moodle")) == 2


def test_brightspace_is_not_given_a_student_number_as_a_username(upload, exported):
    upload("OrgDefinedId\n#00731")
    assert exported("layout=brightspace")[1] == ["#00731", "", "#"]


def test_a_test_student_is_marked_and_kept_from_the_lms(teacher, course, homework, own_row, exported):
    course.memberships.update(is_test=True)
    assert own_row()["notes"] == "test student"
    assert "Test student" in teacher.get(f"/courses/{course.pk}/gradebook/").text
    assert len(exported("layout=moodle")) == 1


def test_a_blackboard_download_is_filled_in_and_keeps_its_column_ids(zoe, upload, published, homework):
    def filled(text, query=""):
        return upload(text.encode("utf-16"), query, call="gradebook/blackboard")

    assert filled(BLACKBOARD.replace("Pts: 9", "Pts: 90")).content.decode("utf-16").replace('"', "").splitlines() == [
        "Last Name\tFirst Name\tUsername\tStudent ID\tAvailability\tHomework [Total Pts: 90 Score] |66046",
        "Nuñez\tZoë\tznunez\t00731\tYes\t20",
        "Lind\tJörg\tjlind\t\tYes\tNeeds Grading",
    ]
    assert "not a download from Blackboard" in filled(BRIGHTSPACE).json()["detail"]
    published("Quiz")
    assert "one column named “Quiz”" in filled(BLACKBOARD).json()["detail"]
    assert filled(BLACKBOARD, f"?problem_set={homework.pk}").status_code == 200


def test_the_export_page_gives_the_chosen_sets(teacher, course, homework, published):
    published("Quiz")
    reply = teacher.post(f"/courses/{course.pk}/gradebook/export/", {"layout": "moodle", "problem_sets": homework.pk})
    assert reply.text.splitlines()[0].endswith("Email address,Homework")
    assert "no layout" in teacher.api(f"/courses/{course.pk}/gradebook.csv?layout=sakai").json()["detail"]


def test_the_number_of_queries_does_not_grow_with_the_class(person, teacher, course, homework):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for page in "gradebook/", "gradebook.csv", "people/?search=a", "invitations/":
                assert teacher.get(f"/courses/{course.pk}/{page}").status_code == 200
        return len(captured)

    before = queries()
    for number in range(5):
        other = person(f"student{number}", course)
        other.answer(issue(homework, other.user.pk, "graded").first(), slope="1")
    assert queries() == before
