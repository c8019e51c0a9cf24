import html
import io
import re

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lossquiz.accounts.models import User
from lossquiz.courses.services import create_course
from lossquiz.rosters import importing
from tests.service.people.rosters import BLACKBOARD, BRIGHTSPACE, CANVAS, CANVAS_SPLIT, MOODLE, PLAIN

BY_LOGIN = [("Zoë Nuñez", "znunez", "00731"), ("Jörg Lind", "jlind", "")]
BY_EMAIL = [("Zoë Nuñez", "zoe@example.edu", "00731"), ("Jörg Lind", "jl@example.edu", "")]


def students(course, *fields):
    found = course.memberships.filter(role="student").order_by("pk")
    return list(found.values_list(*fields or ("user__name", "user__username", "student_number")))


def workbook(*sheets):
    book = openpyxl.Workbook()
    for text in sheets:
        sheet = book.create_sheet()
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(file := io.BytesIO())
    return file.getvalue()


FILES = {
    "canvas": (CANVAS.encode("utf-8-sig"), BY_LOGIN),
    "canvas, split names": (CANVAS_SPLIT, BY_LOGIN),
    "canvas, no SIS user id": (
        re.sub(r"SIS User ID,|(?<=\d{4},)\d*,", "", CANVAS),
        [("Zoë Nuñez", "znunez", ""), BY_LOGIN[1]],
    ),
    "moodle": (MOODLE, BY_EMAIL),
    "moodle, older": (MOODLE.replace("Last name", "Surname").encode("cp1252"), BY_EMAIL),
    "moodle, German": (MOODLE.replace('"First name","Last name","ID number"', "Vorname,Nachname,ID-Nummer"), BY_EMAIL),
    "blackboard": (BLACKBOARD.encode("utf-16"), BY_LOGIN),
    "blackboard, commas": (BLACKBOARD.replace("\t", ",") + "Okafor_PreviewUser,M,m_previewuser\n", BY_LOGIN),
    "brightspace": (BRIGHTSPACE, BY_LOGIN),
    "title and footer": (f"Class list\nSpring term,2027\n\n{PLAIN}\nTotal: 2 students\n", BY_EMAIL),
    "user id": ("User ID,Name,Student No\nznunez,Zoë Nuñez,00731\njlind,Jörg Lind,", BY_LOGIN),
    "wrapped notes": ('Name,Login,SID,Notes\nZoë Nuñez,znunez,00731,"Late,\nbut keen, too"\nJörg Lind,jlind', BY_LOGIN),
    "staff": ("Name,Login,SID,Role\nZoë Nuñez,znunez,00731,\nJörg Lind,jlind,,\nA,a,,Admin\nB,b,,Staff", BY_LOGIN),
    "twice over": (PLAIN * 2, BY_EMAIL),
    "protected zeros": (PLAIN.replace("00731", '"=""00731"""'), BY_EMAIL),
    "canvas, translated test student": (CANVAS.replace("Student, Test", "Testteilnehmer"), BY_LOGIN),
    "decimal ids": (CANVAS.replace("00731", "00731.0"), BY_LOGIN),
    "workbook": (workbook("Read me\nThe class is on the next sheet", PLAIN), BY_EMAIL),
    "no headings": ("Zoë\tNuñez\t00731\tzoe@example.edu\nJörg\tLind\t\tjl@example.edu", BY_EMAIL),
}


@pytest.mark.parametrize(("content", "expected"), FILES.values(), ids=FILES)
def test_each_kind_of_file_gives_the_class_once(upload, course, content, expected):
    assert [upload(content).json()["added"] for _ in range(2)] == [2, 0]
    assert students(course) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("zoe@example.edu\njl@example.edu", ["zoe@example.edu", "jl@example.edu"]),
        ("zoe@example.edu; jl@example.edu;", ["zoe@example.edu", "jl@example.edu"]),
        ("My class\nzoe@example.edu jl@example.edu", ["zoe@example.edu", "jl@example.edu"]),
        ('Zoë Nuñez <zoe@example.edu>, "Lind, Jörg" <jl@example.edu>', ["Zoë Nuñez", "Jörg Lind"]),
        ("Nuñez, Zoë <zoe@example.edu>\njl@example.edu", ["Zoë Nuñez", "jl@example.edu"]),
        ("zoe@example.edu,Zoë Nuñez\njl@example.edu,Jörg Lind", ["Zoë Nuñez", "Jörg Lind"]),
    ],
)
def test_a_bare_list_of_addresses(upload, course, text, names):
    upload(text)
    assert students(course, "user__name", "user__email") == [(names[0], BY_EMAIL[0][1]), (names[1], BY_EMAIL[1][1])]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("x,y\n1,2\n2,3\n", "not look like a roster"),
        ("id,name,price\n1,Kettle,20\n", "not look like a roster"),
        ("order,buyer,total\n1,a@example.edu,20\n", "not look like a roster"),
        ("Dear all\nWith any question write to me@example.edu\nI will be there for all of the week", "not look like"),
        ("Name,Email\n", "no students"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "neither text"),
        (PLAIN + "Bo,bo@,\n", "Row 4: “bo@” is not an email"),
        (PLAIN + "Bo Berg,,\n", "Row 4: “Bo Berg” has no email"),
        (PLAIN + "Bo,bo@example.edu,00731\n", "somebody else in row 2"),
        (PLAIN + "Bo,bo@example.edu,1.23457E+11\n", "rounded"),
        (PLAIN + "B" * 151 + ",bo@example.edu,\n", "more than 150"),
        ('Username,Name\nann,"Ann\nbo,Bo\ncy,Cy\n', "quotation mark in row 2"),
        ('Username;Name;Note\nal;Al;\nann;Ann;"x\nbo;Bo;y"\ncy;Cy;\n', "quotation mark in row 3"),
        ("Name,Username\nBo Berg,bo\nLind, Jörg,jlind\n", "Row 3 has more cells than"),
        (workbook(PLAIN, PLAIN), "More than one sheet"),
        ("Username\n" + "a\n" * 20_001, "at most 20,000"),
        (b"a" * (10 * 2**20 + 1), "10 MB"),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else value[:20],  # a workbook holds the time it was made
)
def test_a_faulty_file_names_its_cause_and_changes_nothing(upload, content, cause):
    reply = upload(content)
    assert 400 <= reply.status_code < 500
    assert cause in reply.json()["detail"]
    assert User.objects.count() == 1


def test_a_username_is_not_taken_for_a_footer(upload, course):
    upload("Username\nsum.wong\nnotes-1\nTotal: 2")
    assert students(course, "login") == [("sum.wong",), ("notes-1",)]


def test_two_systems_describe_one_person_and_zeros_are_not_lost(upload, course):
    upload(CANVAS)
    upload("Name,Email,Student ID\nZoë Núñez,zoe@example.edu,731\n")
    fields = "user__name", "user__email", "login", "student_number", "canvas_id", "section"
    assert students(course, *fields)[:-1] == [("Zoë Núñez", "zoe@example.edu", "znunez", "00731", "5012", "Calc A")]


def test_a_column_that_only_counts_rows_confuses_nobody(upload, course):
    upload("ID,Name,Email\n1,Ann,ann@example.edu")
    upload("ID,Name,Email\n1,Bo,bo@example.edu")
    assert students(course, "user__name") == [("Ann",), ("Bo",)]


def test_a_number_joins_two_kinds_of_roster_only_where_the_names_agree(upload, course):
    upload("ID,Name,Username\n1,Ann Lee,ann\n2,Cy Day,cy\n3,,di")
    upload("ID,Name,Email\n1,Bo Berg,bo@example.edu\n2,Cyril Day,cy@example.edu\n3,Di Fox,di@example.edu")
    assert students(course, "user__username", "user__name") == [
        ("ann", "Ann Lee"),
        ("cy", "Cyril Day"),
        ("di", "Di Fox"),
        ("bo@example.edu", "Bo Berg"),
    ]


def test_numbers_that_differ_only_in_their_zeros_stay_two_people(upload, course):
    assert [upload("OrgDefinedId\n#007\n#07").json()["added"] for _ in range(2)] == [2, 0]
    assert students(course, "student_number") == [("007",), ("07",)]


def test_a_roster_changes_no_role_and_no_account_in_use(upload, teacher, course, student):
    reply = upload(
        "Username,Name,Email,Section,Role\nADA,Eve,eve@example.edu,B,\nteacher,Eve,,,Student\nti,Ti,,,TA\n"
    ).json()
    assert [each["outcome"] for each in reply["people"]] == ["updated", "still staff"]
    assert students(course, "user__name", "user__email", "section") == [("Ada", "", "B")]
    assert course.memberships.get(user=teacher.user).role == "instructor"


def test_an_account_from_outside_is_neither_enrolled_nor_shown(person, upload, course, rival):
    person("znunez", rival.course, name="Private Name", email="private@example.edu")
    person("root", is_admin=True, email="root@example.edu")
    reply = upload("Username,Email\nZNunez,\nroot,root@example.edu\ndemo-student-9,\n,private@example.edu\njörg,")
    usernames = ["ZNunez-2", "root-2", "student-demo-student-9", "private@example.edu", "jorg"]
    assert [name for (name,) in students(course, "user__username")] == usernames
    assert "Private Name" not in reply.text
    assert upload("Username\nznunez\nroot\njörg").json()["added"] == 0


def test_a_student_of_ones_own_other_course_keeps_their_account(person, upload, teacher, course):
    known = person("znunez", create_course(teacher.user, "Last term", "UTC"))
    upload(CANVAS)
    assert known.get(f"/courses/{course.pk}/").status_code == 200


def test_those_left_out_are_dropped_only_on_request_and_stay_dropped(upload, course, student):
    assert upload(CANVAS, "?preview=true&drop_missing=true").json()["missing"] == ["ada"]
    assert len(students(course)) == 1
    upload(CANVAS)
    assert len(students(course)) == 3
    upload(CANVAS, "?drop_missing=true")
    assert upload("Username\nada").json()["people"][0]["outcome"] == "still dropped"
    assert students(course) == BY_LOGIN


def test_a_caller_names_the_columns(upload, course):
    text = "Imię,Adres\nZoë,zoe@example.edu\n"
    assert "No column is headed" in upload(text, columns=["email=Adresy"]).json()["detail"]
    upload(text, columns=["email=Adres", "name=Imię"])
    assert students(course) == [("Zoë", "zoe@example.edu", "")]


def test_the_browser_imports_only_what_it_has_shown(teacher, course):
    def field(page, name):
        return html.unescape(re.search(f'name="{name}" value="(.*?)"', page.text)[1])

    path = f"/courses/{course.pk}/roster/"
    page = teacher.post(path, {"file": SimpleUploadedFile("a.csv", "Imię,Adres\n<b>Zoë,zoe@example.edu".encode())})
    assert "not look like a roster" in page.text
    form = {"table": field(page, "table"), "listed_email": 1}
    form |= {"import": field(teacher.post(path, form), "import"), "name": 0}
    page = teacher.post(path, form)
    assert "&lt;b&gt;Zoë" in page.text
    assert students(course) == []
    teacher.post(path, form | {"import": field(page, "import")})
    assert students(course) == [("<b>Zoë", "zoe@example.edu", "")]


def test_people_are_saved_in_batches(upload, course):
    for section in "AB":
        with CaptureQueriesContext(connection) as queries:
            upload("Username,Section\n" + "".join(f"s{number},{section}\n" for number in range(300)))
        assert len(queries) < 30
        assert students(course, "section") == [(section,)] * 300


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_roster_is_planned_outside_its_transaction_unless_people_change(upload, course, monkeypatch, is_overtaken):
    upload(PLAIN)
    depths, outside, plan_import = [], len(connection.atomic_blocks), importing.plan_import

    def planned(*given):
        plan = plan_import(*given)
        depths.append(len(connection.atomic_blocks) - outside)
        if is_overtaken:
            course.memberships.filter(role="student").update(section="Set by hand")
        return plan

    monkeypatch.setattr(importing, "plan_import", planned)
    upload(PLAIN.replace("00731", "00999"))
    assert depths == ([0, 1] if is_overtaken else [0])
    assert students(course, "student_number", "section")[0] == ("00999", "Set by hand" if is_overtaken else "")
