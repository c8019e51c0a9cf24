"""Rosters from registrars' systems and other languages."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.service.people.test_roster import students
from tests.support.files import brought, encoding_that_spells, hidden_fields

POLES = ["Łukasz Żółciński", "Małgorzata Dąbrówczyk", "Paweł Świętochowicz"]
FIELDS = "user__name", "student_number", "section", "login"
FILES = {
    "polish-1250.csv": [(name, str(number), "", "") for number, name in enumerate(POLES, 301234)],
    "polish-1250-english-headings.csv": [(name, "", "", "") for name in POLES],
    "french-adresse-e-mail.csv": [("Inès Béranger", "22001236", "TD1", ""), ("Loïc Noël", "22001237", "TD2", "")],
    "spanish-two-surnames.csv": [("Lucía Gómez Sáez", "7702", "", "")],
    "webwork-classlist.lst": [
        ("Tessa Okonkwo", "100234", "01", "tess01"),
        ("Nils Brandvold", "100235", "02", "nils02"),
    ],
    "sections-case.csv": [(f"{name} Ek", "", "Section 1a", "") for name in ("Ana", "Bo", "Cy", "Di", "Ed")],
    "same-student-three-partial-rows.csv": [("Ivo Oak", "5512", "", "")],
    "moodle-grades.csv": [
        ("Fay Later", "00128", "", ""),
        ("Bo Müller", "00124", "", ""),
        ("Cy O'Neil", "", "", ""),
        ("Ada Okafor", "00123", "", ""),
        ("迪 王", "00126", "", ""),
    ],
}


@pytest.mark.parametrize("name", FILES)
def test_each_file_gives_its_people_once(upload, course, name):
    assert [upload(brought(name)).json()["added"] for _ in range(2)] == [len(FILES[name]), 0]
    assert students(course, *FIELDS) == FILES[name]


def test_moodles_participants_may_include_staff(upload):
    reply = upload(brought("moodle-participants.csv"), "?preview=true").json()
    assert (reply["added"], "staff may be among" in reply["notes"][0]) == (8, True)


def test_webworks_staff_and_passwords_stay_out(upload, course):
    reply = upload("Spring term\n# Field order: id\n1,Lee,Al,C,,,,,al,secret,0\n2,Day,Bo,C,,,,,bo,secret,10\nTotal: 2")
    assert (students(course, "login"), "secret" in reply.text) == ([("al",)], False)


@pytest.mark.parametrize(
    ("text", "heading", "meaning", "expected"),
    [
        ("Name,Email,Neptun\nAl Lee,a@example.edu,AB12345", "Neptun", "number", ("Al Lee", "AB12345")),
        ("Name,Email,Campus ID\nAl Lee,a@example.edu,900123", "Campus ID", "number", ("Al Lee", "900123")),
        ("Name,Email,College Roll No\nAl Lee,a@example.edu,2026", "College Roll No", "number", ("Al Lee", "2026")),
        ("Email,Név\na@example.edu,Al Lee", "Név", "name", ("Al Lee", "")),
        ("First name,Sukunimi,Email\nAl,Lee,a@example.edu", "Sukunimi", "last_name", ("Al Lee", "")),
        ("First,Last,2º apellido,Email\nAl,Lee,Paz,a@example.edu", "2º apellido", "second_surname", ("Al Lee Paz", "")),
    ],
)
def test_a_column_like_a_name_or_number_is_asked_about(upload, course, text, heading, meaning, expected):
    refused = upload(text)
    assert (refused.status_code, f"“{heading}”" in refused.json()["detail"], students(course)) == (422, True, [])
    assert heading in upload(text, "?preview=true", ignore=[heading]).json()["notes"][0]
    upload(text, columns=[f"{meaning}={heading}"])
    assert students(course, "user__name", "student_number") == [expected]


def test_other_columns_are_only_named(upload):
    reply = upload("Name,Email,Major,Phone,Advisor,Quiz 1\nAl Lee,a@example.edu,Physics,5551234,Bo Day,10").json()
    assert reply["notes"] == ["Columns that are not read: “Major”, “Phone”, “Advisor”, “Quiz 1”."]


@pytest.mark.parametrize("cell", ["2026", "FA2026", "2026/27", "2026-2027", "2026-S1"])
def test_a_year_or_term_is_no_student_number(upload, cell):
    assert upload(f"Name,Email,Cohort\nAl Lee,a@example.edu,{cell}").status_code == 200


def test_the_page_asks_about_a_column_before_it_offers_to_import(teacher, course):
    path = f"/courses/{course.pk}/roster/"
    page = teacher.post(path, {"text": "Name,Email,Neptun\nAl Lee,a@example.edu,AB12345"})
    assert ("“Neptun” looks like student numbers" in page.text, 'name="import"' in page.text) == (True, False)
    assert 'name="import"' in teacher.post(path, hidden_fields(page) | {"name": 0, "listed_email": 1}).text


def test_a_guessed_encoding_is_shown_and_can_be_changed(upload, teacher, course):
    content, path = "Name,Email\nJosé Peña,u0@example.edu\n".encode("cp1252"), f"/courses/{course.pk}/roster/"
    assert "is not Unicode" in upload(content, "?preview=true").json()["notes"][0]
    assert upload(content, "?preview=true", encoding="cp1250").json()["people"][0]["name"] == "José Peńa"

    def sent(page, word):
        shown = re.search('name="import" value="(.*?)"', page.text)[1]
        fields = {"name": 0, "listed_email": 1, "import": shown, "encoding": encoding_that_spells(page, word)}
        return teacher.post(path, hidden_fields(page) | fields)

    first = teacher.post(path, {"file": SimpleUploadedFile("a.csv", content)})
    second = sent(sent(first, "Peсa"), "José Peña")  # Cyrillic, and then the right one: each is shown first
    assert (second.status_code, students(course)) == (200, [])
    sent(second, "José Peña")
    assert students(course, "user__name") == [("José Peña",)]


def test_a_section_keeps_the_courses_spelling(upload, teacher, course, student):
    upload("Username,Section\nal,Lab 1A\nbo,Lab 1 2")
    upload("Username,Section\ncy,LAB1a\ndi,Lab 12")
    member = course.memberships.get(user=student.user)
    teacher.api(f"/courses/{course.pk}/members/{member.pk}", {"section": "lab  1 a"}, method="patch")
    assert [name for (name,) in students(course, "section")] == ["Lab 1A", "Lab 1A", "Lab 1 2", "Lab 1A", "Lab 12"]


def test_rows_that_only_a_later_one_joins_are_one_person(upload, course):
    upload("Name,Email,SID\nIvo Oak,ivo@example.edu,\nIvo Oak,,5512\n,ivo@example.edu,5512")
    assert students(course) == [("Ivo Oak", "ivo@example.edu", "5512")]
    assert "somebody else" in upload("Name,Email,SID\nAl Lee,,7\nBo Day,bo@example.edu,7").json()["detail"]


@pytest.mark.parametrize("name", ["María de los Ángeles García de la Torre", "Sum Wai Chan"])
def test_a_name_without_an_address_is_a_fault_and_no_remark(upload, name):
    assert "has no email" in upload(f"Name,Email\nAl,al@example.edu\n{name},").json()["detail"]


def test_a_student_of_any_subject_is_a_student(upload, course):
    roles = ["Professional student", "Administration student", "Professor", "Student assistant", "Student; TA"]
    upload("Username,Role\n" + "".join(f"u{number},{role}\n" for number, role in enumerate(roles)))
    assert students(course, "login") == [("u0",), ("u1",)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email\nAl,a@example.edu;\nBo,b@example.edu",
        "Name,Email;\nAl,a@example.edu;\nBo,b@example.edu;",
        "Email,Name\na@example.edu;,Al\nb@example.edu,Bo;",
        "Name;Email\nAl;a@example.edu;\nBo;b@example.edu",
        "Al <a@example.edu>;\nBo <b@example.edu>",
    ],
)
def test_a_trailing_semicolon_stops_nothing(upload, course, text):
    upload(text)
    assert students(course, "user__name", "listed_email") == [("Al", "a@example.edu"), ("Bo", "b@example.edu")]


@pytest.mark.parametrize("heading", ["Efternamn", "Etternavn", "Achternaam"])
def test_surnames_are_not_passed_over_beside_a_double_first_name(upload, heading):
    reply = upload(f"Name,{heading},Email\nMary Ann,Lind,a@example.edu", "?preview=true")
    assert heading in reply.text if reply.status_code == 422 else "Lind" in reply.json()["people"][0]["name"]
