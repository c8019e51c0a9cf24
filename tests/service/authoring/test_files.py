import io
import tomllib
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.policy import CONDITIONS, SETTINGS
from lossquiz.courses.services import create_course
from tests.service.authoring.conftest import Editor, work
from tests.support.files import brought, encoding_that_spells, hidden_fields

VERSION_1 = Path(__file__).with_name("version-1.toml").read_text("utf-8")
# The same without the questions that take longer to test.
SHORT = (
    "version = 1\n\n"
    + VERSION_1[VERSION_1.index('[[questions]]\nname = "double') : VERSION_1.index('[[questions]]\nname = "waits')]
    + VERSION_1[VERSION_1.index("[[problem_sets]]") : VERSION_1.index('[[problem_sets.items]]\nquestion = "waits')]
)
TREES = [
    ("Oak", 1.5, 12),
    ("Elm", 2.25, 15),
    ("Ash", 3, 21),
    ("Yew", None, 9),
    ("Fir", 4.5, 26),
    ("Box", 5, 33),
    ("Bay", 6, 35),
    ("Fig", 7, 44),
]


def imported(person, course, text):
    file = SimpleUploadedFile("questions.toml", text if isinstance(text, bytes) else text.encode())
    reply = Client().post(
        f"/api/v1/courses/{course.pk}/text", {"file": file}, headers={"Authorization": f"Bearer {person.secret}"}
    )
    if reply.status_code != 202:
        return {"state": reply.status_code, "outcome": [reply.json()["detail"]]}
    work()
    return person.api(f"/self-tests/{reply.json()['id']}").json()


def test_version_1_imports_whole_and_a_course_survives_the_round_trip(teacher, course):
    test = imported(teacher, course, VERSION_1)
    assert (test["state"], test["tested"], test["versions"]) == ("published", 30, 30)
    week, midterm = course.problem_sets.all()
    assert week.opens_at == datetime(2027, 3, 1, 8, tzinfo=UTC)
    assert week.due_at == datetime(2027, 3, 8, 22, 59, 59, 999_999, tzinfo=UTC)
    assert (week.late_window, week.late_credit, week.attempts, week.penalty, week.counts) == (2, 75, 3, 10, "last")
    assert (midterm.minutes, midterm.draw, midterm.verdicts, midterm.hints) == (45, 1, "on_release", "never")
    assert [(item.title, item.points, item.level, item.options) for item in week.items.all()] == [
        ("Double or half", Decimal("2.5"), 2, {}),
        ("Best slope", 10, 1, {"readings": "5"}),
        ("Waits at the clinic", 10, 2, {}),
    ]
    assert week.published_at is None

    text, later = teacher.api(f"/courses/{course.pk}/text").content.decode(), {"limit_guessing", "open_book"}
    assert set().union(*tomllib.loads(text)["problem_sets"]) == {"title", "items", *SETTINGS} - later - {*CONDITIONS}
    again = imported(teacher, course, text)
    assert (again["state"], again["versions"], course.problem_sets.count()) == ("published", 0, 2)
    one_set = tomllib.loads(teacher.get(f"/problem-sets/{midterm.pk}/text/").content.decode())
    assert [question["name"] for question in one_set["questions"]] == ["penalised-mean", "waits"]


def test_an_export_makes_the_same_in_another_course(teacher, course):
    imported(teacher, course, SHORT.replace("\n", "\r\n").encode("utf-16"))
    text, other = teacher.api(f"/courses/{course.pk}/text").content, create_course(teacher.user, "B", course.time_zone)
    imported(teacher, other, text)
    assert teacher.api(f"/courses/{other.pk}/text").content == text
    assert list(other.problem_sets.values(*SETTINGS)) == list(course.problem_sets.values(*SETTINGS)) != []


def test_a_changed_question_gets_a_revision_and_keeps_an_edited_draft(teacher, course):
    imported(teacher, course, SHORT)
    question = course.own_questions.get()
    assert "A key has changed" in imported(teacher, course, SHORT.replace('"a^2"', '"a^3"'))["outcome"][0]
    editor = Editor(teacher, f"/own-questions/{question.pk}/edit/")
    assert editor.boxes["parts-0-key"] == "a^3"
    editor.type(title="Mine")
    assert "are kept" in imported(teacher, course, SHORT)["outcome"][0]
    (listed,) = teacher.api(f"/courses/{course.pk}/own-questions").json()["items"]
    assert (listed["title"], listed["revision"], listed["is_edited"]) == ("Mine", 3, True)
    assert library.family(listed["family"]).title == "Double or half"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('key = "a^2"', 'key = "a^2/max(a - 20, 0)"', "divides by zero"),
        ('key = "a^2"', 'key = "b^2"', "not a name"),
        ("attempts = 3", "attempts = 0", "greater than or equal to 1"),
        ("attempts = 3", "attempts = 2.5", "integer"),
        ("attempts = 3", "atempts = 3", "no field"),
        ('counts = "last"', 'counts = "first"', "`best`, `last`"),
        ("opens_at = 2027-03-01T09:00:00", 'opens_at = "Monday"', "datetime"),
        ('question = "double-or-half"', 'question = "lost"', "`lost`"),
        ('family = "best-slope"', 'family = "own-1"', "no family"),
        ('options = { readings = "5" }', 'options = { readings = "50" }', "must be one of"),
        ("points = 2.5", "points = -1", "greater than or equal to 0"),
        ("[[problem_sets]]", "[[problem_sets]]\nminutes = 5", "Only an exam"),
    ],
)
def test_a_bad_file_names_its_line_and_changes_nothing(teacher, course, old, new, cause):
    test = imported(teacher, course, SHORT.replace(old, new))
    assert test["state"] in (422, "failed")
    assert test["outcome"][0].startswith(f"Line {SHORT.splitlines().index(old) + 1} ")
    assert cause in test["outcome"][0]
    assert (course.own_questions.count(), course.problem_sets.count()) == (0, 0)


def test_the_page_shows_why_a_file_was_refused(teacher, course):
    page = teacher.post(f"/courses/{course.pk}/own-questions/import/", {"file": SimpleUploadedFile("a", b"\n<b> = 1")})
    assert "Line 2: This is not TOML" in page.content.decode()
    file = SimpleUploadedFile("a", SHORT.replace("{ readings", '{ "$x^$"').encode())
    assert "has no option" in teacher.post(page.request["PATH_INFO"], {"file": file}).content.decode()


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def csv(rows, separator=","):
    return "\n".join(separator.join("NA" if cell is None else str(cell) for cell in row) for row in rows)


def uploaded(teacher, course, content, **fields):
    file = SimpleUploadedFile("trees", content if isinstance(content, bytes) else content.encode())
    return teacher.post(f"/courses/{course.pk}/own-questions/upload/", {"file": file, **fields})


HEADED = [("Tree", "Girth (m)", "Height (m)"), *TREES]


@pytest.mark.parametrize(
    "content",
    [
        csv(HEADED),
        csv([("Survey",), (), *HEADED, ("Total", 29.25, 195)], ";").replace(".", ",").encode("utf-16"),
        workbook(HEADED),
    ],
    ids=["csv", "european", "xlsx"],
)
def test_students_are_asked_about_whole_rows_of_an_uploaded_table(teacher, course, content):
    editor = Editor(teacher, uploaded(teacher, course, content).url)
    assert "“Girth (m)” has no number in row" in editor.text
    assert "Here are 5 readings of Height (m) against Girth (m), drawn from 7." in editor.text
    assert editor.question.columns[0]["values"] == ["1.5", "2.25", "3", "", "4.5", "5", "6", "7"]
    assert "Choose two different columns" in editor.type(x="Height (m)")
    assert "drawn from 8." in editor.type(family="best-constant")


def test_a_column_of_codes_is_left_out_and_a_doubtful_decimal_mark_can_be_chosen(teacher, course):
    rows = [f"{number}{'AB'[number % 2]};{number}.500" for number in range(1, 8)]
    editor = Editor(teacher, uploaded(teacher, course, "\n".join(["Seat;Price", *rows]), decimal="comma").url)
    assert "“Seat” is left out." in editor.text
    assert editor.question.columns == [{"heading": "Price", "values": [f"{number}500" for number in range(1, 8)]}]


def test_only_the_chosen_columns_are_published(teacher, course):
    editor = Editor(
        teacher, uploaded(teacher, course, csv([("Id", *HEADED[0]), *((90210, *row) for row in TREES)])).url
    )
    assert "Revision 1 is published" in editor.publish(family="risk-parabola")
    made = library.family(editor.question.family).generate(5)
    assert set(zip(*made["data"].values(), strict=True)) < {(str(x), str(y)) for _, x, y in TREES}
    assert b"90210" not in teacher.get(f"/own-questions/{editor.question.pk}/revisions/1/text/").content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,b\nc,d", "no numbers"),
        ("x;y\n1.500;2\n2.500;3", "Choose the decimal mark"),
        ("y\n" + "1\n" * 5001, "5,000 rows"),
    ],
    ids=["words", "ambiguous", "long"],
)
def test_a_table_that_cannot_be_used_says_why(teacher, course, content, cause):
    assert cause in uploaded(teacher, course, content).content.decode()
    assert not course.own_questions.exists()


def test_the_manuals_example_imports(teacher, course):
    manual = (Path(__file__).parents[3] / "docs/text-format.md").read_text("utf-8")
    assert imported(teacher, course, manual.split("```toml\n")[1].split("```")[0])["state"] == "published"
    assert all(f"`{name}`" in manual for name in SETTINGS)


def test_a_guessed_heading_is_checked_before_it_is_kept(teacher, course):
    page = uploaded(teacher, course, brought("groesse-1252.csv"))
    assert not course.own_questions.exists()
    teacher.post(page.request["PATH_INFO"], hidden_fields(page) | {"encoding": encoding_that_spells(page, "Größe")})
    assert [column["heading"] for column in course.own_questions.get().columns] == ["Größe", "Gewicht"]


def test_restoring_and_importing_keep_the_tables_other_columns(teacher, course):
    table = csv([("Age", *HEADED[0]), *((age, *row) for age, row in enumerate(TREES, 10))])
    editor = Editor(teacher, uploaded(teacher, course, table).url)
    columns, page = editor.question.columns, f"/own-questions/{editor.question.pk}/"
    editor.publish()
    editor.publish(x="Age")
    imported(teacher, course, teacher.get(f"{page}revisions/2/text/").text.replace("x = [10,", "x = [99,"))
    for number, x in (3, "x, not from the table"), (1, "Girth (m)"), (2, "Age"):
        editor = Editor(teacher, teacher.post(page, {"action": f"restore {number}"}).url)
        assert (editor.boxes["x"], editor.question.columns[:3]) == (x, columns)
    assert "Choose" not in editor.type(x="Girth (m)")


def test_small_readings_are_not_rounded_unasked(teacher, course):
    readings = ["0.0012", "0.00345", "0.0051", "0.00007", "0.0098", "0.012345"]
    editor = Editor(teacher, uploaded(teacher, course, "\n".join(["Dose", *readings])).url)
    assert "Revision 1 is published" in editor.publish()
    assert set(library.family(editor.question.family).generate(5)["data"]["y"]) < set(readings)


def test_an_import_names_the_question_that_it_replaces(teacher, course):
    imported(teacher, course, SHORT)
    other = SHORT.replace('title = "Double or half"', 'title = "Squares"')
    path = f"/courses/{course.pk}/own-questions/import/"
    page = teacher.post(path, {"file": SimpleUploadedFile("a", other.encode())})
    work()
    assert "“Squares” would replace “Double or half”" in page.text
    assert course.own_questions.get().revisions.count() == 1
    test = teacher.post(path, hidden_fields(page))
    work()
    assert "It replaces <code>Double or half</code>" in teacher.get(test.url).text
