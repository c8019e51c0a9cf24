import csv
import io
from decimal import Decimal

from django.db import connection
from django.test.utils import CaptureQueriesContext

from lossquiz.problemsets.issuing import issue
from lossquiz.problemsets.services import Wanted, create_problem_set, publish, update_problem_set


def rows(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_points_follow_the_weights_and_sixths_add_up(teacher, student, course, homework, question, keys):
    path, constant = f"/courses/{course.pk}/gradebook.csv", issue(homework, student.user.pk, "graded").last()
    student.answer(question, slope=keys["slope"])
    shown = []
    for id, part in constant.keys.latest().parts.items():
        student.answer(constant, **{id: part["key"]})
        shown.append(rows(teacher.api(path))[1][3])
    assert shown == ["2.1667", "2.3333", "2.5", "2.6667", "2.8333", "3"]
    update_problem_set(teacher.user, homework.pk, {question.item_id: Wanted("best-slope", Decimal(100))})
    assert rows(teacher.get(path)) == [["name", "username", "email", "Homework"], ["Ada", "ada", "", "26"]]


def test_names_and_titles_stay_text_and_headings_stay_apart(person, teacher, course, homework):
    person("eve", course, name='=HYPERLINK("x"),\n<b>é')
    for title in "Homework", "username", "+1":
        publish(teacher.user, create_problem_set(teacher.user, course.pk, [Wanted("best-slope")], title=title).pk)
    create_problem_set(teacher.user, course.pk, title="Draft")
    headings, eve, _ = rows(teacher.get(f"/courses/{course.pk}/gradebook.csv"))
    assert headings[3:] == ["Homework", "Homework (2)", "username (2)", "'+1"]
    assert eve[0] == '\'=HYPERLINK("x"),\n<b>é'
    assert "<b>" not in teacher.get(f"/courses/{course.pk}/gradebook/").text


def test_the_number_of_queries_does_not_grow_with_the_class(person, teacher, course, homework):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for page in "gradebook/", "gradebook.csv", "people/":
                assert teacher.get(f"/courses/{course.pk}/{page}").status_code == 200
        return len(captured)

    before = queries()
    for number in range(5):
        other = person(f"student{number}", course)
        other.answer(issue(homework, other.user.pk, "graded").first(), slope="1")
    assert queries() == before
