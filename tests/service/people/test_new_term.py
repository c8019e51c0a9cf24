from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from lossquiz.courses.models import Course

BERLIN = ZoneInfo("Europe/Berlin")


def test_a_copy_keeps_the_time_of_day_and_the_weights_but_no_people(teacher, course, student, published):
    quiz = published("Quiz", due_at=datetime(2027, 1, 11, 23, 59, tzinfo=BERLIN), attempts=3)
    categories = [{"name": "Quizzes", "weight": 40, "problem_sets": [quiz.pk], "drop_lowest": 1}]
    teacher.api(f"/courses/{course.pk}/weights", {"categories": categories}, "PUT")
    teacher.post(f"/courses/{course.pk}/copy/", {"title": "Summer", "first_day": "2027-04-12"})
    copy = Course.objects.get(title="Summer")
    again = copy.problem_sets.get()
    assert (again.due_at, again.attempts, again.published_at) == (datetime(2027, 4, 12, 23, 59, tzinfo=BERLIN), 3, None)
    assert teacher.api(f"/courses/{copy.pk}/weights").json()["categories"] == [
        categories[0] | {"problem_sets": [again.pk]}
    ]
    assert [each.user for each in copy.memberships.all()] == [teacher.user]
    assert copy.join_code != course.join_code


@pytest.mark.parametrize("days", [-20_000, 10**12])
def test_an_unlikely_shift_leaves_no_half_copy(teacher, course, published, days):
    published("Quiz", due_at=datetime(2027, 1, 11, tzinfo=BERLIN))
    assert teacher.api(f"/courses/{course.pk}/copy", {"title": "Then", "days": days}).status_code == 422
    assert Course.objects.count() == 1
